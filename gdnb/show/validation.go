package show

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Validation shows the training and held-out errors that gdnb.CrossValidate or gdnb.LearningCurve
// measured. It cannot know what the values are, so name them with [With].XLabel.
func Validation(v gdnb.Validation) Figure { return With{}.Validation(v) }

// Validation is [Validation] with options.
func (w With) Validation(v gdnb.Validation) Figure {
	if len(v.Values) == 0 || len(v.Train) != len(v.Values) || len(v.HeldOut) != len(v.Values) {
		refuse("Validation needs a Train and a HeldOut for each value: " +
			"pass what gdnb.CrossValidate or gdnb.LearningCurve returned")
	}
	learning := math.IsNaN(v.Best) && v.Failed == nil
	c := w.begin(choose(learning, "training samples", "value"), cmp.Or(v.Measure, "error"))
	c.X.Include(v.Values...)
	c.X.Whole = areWhole(v.Values)
	c.X.AutoLog = !learning && isGeometric(v.Values)
	includeErrors(&c.Y, v, w.Y == [2]float64{} || w.Y[0] > 0)
	bottom, top := c.Y.Range()

	var train, heldOut, bars []chart.Point
	for _, i := range ascending(v.Values) {
		x, y := v.Values[i], v.HeldOut[i]
		train = append(train, chart.Point{X: x, Y: v.Train[i]})
		heldOut = append(heldOut, chart.Point{X: x, Y: y})
		if i < len(v.StandardError) && chart.Finite(y+v.StandardError[i]) && y <= top {
			bars = append(bars, chart.Point{X: x, Y: y - v.StandardError[i]},
				chart.Point{X: x, Y: y + v.StandardError[i]}, chart.Point{X: math.NaN()})
		}
	}
	label := choose(bars != nil, "held out, ± a standard error", "held out")
	beads := len(v.Values) <= 31
	c.Add(chart.Line{Points: bars, Color: heldOutColor, Width: 1},
		chart.Line{Label: "training", Points: train, Color: chart.Blue, Beads: beads},
		chart.Line{Label: label, Points: heldOut, Color: heldOutColor, Beads: beads})
	if best := slices.Index(v.Values, v.Best); best >= 0 && chart.Finite(v.HeldOut[best]) {
		c.Add(chart.Mark{Label: "best: " + words.Typeset(v.Best, 3), At: v.Best, Vertical: true, Pattern: 3})
	}
	if slices.ContainsFunc(v.HeldOut, func(e float64) bool { return !chart.Finite(e) }) {
		c.AddNote("where a line leaves, a fit diverged")
	}
	if slices.Min(v.Train) < bottom {
		c.AddNote("some training errors lie below the axis")
	}
	noteZeroOnLogAxis(&c, v.Values)
	return present(w.finish(c, "Chart of the training and held-out %s against %s. %s", c.Y.Label, c.X.Label, v))
}

const heldOutColor = chart.Red

// includeErrors keeps the axis near the least held-out error: an over-fitted model's errors can be
// 10⁻²⁰ and 10²⁰ of it.
func includeErrors(y *chart.Axis, v gdnb.Validation, mayBeLog bool) {
	least, all := slices.Min(v.HeldOut), slices.Concat(v.Train, v.HeldOut)
	if !(least > 0) || !chart.Finite(least) {
		y.Include(all...)
		return
	}
	farAbove := func(e float64) bool { return e > 10*least && chart.Finite(e) }
	y.Log = y.Log || mayBeLog && slices.ContainsFunc(v.HeldOut, farAbove)
	for _, e := range all {
		if y.Log && e < least/1e4 {
			y.Include(least / 30)
		} else if chart.Finite(e) {
			y.Include(min(e, 1000*least))
		}
	}
	for i, spread := range v.StandardError[:min(len(v.StandardError), len(v.HeldOut))] {
		if v.HeldOut[i] == least && spread < least {
			y.Include(least-spread, least+spread)
		}
	}
}

// ascending is the indexes of the values, from the least value up.
func ascending(values []float64) []int {
	order := make([]int, len(values))
	floats.ArgsortStable(slices.Clone(values), order)
	return order
}

// isGeometric reports whether most of the values would crowd at the low end of an even axis.
func isGeometric(values []float64) bool {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[(len(sorted)-1)/2] < sorted[len(sorted)-1]/4
}

func noteZeroOnLogAxis(c *chart.Chart, values []float64) {
	if c.X.IsLog() && slices.Contains(values, 0) {
		c.AddNote("0 lies at the left edge")
	}
}
