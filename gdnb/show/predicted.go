package show

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/curve"
)

// Predicted shows a model's predictions for data against the actual values. For a logistic model
// it shows both classes against their predicted log-odds, and for a softmax the probability of
// each sample's own class.
func Predicted(model gdnb.Model, data gdnb.Data) Figure { return With{}.Predicted(model, data) }

// Predicted is [Predicted] with options.
func (w With) Predicted(model gdnb.Model, data gdnb.Data) Figure {
	switch f := fittedOf(model).Family; {
	case scoresEachClass(f):
		return w.chancesOfOwnClass(model, data)
	case family.Classifies(f):
		return w.classesByLogOdds(model, data)
	}
	dots := chart.Dots{Points: pairs(targets(data), model.Predictions(data)), Color: chart.Blue}
	r2 := model.Score(data).R2
	detail := " " + counted(data.Len(), "point") + choose(chart.Finite(r2), ", with R² = "+number(r2), "") + "."
	return w.predictedAgainstActual(data, detail, dots)
}

func fittedOf(model gdnb.Model) *dataset.Fitted {
	model.Inputs() // refuses an empty model
	return dataset.ModelHandle(model).Fitted()
}

func scoresEachClass(f family.Family) bool {
	_, is := family.Last(f).(family.Softmax)
	return is
}

func (w With) predictedAgainstActual(data gdnb.Data, detail string, clouds ...chart.Dots) Figure {
	target := rawSamples(data).Target
	c := w.begin("actual "+target, "predicted "+target)
	for _, dots := range clouds {
		for _, p := range dots.Points {
			c.Include(p, chart.Point{X: p.X, Y: p.X})
		}
		c.Note = cmp.Or(c.Note, notFiniteNote(chart.Each(dots.Points, func(p chart.Point) float64 { return p.Y })))
		c.Add(dots)
	}
	c.Add(chart.Line{Label: "predicted = actual", Curve: curve.Diagonal{}, Color: chart.Ink, Width: 1.2, Dashed: true})
	return present(w.finish(c, "Scatter plot of %s against %s.%s", c.Y.Label, c.X.Label, detail))
}

func (w With) classesByLogOdds(model gdnb.Model, data gdnb.Data) Figure {
	trial, classes := try(model, data)
	c := w.begin("predicted log-odds", classes.probabilityLabel())
	classes.addClassesAtTheirLevels(&c, trial.Outputs)
	c.X.Include(-1, 1)
	c.Add(chart.Mark{At: 0, Vertical: true}, chart.Line{Curve: curve.Sigmoid{}, Color: chart.Ink})
	c.Note = cmp.Or(notFiniteNote(trial.Outputs), unseenNote(trial))
	if p := model.Score(data).Threshold; p != 0.5 {
		c.Add(chart.Mark{Label: "threshold " + number(p), At: math.Log(p / (1 - p)), Vertical: true, Pattern: 3})
	}
	const alt = "Both classes against the predicted log-odds: %s, of which %.1f%% are on their own side of 0."
	accuracy := model.WithThreshold(0.5).Score(data).Accuracy
	return present(w.finish(c, alt, counted(len(trial.Targets), "point"), 100*accuracy))
}

// chancesOfOwnClass charts the probability that each sample's actual class gets, class by class.
func (w With) chancesOfOwnClass(model gdnb.Model, data gdnb.Data) Figure {
	trial, classes := try(model, data)
	count, points := len(classes.Classes), make([]chart.Point, len(trial.Targets))
	for i, class := range trial.Targets {
		p := network.AppendProbabilities(nil, trial.Outputs[i*count:][:count])
		points[i] = chart.Point{X: class + 0.6*(jitter(i)-0.5), Y: p[int(class)]}
	}
	c := w.begin("number of the actual class", "probability given to the actual class")
	classes.addClasses(&c, points)
	c.X.Whole, c.X.Margin, c.Y.Margin = true, 0.02, 0.03
	c.Y.Include(0, 1)
	c.Note = unseenNote(trial)
	const alt = "The probability that each of %s gets for its actual class. %.1f%% are guessed right."
	return present(w.finish(c, alt, counted(len(points), "sample"), 100*model.Score(data).Accuracy))
}

// try applies a model of classes to data.
func try(model gdnb.Model, data gdnb.Data) (dataset.Trial, classified) {
	trial := misuse.Must(fittedOf(model).Try(rawSamples(data)))
	return trial, classified{fittedOf(model).Schema, trial.Targets}
}

func unseenNote(trial dataset.Trial) string {
	return choose(trial.Unseen == 0, "", counted(trial.Unseen, "sample")+" of an unseen category left out")
}

// Residuals shows a model's errors on data, actual − predicted, against its predictions.
func Residuals(model gdnb.Model, data gdnb.Data) Figure { return With{}.Residuals(model, data) }

// Residuals is [Residuals] with options.
func (w With) Residuals(model gdnb.Model, data gdnb.Data) Figure {
	if scoresEachClass(fittedOf(model).Family) {
		refuse("a softmax has no residuals to draw: use show.Predicted or show.Confusion")
	}
	predicted := model.Predictions(data)
	points := pairs(predicted, targets(data))
	largest := 0.0
	for i := range points {
		points[i].Y -= points[i].X
		if miss := math.Abs(points[i].Y); miss > largest { // which NaN is not
			largest = miss
		}
	}
	c := w.begin("predicted "+rawSamples(data).Target, "residual (actual − predicted)")
	addDots(&c, points, chart.Blue)
	c.Y.Include(0)
	c.Add(chart.Mark{At: 0})
	c.Note = notFiniteNote(predicted)
	return present(w.finish(c, "Scatter plot of residuals against %s: %s, the farthest %s from zero.",
		c.X.Label, counted(len(points), "point"), number(largest)))
}

// notFiniteNote counts the values that no chart can place.
func notFiniteNote(values []float64) string {
	count := floats.Count(func(v float64) bool { return !chart.Finite(v) }, values)
	return choose(count == 0, "", counted(count, "value")+" NaN or infinite")
}
