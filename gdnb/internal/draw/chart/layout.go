package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	padding   vg.Length = 12
	rowHeight vg.Length = 18 // of a title or a legend
)

// page is a sheet whose charts have their places.
type page struct {
	size    vg.Point
	columns int
	shared  []key // the legend of all the charts
	legend  legend
	panels  []*panel
}

// layOut sets the charts in rows, each row under a heading as tall as its tallest.
func (s Sheet) layOut() page {
	columns, size := 3, vg.Point{X: 300, Y: 250}
	switch len(s) {
	case 0, 1:
		columns, size = 1, vg.Point{X: 620, Y: 350}
	case 2, 4:
		columns, size = 2, vg.Point{X: 430, Y: 310}
	}
	if len(s) == 1 && s[0].bareHeight > 0 {
		size.Y = s[0].bareHeight
	}
	shared := s.sharedKeys()
	pg := page{size: vg.Point{X: vg.Length(columns) * size.X}, columns: columns, shared: shared}
	pg.panels = Each(s, func(c Chart) *panel { return newPanel(c, size, len(shared) > 0) })
	for _, row := range slices.Backward(slices.Collect(slices.Chunk(pg.panels, columns))) {
		var heading vg.Length
		for i, p := range row {
			corner := vg.Point{X: vg.Length(i) * size.X, Y: pg.size.Y}
			p.area, p.cell = p.area.Add(corner), vg.Rectangle{Min: corner, Max: corner.Add(size)}
			heading = max(heading, p.headingHeight())
		}
		pg.size.Y += size.Y + heading
		for _, p := range row {
			p.cell.Max.Y = pg.size.Y
		}
	}
	pg.legend = flow(shared, pg.size.X-70-padding)
	pg.size.Y += vg.Length(len(pg.legend)) * rowHeight
	return pg
}

func (pg page) drawLegend(on vg.Canvas, keys legend) {
	if len(keys) > 0 {
		topLeft := vg.Point{X: pg.panels[0].frame().Min.X, Y: pg.size.Y - padding}
		keys.draw(draw.NewCanvas(simplifying{on}, pg.size.X, pg.size.Y), topLeft)
	}
}

// panel is a chart as a gonum plot, under a heading of title, legend and the names of marks.
type panel struct {
	Chart
	plot   *plot.Plot
	x, y   scale
	area   vg.Rectangle // of the plot
	cell   vg.Rectangle // of the plot and its heading
	title  []string
	legend legend
	marks  []markName
}

func newPanel(c Chart, size vg.Point, sharesLegend bool) *panel {
	p := &panel{Chart: c, plot: plot.New()}
	p.area = vg.Rectangle{Min: vg.Point{X: padding - 2, Y: padding - 4},
		Max: size.Sub(vg.Point{X: padding + 2, Y: padding})}
	p.plot.BackgroundColor = nil
	styleAxis(&p.plot.X)
	styleAxis(&p.plot.Y)
	p.plot.X.Tick.Label.YAlign, p.plot.Y.Tick.Label.YAlign = -1.2, -0.55 // clear of the tick, and level with it
	p.plot.X.Label.Text = shorten(c.X.Label, labelFont, size.X-100)
	p.plot.Y.Label.Text = shorten(c.Y.Label, labelFont, size.Y-60)
	p.fitAxes(pointOf(size.Sub(vg.Point{X: 80, Y: 60})))
	for i := 0; c.Equal && i < 2; i++ { // the ticks' labels decide the frame, and the frame the ticks
		p.fitAxes(p.frame().size())
	}
	if c.Relief != nil || c.bareHeight > 0 {
		p.plot.X.Label.Text, p.plot.Y.Label.Text = "", ""
		p.plot.HideAxes()
	} else if len(c.Backdrop) == 0 {
		p.plot.Add(&plotter.Grid{Vertical: stroke(gridColor, 1), Horizontal: stroke(gridColor, 1)})
	}

	p.title = wrap(c.Title, p.headingWidth())
	keys := p.nameMarks()
	if !sharesLegend {
		keys = append(c.keys(), keys...)
	}
	p.legend = flow(keys, p.headingWidth())
	return p
}

// fitAxes sets the scales and their ticks for a frame of a size.
func (p *panel) fitAxes(size Point) {
	p.x, p.y = p.X.scale(), p.Y.scale()
	if p.Equal && !p.x.log && !p.y.log {
		ratio := clamp((p.x.to-p.x.from)/(p.y.to-p.y.from)*size.Y/size.X, 1/hugest, hugest)
		p.x.grow(max(1, 1/ratio))
		p.y.grow(max(1, ratio))
	}
	p.plot.X.Tick.Marker, p.plot.Y.Tick.Marker = p.x.ticksAcross(size.X), p.y.ticks(size.Y/48)
	for axis, s := range map[*plot.Axis]scale{&p.plot.X: p.x, &p.plot.Y: p.y} {
		axis.Scale, axis.Min, axis.Max = s, s.value(0), s.value(1)
		if s.log { // gonum makes room for the axis's name at the mean of these, which nothing else reads
			axis.Min, axis.Max = s.value(0.5)/2, s.value(0.5)*1.5
		}
	}
}

func (p *panel) frame() frame {
	return frame{Canvas: p.plot.DataCanvas(draw.Canvas{Rectangle: p.area}), x: p.x, y: p.y}
}

// draw puts the scenes of an animation on their own canvases. Without canvasOf, it draws a still.
func (p *panel) draw(on vg.Canvas, canvasOf func(scene) vg.Canvas) {
	c := draw.Canvas{Canvas: simplifying{on}, Rectangle: p.area}
	if p.userPlot != nil {
		p.userPlot.Draw(c)
		return
	}
	p.plot.Draw(c)
	f := frame{Canvas: p.plot.DataCanvas(c), x: p.x, y: p.y, canvasOf: canvasOf, taken: new([][]Point)}
	defer p.drawHeading(f)
	if p.Relief != nil {
		p.drawRelief(f)
		return
	}
	var under, over []Layer
	for _, layer := range p.Layers {
		switch layer := layer.(type) {
		case Line:
			*f.taken = append(*f.taken, Each(layer.pixels(f), simplify)...)
			if layer.Curve == nil && layer.fillsFrame(f) {
				under = append(under, layer)
				continue
			}
		case Dots:
			for _, point := range layer.Points {
				*f.taken = append(*f.taken, []Point{f.pixel(point)})
			}
		}
		over = append(over, layer)
	}
	for _, layer := range slices.Concat(p.Backdrop, under, over) {
		layer.draw(f)
	}
}
