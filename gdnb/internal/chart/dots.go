package chart

import (
	"cmp"
	"math"
	"slices"
)

// Symbol is the form of a dot.
type Symbol int

// The symbols.
const (
	Disc Symbol = iota
	Ring
	Star
	Cross
)

// Dots marks points. Those off the chart are left out.
type Dots struct {
	Label  string
	Points []Point
	Color  Color
	Symbol Symbol
}

func (d Dots) keys() []key {
	return []key{{d.Label, d.Color, func(on *drawing, at Point) { d.stamp(on, []Point{at}) }}}
}

func (d Dots) draw(f *frame) {
	var places []Point
	for _, p := range d.Points {
		if p = f.pixel(p); f.inset(-1.5).holds(p) {
			places = append(places, p)
		}
	}
	if len(d.Points) > 150 && d.Symbol == Disc {
		d.drawCloud(f, places)
	} else {
		d.stamp(&f.drawing, places)
	}
}

func (d Dots) stamp(on *drawing, places []Point) {
	var paths [][]Point
	for _, p := range places {
		switch d.Symbol {
		case Star:
			var star []Point
			for i := range 10 {
				sin, cos := math.Sincos(float64(i) * math.Pi / 5)
				radius := []float64{7.5, 3.2}[i%2]
				star = append(star, Point{p.X + radius*sin, p.Y - radius*cos})
			}
			paths = append(paths, star)
		case Cross:
			paths = append(paths, []Point{{p.X - 4, p.Y - 4}, {p.X + 4, p.Y + 4}}, []Point{{p.X - 4, p.Y + 4}, {p.X + 4, p.Y - 4}})
		default:
			paths = append(paths, []Point{p})
		}
	}
	switch d.Symbol {
	case Star:
		on.add(shape{paths: paths, closed: true, fill: d.Color, stroke: white, width: 0.8})
	case Cross:
		on.add(shape{paths: paths, stroke: d.Color, width: 2.2})
	case Ring:
		on.add(shape{paths: paths, stroke: d.Color, width: 9})
		on.add(shape{paths: paths, stroke: white, width: 5.5})
	default:
		on.add(shape{paths: paths, stroke: white, width: 9.5})
		on.add(shape{paths: paths, stroke: d.Color, width: 7.5})
	}
}

// drawCloud draws many points as a few translucent veils with at most one dot in each cell of
// a grid. Crowded places come out darker, and the size is bounded by the area.
func (d Dots) drawCloud(f *frame, places []Point) {
	const veils = 4
	width, cell, fade := 5.0, 1.0, 0.45
	switch n := len(d.Points); {
	case n > 30000:
		width, cell, fade = 3.5, 3, 0.65
	case n > 5000:
		width, cell, fade = 3, 2, 0.65
	case n > 1000:
		width, fade = 3.6, 0.58
	}
	var dots [veils][][]Point
	var seen [veils]map[Point]bool
	for i := range seen {
		seen[i] = map[Point]bool{}
	}
	for i, p := range places {
		veil := i % veils
		shift := Point{float64(veil % 2), float64(veil / 2)} // staggered, so that no grid shows
		p = Point{math.Round((p.X-shift.X)/cell)*cell + shift.X, math.Round((p.Y-shift.Y)/cell)*cell + shift.Y}
		if !seen[veil][p] {
			seen[veil][p] = true
			dots[veil] = append(dots[veil], []Point{p})
		}
	}
	for _, paths := range dots {
		// In reading order, the moves between dots are short to write.
		slices.SortFunc(paths, func(a, b []Point) int { return cmp.Or(cmp.Compare(a[0].Y, b[0].Y), cmp.Compare(a[0].X, b[0].X)) })
		f.add(shape{paths: paths, stroke: d.Color, width: width, fade: fade})
	}
}
