package chart

import (
	"cmp"
	"math"
)

// Line joins points. It breaks at NaN, and runs off the chart towards an infinity.
type Line struct {
	Label  string
	Points []Point
	Color  Color
	Width  float64 // 0 means 2 pixels
	Dashed bool
	Beads  bool  // a dot on each point that stands apart from the one before
	Reveal []int // animates: the last point drawn in each frame
}

func (l Line) style() shape {
	s := shape{stroke: l.Color, width: cmp.Or(l.Width, 2)}
	if l.Dashed {
		s.dash = []float64{5, 5}
	}
	return s
}

func (l Line) keys() []key { return lineKey(l.Label, l.Color, max(2, l.Width), l.style().dash) }

func (l Line) draw(f *frame) {
	if l.Reveal != nil {
		l.drawGrowing(f)
		return
	}
	s := l.style()
	s.paths = f.paths(l.Points)
	if length(s.paths) > 6*(f.width()+f.height()) {
		s.width, s.fade, s.depth = min(s.width, 1.1), 0.15, 1 // a scribble would blot out the rest
	}
	f.add(s)

	beads := shape{stroke: l.Color, width: s.width + 3}
	for _, path := range s.paths {
		if len(path) == 1 { // between two gaps, it would otherwise be a speck
			beads.paths = append(beads.paths, path)
		}
	}
	for i := 0; l.Beads && i < min(len(l.Points), 60); i++ {
		p := f.pixel(l.Points[i])
		if i > 0 && p.distance(f.pixel(l.Points[i-1])) < 1.3*beads.width {
			break
		}
		if f.holds(p) {
			beads.paths = append(beads.paths, []Point{p})
		}
	}
	f.add(beads)
}

func (l Line) drawGrowing(f *frame) {
	s := l.style()
	var whole []Point
	from := 0
	for _, to := range l.Reveal {
		for _, path := range f.paths(l.Points[from : to+1]) {
			for _, p := range path {
				// Lengths must be those of the path as it is written.
				if p = (Point{tenths(p.X) / 10, tenths(p.Y) / 10}); len(whole) == 0 || p != whole[len(whole)-1] {
					whole = append(whole, p)
				}
			}
		}
		s.reveal, from = append(s.reveal, length([][]Point{whole})), to
	}
	if len(whole) == 0 {
		return
	}
	s.paths = [][]Point{whole}
	f.add(s)
	s.head, s.width = true, 9
	f.add(s)
}

func length(paths [][]Point) float64 {
	total := 0.0
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			total += path[i].distance(path[i-1])
		}
	}
	return total
}

// Graph is the curve of a function, across the whole chart.
type Graph struct {
	Label  string
	F      func(x float64) float64
	Color  Color
	Width  float64
	Dashed bool
}

func (g Graph) line() Line {
	return Line{Label: g.Label, Color: g.Color, Width: g.Width, Dashed: g.Dashed}
}

func (g Graph) keys() []key { return g.line().keys() }

func (g Graph) draw(f *frame) {
	line := g.line()
	for x := f.left; x <= f.right; x++ {
		at := f.x.value(x)
		line.Points = append(line.Points, Point{at, g.F(at)})
	}
	line.draw(f)
}

// Lever is an animated straight line across the chart: one function for each frame.
type Lever struct {
	Frames []func(x float64) float64
	Color  Color
}

func (Lever) keys() []key { return nil }

func (l Lever) draw(f *frame) {
	s := shape{stroke: l.Color, width: 2.5}
	for _, line := range l.Frames {
		var ends []Point
		for _, x := range []float64{f.left, f.right} {
			y := f.y.pixel(line(f.x.value(x)))
			if math.IsNaN(y) {
				y = -1e5
			}
			ends = append(ends, Point{x, clamp(y, -1e5, 1e5)})
		}
		s.morph, s.paths = append(s.morph, ends), [][]Point{ends}
	}
	f.add(s)
}

// Mark is a dashed line across the chart at one value. A vertical one is named above the
// frame, so add those from left to right; a horizontal one is named in the legend.
type Mark struct {
	Label    string
	At       float64
	Vertical bool
	Pattern  int // tells marks apart
}

func (m Mark) dash() []float64 {
	return [][]float64{{4, 4}, {0.5, 3.5}, {8, 3, 1, 3}, {12, 4}}[m.Pattern%4]
}

func (m Mark) keys() []key {
	if m.Vertical {
		return nil
	}
	return m.key()
}

func (m Mark) key() []key { return lineKey(m.Label, mutedInk, 1.3, m.dash()) }

func (m Mark) draw(f *frame) {
	from, to := Point{f.left, f.y.pixel(m.At)}, Point{f.right, f.y.pixel(m.At)}
	if m.Vertical {
		from, to = Point{f.x.pixel(m.At), f.top}, Point{f.x.pixel(m.At), f.bottom}
	}
	if f.holds(from) {
		f.line(from, to, mutedInk, 1.3, m.dash()...)
	}
}
