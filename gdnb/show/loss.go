package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Loss shows each run's loss against its steps, on a log axis if it spans more than a factor
// of 30. A run that diverges leaves through the top, so that the others can still be read.
// A run with Settings.HeldOut also shows the loss on those samples.
func Loss(runs ...gdnb.Run) Figure { return With{}.Loss(runs...) }

// Loss is [Loss] with options.
func (w With) Loss(runs ...gdnb.Run) Figure {
	return present(w.lossChart(w.needRuns("Loss", runs), moment{}))
}

func (w With) lossChart(named []namedRun, when moment) chart.Chart {
	yLabel := "loss J"
	if w.AboveOptimum {
		isUnknown := slices.ContainsFunc(named, func(t namedRun) bool { return t.optimum() == nil })
		yLabel = choose(isUnknown, "loss above the lowest reached", "loss above the optimum")
	}
	c := w.begin(choose(w.ByRows, "rows seen", "step"), yLabel)
	c.X.Whole, c.X.Margin, c.Y.AutoLog = true, 0.02, true
	anyStays := slices.ContainsFunc(named, func(t namedRun) bool { return !t.blowsUp() })
	touchesZero := false
	for _, t := range named {
		height, blowsUp := w.lossHeight(t, named), t.blowsUp()
		firstHeldOut := t.History[0].HeldOut
		if w.LogX && len(t.History) > 1 { // a log axis has no step 0
			t.History = t.History[1:]
		}
		points := chart.Each(t.History, func(p gdnb.Point) chart.Point {
			return chart.Point{X: float64(timeOf(p, w.ByRows)), Y: height(p)}
		})
		ceiling := 100 * math.Abs(points[0].Y)
		for _, p := range points {
			c.X.Include(p.X)
			switch {
			case blowsUp && p.Y > ceiling:
				c.Y.Include(ceiling)
				if !anyStays {
					c.Y.IncludeUnlessShared(p.Y)
				}
			case w.AboveOptimum: // further down there is only rounding error
				c.Y.Include(max(p.Y, 1e-14*points[0].Y))
			default:
				c.Y.Include(p.Y)
				touchesZero = touchesZero || p.Y <= 0
			}
		}
		line := chart.Line{Label: t.key(), Points: points, Color: t.color, Beads: len(points) <= 31}
		if t.hasHeldOut() && !w.AboveOptimum {
			for _, p := range t.History {
				c.Y.Include(min(p.HeldOut, 100*firstHeldOut))
			}
			addWithHeldOut(&c, t, line, len(named) == 1, when)
		} else {
			when.addLine(&c, t, line)
		}
	}
	if touchesZero && c.Y.IsLog() {
		c.Note = "a loss of 0 lies below this log axis"
	}
	if !slices.ContainsFunc(named, func(t namedRun) bool { return chart.Finite(t.History[0].Loss) }) {
		c.Note = "the loss is not finite at the start"
	}
	return w.finish(c, "Chart of %s against %s.%s", c.Y.Label, c.X.Label, describe(named, func(t namedRun) string {
		height := w.lossHeight(t, named)
		text := fmt.Sprintf("goes from %s%s to %s in %s", choose(w.AboveOptimum, "", "a loss of "),
			lossText(height(t.History[0])), lossText(height(t.last())), counted(t.last().Step, "step"))
		if t.hasHeldOut() {
			least := t.History[t.leastHeldOut()]
			text += fmt.Sprintf("; the held-out loss is least at step %s, at %s",
				chart.Count(least.Step), lossText(least.HeldOut))
		}
		return text
	}))
}

func lossText(loss float64) string { return choose(chart.Finite(loss), number(loss), "overflow") }

func (t namedRun) hasHeldOut() bool { return t.Settings.HeldOut != gdnb.Data{} }

func (t namedRun) leastHeldOut() int {
	return floats.MinIdx(chart.Each(t.History, func(p gdnb.Point) float64 { return p.HeldOut }))
}

// addWithHeldOut adds a run's loss, its held-out loss in dashes, and a ring where that is least.
func addWithHeldOut(c *chart.Chart, t namedRun, training chart.Line, alone bool, when moment) {
	heldOut := chart.Line{Color: t.color, Dashed: true}
	if alone {
		training.Label = cmp.Or(training.Label, "training")
		heldOut.Label = "held out"
		heldOut.Color = heldOutColor
	} else if training.Label != "" {
		heldOut.Label = training.Label + ", held out"
	}
	for i, p := range t.History {
		heldOut.Points = append(heldOut.Points, chart.Point{X: training.Points[i].X, Y: p.HeldOut})
	}
	when.addLine(c, t, training)
	when.addLine(c, t, heldOut)
	if least := t.leastHeldOut(); when.whole() {
		label := choose(t.Stop == gdnb.StopEarly, "kept: step ", "least: step ") + chart.Count(t.History[least].Step)
		c.Add(chart.Dots{Label: choose(alone, label, ""), Points: heldOut.Points[least : least+1],
			Color: heldOut.Color, Symbol: chart.Ring})
	}
}

// lossHeight measures a point's loss from 0 or, with AboveOptimum, from the best: the optimum
// if it is known, and otherwise the lowest loss that any of the runs reached.
func (w With) lossHeight(t namedRun, all []namedRun) func(gdnb.Point) float64 {
	switch {
	case !w.AboveOptimum:
		return func(p gdnb.Point) float64 { return p.Loss }
	case t.optimum() == nil:
		lowest := math.Inf(1)
		for _, other := range all {
			for _, p := range other.History {
				if p.Loss < lowest { // which NaN is not
					lowest = p.Loss
				}
			}
		}
		return func(p gdnb.Point) float64 { return p.Loss - lowest }
	}
	return func(p gdnb.Point) float64 {
		if !t.isQuadratic() || !chart.Finite(p.Loss) {
			return max(p.Loss-t.optimum().LeastLoss, 0)
		}
		// For a quadratic, J(θ) − J(θ*) = ½ (θ − θ*)·∇J(θ), which keeps the digits that subtracting loses.
		sum := 0.0
		for j, slope := range t.Problem.Gradient(p.Theta) {
			sum += (p.Theta[j] - t.optimum().Optimum[j]) * slope / 2
		}
		return max(sum, 0)
	}
}
