package chart

import (
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Symbol is the form of a dot.
type Symbol int

// The symbols.
const (
	Disc Symbol = iota
	Ring
	Star
)

// Dots marks points. Those off the chart are left out.
type Dots struct {
	Label  string
	Points []Point
	Color  Color
	Symbol Symbol
	Among  int // the points of all the layers that must look alike, if more than these
}

// DrawGlyph makes Symbol a draw.GlyphDrawer. A white rim keeps it apart from what lies under it.
func (s Symbol) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	switch p := pointOf(at); s {
	case Star:
		var star []vg.Point
		for i := range 10 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 5)
			radius := []float64{7.5, 3.2}[i%2]
			star = append(star, Point{p.X + radius*sin, p.Y + radius*cos}.vg())
		}
		c.StrokeLines(stroke(white, 1.4), append(star, star[0]))
		c.FillPolygon(style.Color, star)
	case Ring:
		dots(*c, style.Color, 9, p)
		dots(*c, white, 5.5, p)
	default:
		dots(*c, white, 9.5, p)
		dots(*c, style.Color, 7.5, p)
	}
}

func (d Dots) style() draw.GlyphStyle { return draw.GlyphStyle{Color: d.Color, Shape: d.Symbol} }

func (d Dots) keys() []key { return []key{{d.Label, d.Color, &plotter.Scatter{GlyphStyle: d.style()}}} }

func (d Dots) draw(f frame) {
	if max(len(d.Points), d.Among) > 100 && d.Symbol == Disc {
		d.drawCloud(f)
		return
	}
	for _, p := range d.Points {
		f.DrawGlyph(d.style(), f.pixel(p).vg())
	}
}

// drawCloud draws many points as a few translucent coats with at most one dot in each cell of
// a grid. Crowded places come out darker, and the size is bounded by the area.
func (d Dots) drawCloud(f frame) {
	const coats = 4
	width, cell, fade := 5.0, 1.0, 0.45
	switch n := max(len(d.Points), d.Among); {
	case n > 30000:
		width, cell, fade = 3.5, 3, 0.65
	case n > 5000:
		width, cell, fade = 3, 2, 0.65
	case n > 1000:
		width, fade = 3.6, 0.58
	}
	snap := func(v, shift float64) float64 { return math.Round((v-shift)/cell)*cell + shift }
	for coat := range coats {
		shift := Point{float64(coat % 2), float64(coat / 2)} // staggered, so that no grid shows
		var places []Point
		seen := map[Point]bool{}
		for i := coat; i < len(d.Points); i += coats {
			exact := f.pixel(d.Points[i])
			p := Point{snap(exact.X, shift.X), snap(exact.Y, shift.Y)}
			if f.holds(exact, 0) && !seen[p] {
				seen[p] = true
				places = append(places, p)
			}
		}
		dots(f.Canvas, d.Color.faded(fade), width, places...)
	}
}
