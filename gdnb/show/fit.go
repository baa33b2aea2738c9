package show

import (
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/curve"
)

// Fit shows each run's model over its data, in original units. With one input that is a line, a
// curve or a logistic model's S-curve; a logistic model of two inputs gives both classes and the
// boundary between them, and a softmax of two inputs the region of each class. With
// more inputs it shows what [Predicted] does.
func Fit(runs ...gdnb.Run) Figure { return With{}.Fit(runs...) }

// Fit is [Fit] with options.
func (w With) Fit(runs ...gdnb.Run) Figure {
	named := w.needRuns("Fit", runs)
	first := named[0]
	for i, t := range named {
		switch {
		case !t.hasModel():
			refuse("Fit draws runs of gdnb.Linear, Logistic, Softmax and Network: " +
				"draw your own hypothesis with show.Curves")
		case t.inputs() != first.inputs():
			refuse("run %d has other features than the first: draw each with its own Fit", i+1)
		case i > 0 && (t.scoresClasses() || first.scoresClasses()):
			refuse("a run of many classes cannot share a figure: draw each with its own Fit, inside show.Panels")
		case i > 0 && (!t.canBeDrawn() || !first.canBeDrawn()) && (t.classifies() || first.classifies()):
			refuse("runs of %s cannot share a figure if one is logistic: draw each with its own Fit",
				counted(t.inputs(), "feature"))
		}
	}
	switch {
	case first.canBeDrawn():
		c, what := w.fitChart(named, moment{})
		ends := describe(named, func(t namedRun) string { return "ends at " + t.Model().String() })
		return present(w.finish(c, "Fitted %s over %s of %s against %s.%s",
			what, counted(first.data.Len(), "point"), c.Y.Label, c.X.Label, ends))
	case first.classifies():
		return w.Predicted(first.Model(), first.data)
	}
	clouds := chart.Each(named, func(t namedRun) chart.Dots {
		return chart.Dots{Label: t.key(), Points: pairs(targets(t.data), t.Model().Predictions(t.data)), Color: t.color}
	})
	ends := describe(named, func(t namedRun) string { return "ends at a loss of " + number(t.Loss) })
	return w.predictedAgainstActual(first.data, ends, clouds...)
}

// canBeDrawn reports whether the run's model fits in two dimensions.
func (t namedRun) canBeDrawn() bool {
	return t.hasModel() && (t.inputs() == 1 && !t.scoresClasses() || t.inputs() == 2 && t.classifies())
}

// fitChart draws the models over the first run's data, as they end or as they are at the moment's
// times. It also says what they look like, in a word.
func (w With) fitChart(named []namedRun, when moment) (c chart.Chart, what string) {
	raw := rawSamples(named[0].data)
	x, y, names := raw.Column(0), raw.Column(1), raw.Encoded()
	samples := classified{raw.Schema, raw.Column(raw.N)}
	classes := slices.ContainsFunc(named, namedRun.classifies)
	switch {
	case raw.N == 2:
		c, what = w.begin(names[0], names[1]), "boundary"
		c.Y.Dates = holdsDates(named[0].data, names[1])
		samples.addClasses(&c, pairs(x, y))
	case classes:
		c, what = w.begin(names[0], samples.probabilityLabel()), "S-curve"
		samples.addClassesAtTheirLevels(&c, x)
	default:
		c, what = w.begin(names[0], raw.Target), "line"
		addDots(&c, pairs(x, y), choose(len(named) > 2, chart.Grey, chart.Green)) // the third line is green
	}
	c.X.Dates = holdsDates(named[0].data, names[0])
	for i, t := range named {
		color := choose(classes, chart.BoundaryColor(i, len(named)), t.color)
		key := t.key()
		if len(named) == 1 && key == "" && when.whole() {
			key = t.modelName()
		}
		switch {
		case t.scoresClasses():
			what = "map of the classes"
			c.Backdrop = append(c.Backdrop, t.frames(when, func(m curve.Model) chart.Layer {
				return chart.Territories{Model: m}
			}))
		case raw.N == 2:
			c.Backdrop = append(c.Backdrop, t.frames(when, func(m curve.Model) chart.Layer {
				return chart.Boundary{Label: key, Color: color, Tinted: len(named) == 1, Model: m}
			}))
		default:
			what = choose(t.isStraight() || classes, what, "curve")
			t.addCurve(&c, x, y, chart.Line{Label: key, Color: color, Width: 2.2}, when)
		}
	}
	return c, what
}

func (t namedRun) isStraight() bool {
	return !t.classifies() && t.parts.Network() == nil && !t.parts.Samples.Transformed()
}

// modelName is the equation, where a legend has room for it.
func (t namedRun) modelName() string {
	if t.parts.Network() != nil && !t.classifies() {
		return t.lossName()
	}
	if t.parts.Samples.Terms != nil {
		return t.degreeName()
	}
	return choose(t.inputs() == 2, "probability ½", t.Model().String())
}

func (t namedRun) modelAt(θ []float64) curve.Model { return curve.Model{Fitted: t.parts.Model(θ)} }

// frames draws the run's model at each of the moment's times, or else as it ends.
func (t namedRun) frames(when moment, draw func(curve.Model) chart.Layer) chart.Layer {
	if when.whole() {
		return draw(t.modelAt(t.Theta))
	}
	models := chart.Each(when.stops(t), func(i int) curve.Model { return t.modelAt(t.History[i].Theta) })
	return chart.Frames(chart.Each(models, draw))
}

// addCurve draws the prediction of a run of one input over the points x and y.
func (t namedRun) addCurve(c *chart.Chart, x, y []float64, line chart.Line, when moment) {
	if t.parts.Samples.Terms != nil { // beyond its data, a polynomial means nothing
		own := t.parts.Samples.Raw().Column(0)
		line.Ends = [2]float64{slices.Min(own), slices.Max(own)}
	}
	held := []gdnb.Point{{Theta: t.Theta}}
	if !when.whole() {
		line.Label, line.Width = "", 2.5
		held = t.History[:min(len(t.History), 50)] // the same at every moment, so that the axes stand still
	}
	for _, p := range held {
		includeCurve(c, x, y, t.modelAt(p.Theta), t.isStraight())
	}
	c.Add(t.frames(when, func(m curve.Model) chart.Layer {
		line.Curve = m
		return line
	}))
}

// includeCurve makes room for a curve over the points, but not for what is so far out that they
// would shrink to nothing. A line may start from 0, as descent's first does.
func includeCurve(c *chart.Chart, x, y []float64, model curve.Model, straight bool) {
	left, right, low, high := slices.Min(x), slices.Max(x), slices.Min(y), slices.Max(y)
	stretches, bottom, top := 100.0, low-(high-low)/2, high+(high-low)/2
	if straight {
		stretches, bottom, top = 1, min(0, low-(high-low)), max(0, high+(high-low))
	}
	for i := 0.0; i <= stretches; i++ {
		if height := model.At(left + (right-left)*i/stretches); height >= bottom && height <= top {
			c.Y.Include(height)
		}
	}
}
