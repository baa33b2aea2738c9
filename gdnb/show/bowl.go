package show

import (
	"math"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Bowl shows the loss over two parameters in three dimensions, above its contour map, with the
// paths of any runs.
func Bowl(problem gdnb.Problem, runs ...gdnb.Run) Figure { return With{}.Bowl(problem, runs...) }

// Bowl is [Bowl] with options.
func (w With) Bowl(problem gdnb.Problem, runs ...gdnb.Run) Figure {
	named := w.nameRuns(runs...)
	base := w.unstarted("Bowl", problem)
	if len(named) > 0 {
		base.History, base.Stop = named[0].History, named[0].Stop
	}
	if countParameters(base, named) == 1 {
		refuse("Bowl needs two parameters: for one, show.Contours draws the curve of the loss")
	}
	if len(named) < 3 { // the surface is blue
		for i := range named {
			named[i].color = []chart.Color{chart.Red, chart.Green}[i]
		}
	}
	p := w.newPlane(base, named)
	c := w.begin(p.label(p.I), p.label(p.J))
	c.Relief, c.Z = &chart.Relief{Surface: p.Loss}, chart.Axis{Label: "loss J", Margin: 1e-9}
	if p.bowl != nil && w.X == [2]float64{} && w.Y == [2]float64{} {
		c.Relief.Mesh = p.rings()
	} else {
		p.frame(&c)
		c.Relief.Mesh = squares(c.X, c.Y)
	}
	for _, row := range c.Relief.Mesh {
		c.Include(row...)
		c.Z.Include(chart.Each(row, p.Height)...)
	}
	c.X.Margin, c.Y.Margin = 0.02, 0.02
	paths := addPaths(&c, named, p.project, moment{})
	lowest := p.annotate(&c)
	const alt = "The loss as a surface in three dimensions over %s and %s.%s"
	return present(w.finish(c, alt, c.X.Label, c.Y.Label, lowest+paths))
}

// rings is a mesh of a quadratic's contours, up to a rim a little above the highest point visited.
func (p plane) rings() (mesh [][]chart.Point) {
	const rings, spokes = 12, 48
	b := p.bowl
	radius := math.Sqrt(2 * 1.25 * p.rise(p.visited...))
	// With H = LLᵀ, the contour ½ dᵀHd = r²/2 is the circle Lᵀd = r (cos, sin).
	xx := math.Sqrt(b.XX)
	xy := b.XY / xx
	yy := math.Sqrt(b.YY - xy*xy)
	for ring := range rings + 1 {
		var row []chart.Point
		for spoke := range spokes + 1 {
			r := radius * float64(ring) / rings
			sin, cos := math.Sincos(2 * math.Pi * float64(spoke) / spokes)
			y := r * sin / yy
			row = append(row, chart.Point{X: b.Centre.X + (r*cos-xy*y)/xx, Y: b.Centre.Y + y})
		}
		mesh = append(mesh, row)
	}
	return mesh
}

// squares is a mesh over the axes' ranges.
func squares(x, y chart.Axis) (mesh [][]chart.Point) {
	const rows, columns = 20, 40
	left, _ := x.Range()
	bottom, _ := y.Range()
	for i := range rows + 1 {
		var row []chart.Point
		for j := range columns + 1 {
			right, up := x.Extent()*float64(j)/columns, y.Extent()*float64(i)/rows
			row = append(row, chart.Point{X: left + right, Y: bottom + up})
		}
		mesh = append(mesh, row)
	}
	return mesh
}
