package show

import (
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Scatter shows the target against each feature named, or against each of the first six.
func Scatter(data gdnb.Data, features ...string) Figure { return With{}.Scatter(data, features...) }

// Scatter is [Scatter] with options.
func (w With) Scatter(data gdnb.Data, features ...string) Figure {
	return w.eachColumn(features, data.Features(), "feature", func(w With, feature string) chart.Chart {
		c := w.begin(feature+choose(isScaled(data), " (z-scored)", ""), data.Target())
		c.X.Dates = holdsDates(data, feature) && !isScaled(data)
		addDots(&c, pairs(data.Column(feature), data.Y()), chart.Green)
		return w.finish(c, "Scatter plot of %s against %s: %s.", c.Y.Label, c.X.Label, counted(data.Len(), "point"))
	})
}

func pairs(x, y []float64) []chart.Point {
	points := make([]chart.Point, len(x))
	for i := range points {
		points[i] = chart.Point{X: x[i], Y: y[i]}
	}
	return points
}

func addDots(c *chart.Chart, points []chart.Point, color chart.Color) {
	c.X.Margin, c.Y.Margin = 0.06, 0.07
	c.Include(points...)
	c.Add(chart.Dots{Points: points, Color: color})
}

func isScaled(data gdnb.Data) bool {
	mean, _ := data.Scaling()
	return mean != nil
}

// rawSamples returns data in the user's units: before any transform, and unscaled.
func rawSamples(data gdnb.Data) *dataset.Set {
	data.Y() // refuses data that is empty, or keeps no rows
	return dataset.Handle(data).Set().Raw()
}

// holdsDates reports whether the column was read from dates, and is still in days.
func holdsDates(data gdnb.Data, column string) bool {
	return slices.ContainsFunc(dataset.Handle(data).Set().Inputs, func(input dataset.Input) bool {
		return input.Name == column && input.Dates != ""
	})
}

func targets(data gdnb.Data) []float64 {
	raw := rawSamples(data)
	return raw.Column(raw.N)
}

// classified is each sample's class, with the names of all.
type classified struct {
	dataset.Schema
	y []float64
}

func (s classified) className(class int) string { return s.Target + " = " + s.ClassNames()[class] }

func (s classified) probabilityLabel() string { return "probability of " + s.className(1) }

// addClasses draws a point for each sample in its class's colour, the smaller of two classes on top.
func (s classified) addClasses(c *chart.Chart, points []chart.Point) {
	c.X.Margin, c.Y.Margin = 0.06, 0.07
	c.Include(points...)
	byClass := make([]chart.Dots, len(s.ClassNames()))
	for i, y := range s.y {
		byClass[int(y)].Points = append(byClass[int(y)].Points, points[i])
	}
	for class := range byClass {
		dots := &byClass[class]
		dots.Color, dots.Among = chart.ClassColor(class, len(byClass)), len(points)
		dots.Label = choose(len(byClass) <= chart.MaxRegions, s.className(class), "")
	}
	if len(byClass) == 2 && len(byClass[0].Points) < len(byClass[1].Points) {
		slices.Reverse(byClass)
	}
	for _, dots := range byClass {
		c.Add(dots)
	}
}

// addClassesAtTheirLevels draws the samples at heights of 0 and 1. Many are spread outwards from
// there, or they would hide each other.
func (s classified) addClassesAtTheirLevels(c *chart.Chart, x []float64) {
	points := pairs(x, s.y)
	for i := 0; i < len(points) && len(points) > 40; i++ {
		points[i].Y += (points[i].Y - 0.5) * 0.14 * jitter(i)
	}
	s.addClasses(c, points)
	c.Y.Margin = 0.03
	c.Y.Include(0, 1)
	c.Add(chart.Mark{At: 0.5})
}

// jitter spreads the samples evenly between 0 and 1, in the same way each time.
func jitter(sample int) float64 { return math.Mod(float64(sample)*math.Phi, 1) }
