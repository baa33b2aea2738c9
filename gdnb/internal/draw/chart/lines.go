package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Line joins points. It breaks at NaN, and runs off the chart towards an infinity.
type Line struct {
	Label  string
	Points []Point
	Color  Color
	Width  float64 // 0 means 2 pixels
	Dashed bool
	Beads  bool  // a dot on each point
	Reveal []int // animates: the last point drawn in each frame

	Curve Curve      // takes the place of Points, across the whole chart
	Ends  [2]float64 // if set, the curve goes no further
}

// Freeze keeps the present points of the chart's curves. A chart may be drawn long after it is
// made, and by then a user's function may read a θ that has moved on.
func (c *Chart) Freeze() {
	for i, layer := range c.Layers {
		if l, ok := layer.(Line); ok && l.Curve != nil {
			l.Points = l.sample(c.X.scale(), 400)
			c.Layers[i] = l
		}
	}
}

// sample stands in for plotter.Function, which samples a log axis unevenly and cannot break at NaN.
func (l Line) sample(axis scale, steps float64) (points []Point) {
	for i := 0.0; i <= steps; i++ {
		x := axis.value(i / steps)
		if l.Ends != [2]float64{} {
			x = clamp(x, l.Ends[0], l.Ends[1])
		}
		points = append(points, Point{x, l.Curve.At(x)})
	}
	return points
}

func (l Line) style() draw.LineStyle {
	style := stroke(l.Color, cmp.Or(l.Width, 2))
	if l.Dashed {
		style.Dashes = []vg.Length{6, 4}
	}
	return style
}

func (l Line) keys() []key { return []key{{l.Label, l.Color, &plotter.Line{LineStyle: l.style()}}} }

// pieces are the stretches between NaNs.
func (l Line) pieces() (pieces [][]Point) {
	from := 0
	for i := 0; i <= len(l.Points); i++ {
		if i == len(l.Points) || math.IsNaN(l.Points[i].X) || math.IsNaN(l.Points[i].Y) {
			if i > from {
				pieces = append(pieces, l.Points[from:i])
			}
			from = i + 1
		}
	}
	return pieces
}

func (l Line) pixels(f frame) [][]Point {
	return f.clip(Each(l.pieces(), func(piece []Point) []Point { return Each(piece, f.pixel) })...)
}

// fillsFrame reports whether the line is so long that it would blot out the others.
func (l Line) fillsFrame(f frame) bool { return length(l.pixels(f)...) > 3*(f.size().X+f.size().Y) }

func (l Line) draw(f frame) {
	hasMoved := func(p Point) bool { return cmp.Compare(l.Curve.At(p.X), p.Y) != 0 }
	if l.Curve != nil && !slices.ContainsFunc(l.Points, hasMoved) { // the axis may have grown since Freeze
		l.Points = l.sample(f.x, math.Ceil(f.size().X))
	}
	style := l.style()
	if l.fillsFrame(f) {
		style.Width, style.Color = min(style.Width, 1.1), l.Color.faded(0.15)
	}
	if len(l.Reveal) > 0 {
		l.drawGrowing(f, style)
		return
	}
	l.trace(f, style)
	var beads []Point
	for _, piece := range l.pieces() {
		if !l.Beads && len(piece) > 1 { // a point between two gaps would not show without one
			continue
		}
		for _, p := range Each(piece, f.pixel) {
			if f.holds(p, 0) && (beads == nil || p.distance(beads[len(beads)-1]) > 1) {
				beads = append(beads, p)
			}
		}
	}
	dots(f.Canvas, l.Color, float64(style.Width)+3, beads...)
}

func (l Line) trace(f frame, style draw.LineStyle) {
	for _, piece := range l.pixels(f) {
		f.StrokeLines(style, Each(piece, Point.vg))
	}
}

// drawGrowing adds a stretch of the line in each picture, with a dot at its head.
func (l Line) drawGrowing(f frame, style draw.LineStyle) {
	count := len(l.Reveal)
	for i, to := range l.Reveal {
		stretch := Line{Points: l.Points[l.Reveal[max(i-1, 0)] : to+1]}
		f.during(scene{i, count - 1, count}, func(f frame) { stretch.trace(f, style) })
		f.during(scene{i, i, count}, Dots{Points: l.Points[to : to+1], Color: l.Color}.draw)
	}
}

// Mark is a dashed line across the chart at one value. A vertical one is named above the
// frame, so add those from left to right; a horizontal one is named in the legend.
type Mark struct {
	Label    string
	At       float64
	Vertical bool
	Pattern  int // tells marks apart
}

func (m Mark) style() draw.LineStyle {
	return stroke(mutedInk, 1.3, [][]vg.Length{{5, 3}, {1.5, 2.5}, {8, 2.5, 2, 2.5}, {13, 3}}[m.Pattern%4]...)
}

func (m Mark) keys() []key {
	if m.Vertical {
		return nil
	}
	return []key{m.key()}
}

func (m Mark) key() key { return key{m.Label, mutedInk, &plotter.Line{LineStyle: m.style()}} }

func (m Mark) draw(f frame) {
	ends := []Point{{f.x.value(0), m.At}, {f.x.value(1), m.At}}
	if m.Vertical {
		ends = []Point{{m.At, f.y.value(0)}, {m.At, f.y.value(1)}}
	}
	Line{Points: ends}.trace(f, m.style())
}
