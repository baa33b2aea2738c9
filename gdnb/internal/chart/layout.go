package chart

import (
	"math"
	"slices"
)

const (
	padding   = 12.0
	rowHeight = 18.0 // of a title or a legend
	footer    = 48.0 // ticks and the x label
)

// grid gives the number of columns, and a panel's size without its heading.
func (s Sheet) grid() (columns int, width, height float64) {
	switch len(s) {
	case 0, 1:
		return 1, 620, 350
	case 2, 4:
		return 2, 430, 310
	}
	return 3, 300, 250
}

func (s Sheet) layOut() *scene {
	columns, width, height := s.grid()
	sc := &scene{width: float64(columns) * width}
	shared := s.sharedKeys()
	for first := 0; first < len(s); first += columns {
		row := s[first:min(first+columns, len(s))]
		panels := make([]*panel, len(row))
		heading := 0.0 // the tallest, so that the row's axes line up
		for i, c := range row {
			panels[i] = newPanel(c, float64(i)*width, width, height, shared)
			heading = max(heading, panels[i].headingHeight())
		}
		if first == 0 {
			sc.addLegend(shared, panels[0].frame.left)
		}
		top := sc.height
		sc.height += heading + height
		for _, p := range panels {
			p.outer.top, p.outer.bottom = top, sc.height
			if p.Foreign != nil {
				sc.pictures = append(sc.pictures, picture{p.outer.inset(padding), p.Foreign})
			} else {
				sc.groups = append(sc.groups, p.draw(heading)...)
			}
		}
	}
	return sc
}

func (sc *scene) addLegend(keys []key, left float64) {
	legend, d := flow(keys, sc.width-left-padding), &drawing{}
	for _, k := range legend {
		k.draw(d, Point{left, padding + 0.4*rowHeight})
	}
	sc.groups, sc.height = append(sc.groups, d), float64(rows(legend))*rowHeight
}

// panel is a chart being laid out.
type panel struct {
	Chart
	outer   box
	frame   frame
	yTicks  []tick
	title   []string
	legend  []placedKey
	marks   []label // the names of vertical marks, above the frame
	margins drawing // all that is outside the frame
}

func newPanel(c Chart, left, width, height float64, shared []key) *panel {
	p := &panel{Chart: c, outer: box{left: left, right: left + width}}
	p.placeFrame(height - footer - padding)
	p.title = wrap(c.Title, titleSize*1.06, p.headingWidth())
	own := slices.DeleteFunc(c.keys(), func(k key) bool { return slices.ContainsFunc(shared, k.same) })
	p.legend = flow(append(own, p.nameMarks()...), p.headingWidth())
	return p
}

// placeFrame fixes the scales and the frame's size. Its top is 0 until the heading is known.
func (p *panel) placeFrame(height float64) {
	f := &p.frame
	f.box = box{left: p.outer.left + 50, right: p.outer.right - padding - 6, bottom: height}
	for range 2 { // the y labels decide the width, which on equal axes decides the y labels
		f.x, f.y = p.X.scale(), p.Y.scale()
		f.spanBox()
		if p.Equal && !f.x.log && !f.y.log {
			ratio := clamp(f.x.perPixel()/f.y.perPixel(), 1/hugest, hugest)
			f.x.grow(max(1, 1/ratio))
			f.y.grow(max(1, ratio))
		}
		p.yTicks = f.y.ticks(height / 48)
		widest := 14.0
		for _, t := range p.yTicks {
			widest = max(widest, t.width())
		}
		f.left = p.outer.left + padding + rowHeight + math.Ceil(widest) + 8
	}
}

func (f *frame) spanBox() { f.x.start, f.x.end, f.y.start, f.y.end = f.left, f.right, f.bottom, f.top }

func (p *panel) headingWidth() float64 { return p.outer.right - 6 - p.frame.left }

func (p *panel) titleRows() int { return max(len(p.title), min(len(p.Captions), 1)) }

func (p *panel) headingHeight() float64 {
	return float64(p.titleRows()+rows(p.legend)+min(len(p.marks), 1))*rowHeight + 4
}

func (p *panel) draw(heading float64) []*drawing {
	f := &p.frame
	f.top, f.bottom = p.outer.top+padding+heading, p.outer.bottom-footer
	f.spanBox()
	p.drawHeading()
	grid := p.drawAxes()

	for _, layer := range p.Layers {
		layer.draw(f)
	}
	front := f.drawing
	slices.SortStableFunc(front.shapes, func(a, b shape) int { return b.depth - a.depth })
	for _, s := range front.shapes {
		f.taken = append(f.taken, s.paths...)
	}
	f.drawing = drawing{}
	if len(p.Backdrop) == 0 {
		f.drawing = grid
	}
	for _, layer := range p.Backdrop {
		layer.draw(f)
	}
	roomy := f.inset(-3) // so that a line along an edge keeps its width
	f.clip, front.clip = &f.box, &roomy
	return []*drawing{&f.drawing, &p.margins, &front}
}

func (p *panel) drawHeading() {
	row := func(i int) Point { return Point{p.frame.left, p.outer.top + padding + (float64(i)+0.4)*rowHeight} }
	title := label{size: titleSize, color: Ink, bold: true, at: row(0), frames: len(p.Captions)}
	for i, caption := range p.Captions {
		title.text, title.frame = shorten(caption, titleSize*1.06, p.headingWidth()), i
		p.margins.write(title)
	}
	for i, line := range p.title {
		title.text, title.at = line, row(i)
		p.margins.write(title)
	}
	for _, k := range p.legend {
		k.draw(&p.margins, row(p.titleRows()))
	}
	for _, mark := range p.marks {
		mark.at.Y = p.frame.top - 0.6*rowHeight
		p.margins.write(mark)
	}
}

// drawAxes draws in the margins, and returns the grid that goes under the data.
func (p *panel) drawAxes() (grid drawing) {
	f, d := &p.frame, &p.margins
	lines := shape{stroke: gridColor, width: 1}
	axes := shape{stroke: Grey, width: 1, paths: [][]Point{{{f.left, f.top}, {f.left, f.bottom}, {f.right, f.bottom}}}}
	for _, t := range p.xTicks() {
		x := f.x.pixel(t.value)
		lines.paths = append(lines.paths, []Point{{x, f.top}, {x, f.bottom}})
		axes.paths = append(axes.paths, []Point{{x, f.bottom}, {x, f.bottom + 4}})
		x = min(x, p.outer.right-2-t.width()/2)
		d.write(label{text: t.text, raised: t.raised, at: Point{x, f.bottom + 14}, size: tickSize, color: mutedInk, anchor: anchorMiddle})
	}
	for _, t := range p.yTicks {
		y := f.y.pixel(t.value)
		lines.paths = append(lines.paths, []Point{{f.left, y}, {f.right, y}})
		axes.paths = append(axes.paths, []Point{{f.left - 4, y}, {f.left, y}})
		d.write(label{text: t.text, raised: t.raised, at: Point{f.left - 7, y}, size: tickSize, color: mutedInk, anchor: anchorEnd})
	}
	d.add(axes)
	name := label{size: labelSize, color: Ink, anchor: anchorMiddle}
	name.text, name.at = shorten(p.X.Label, labelSize, f.width()), Point{(f.left + f.right) / 2, f.bottom + 33}
	d.write(name)
	name.text, name.at = shorten(p.Y.Label, labelSize, f.height()+30), Point{p.outer.left + padding + 6, (f.top + f.bottom) / 2}
	name.angle = -90
	d.write(name)
	grid.add(lines)
	return grid
}

// xTicks asks for fewer and fewer ticks until their labels stand apart.
func (p *panel) xTicks() []tick {
	x := p.frame.x
	for count := max(4, p.frame.width()/70); ; count *= 0.8 {
		ticks, crowded := x.ticks(count), false
		for i := 1; i < len(ticks); i++ {
			gap := x.pixel(ticks[i].value) - x.pixel(ticks[i-1].value)
			crowded = crowded || gap < (ticks[i].width()+ticks[i-1].width())/2+12
		}
		if !crowded || count < 1 {
			return ticks
		}
	}
}

// nameMarks names each vertical mark above the frame. If the names would touch, it returns
// them as keys for the legend.
func (p *panel) nameMarks() (keys []key) {
	f := p.frame
	f.spanBox()
	crowded, end := false, math.Inf(-1)
	for _, layer := range p.Layers {
		mark, ok := layer.(Mark)
		x := f.x.pixel(mark.At)
		if !ok || !mark.Vertical || mark.Label == "" || !f.holds(Point{x, f.top}) {
			continue
		}
		text := shorten(mark.Label, keySize, f.width())
		half := textWidth(text, keySize) / 2
		x = clamp(x, p.outer.left+padding+half, p.outer.right-4-half)
		crowded, end = crowded || x-half < end, x+half+8
		p.marks = append(p.marks, label{text: text, at: Point{X: x}, size: keySize, color: Ink, anchor: anchorMiddle})
		keys = append(keys, mark.key()...)
	}
	if !crowded {
		return nil
	}
	p.marks = nil
	return keys
}
