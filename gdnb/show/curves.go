package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/curve"
)

// A Series is a line, a set of points or a function, for [Curves].
type Series struct {
	Label string
	// X and Y are the points. Without X, they are at 0, 1, 2, … A NaN breaks the line.
	X, Y []float64
	// F takes the place of Y. Without X, it is drawn across the whole figure.
	F func(x float64) float64
	// Points draws dots and no line. Dashed draws the line in dashes.
	Points, Dashed bool
}

// Curves shows plain series on one pair of axes.
func Curves(series ...Series) Figure { return With{}.Curves(series...) }

// Curves is [Curves] with options.
func (w With) Curves(series ...Series) Figure {
	if len(series) == 0 {
		refuse("Curves needs at least one show.Series")
	}
	c := w.begin("x", "y")
	var labels []string
	var functions []curve.Function
	var allX, allY []float64
	for i, s := range series {
		line := chart.Line{Label: s.Label, Color: chart.SeriesColor(i, len(series)), Dashed: s.Dashed}
		if s.Label != "" {
			labels = append(labels, s.Label)
		}
		if s.F != nil && s.X == nil {
			functions = append(functions, s.F)
			line.Curve = curve.Function(s.F)
			c.Add(line)
			continue
		}
		x, y := s.values(i)
		allX = append(allX, x...)
		allY = append(allY, y...)
		line.Points, line.Beads = pairs(x, y), len(x) <= 25 && !s.Dashed
		c.Add(choose[chart.Layer](s.Points, chart.Dots{Label: s.Label, Points: line.Points, Color: line.Color}, line))
	}
	c.X.Include(allX...)
	c.Y.Include(allY...)
	c.X.Whole = functions == nil && areWhole(allX)
	for _, f := range functions {
		switch {
		case len(allY) > 0: // it may be a steep boundary, whose ends must not shrink the data
			includeTurns(&c, f)
		case w.X != [2]float64{}:
			c.Y.Include(sample(c.X, f)...)
		default:
			refuse("a Series with only F needs a range: show.With{X: [2]float64{-5, 5}}.Curves(…)")
		}
	}
	c.Freeze()
	if c.Y.IsLog() && slices.ContainsFunc(allY, func(y float64) bool { return y <= 0 }) {
		c.Note = "0 or less lies below the axis"
	}
	c.AddNote(notFiniteNote(allY))
	names := cmp.Or(strings.Join(labels, "; "), fmt.Sprint(len(series), " series"))
	return present(w.finish(c, "Chart of %s against %s: %s.", c.Y.Label, c.X.Label, names))
}

func (s Series) values(index int) (x, y []float64) {
	if s.F != nil {
		s.Y = chart.Each(s.X, s.F)
	}
	if s.X == nil {
		for i := range s.Y {
			s.X = append(s.X, float64(i))
		}
	}
	if len(s.X) != len(s.Y) {
		refuse("series %d has %d X and %d Y values: give one Y for each X", index+1, len(s.X), len(s.Y))
	}
	return s.X, s.Y
}

// includeTurns makes room for a function's lowest and highest values, unless they are at its
// ends and far from what the axis holds.
func includeTurns(c *chart.Chart, f func(float64) float64) {
	y := sample(c.X, f)
	centre, reach := c.Y.Middle(), c.Y.Extent()
	for _, extreme := range []float64{slices.Min(y), slices.Max(y)} {
		if extreme != y[0] && extreme != y[len(y)-1] || math.Abs(extreme-centre) < reach {
			c.Y.Include(extreme)
		}
	}
}

func sample(x chart.Axis, f func(float64) float64) []float64 {
	from, to := x.Range()
	y := make([]float64, 401)
	for i := range y {
		y[i] = f(from + (to-from)*float64(i)/400)
	}
	return y
}
