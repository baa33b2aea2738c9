package gdnb

import (
	"fmt"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/diagnosis"
	"github.com/gdnb/gdnb/gdnb/internal/core/folds"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// A Validation is the error of a way of fitting, at each of some values of a setting.
type Validation struct {
	Values []float64
	// Train and HeldOut are the mean errors over the folds, for each value: on the samples
	// that a fit learnt from, and on those that it did not. A fit that blew up makes them +Inf.
	Train, HeldOut []float64
	// StandardError says how uncertain each HeldOut is, from the spread over the folds.
	StandardError []float64
	// Failed marks each value at which some fit diverged or had no optimum. A learning curve has nil.
	Failed []bool
	// Measure names the error: "MSE" in original units, "log loss", or "loss" for PerRow.
	// It includes no penalty.
	Measure string
	// Best is the value with the least HeldOut, of those that have not Failed.
	// It is NaN if there is none, and for a learning curve.
	Best float64
}

// CrossValidate deals d's samples into k folds, by seed. For each fold and each value, it
// calls fit on the other folds and measures the run on that fold. Nothing is learnt from
// the held-out fold: if d is z-scored or has polynomial terms, those are made afresh.
func CrossValidate(d Data, k int, seed uint64, values []float64, fit func(train Data, value float64) Run) Validation {
	if len(values) == 0 || fit == nil {
		panic(misuse.Errorf("CrossValidate needs at least one value, and a function that fits"))
	}
	var run Run
	tally := folds.NewTally(values)
	for fold := range folds.Deal(d.rows(), k, seed) {
		train, heldOut := d.rescaled(fold.Train()), wrap(fold.HeldOut)
		for i, value := range values {
			run = fit(train, value)
			failed := run.Stop == StopNoOptimum || diagnosis.Failed(run.evidence())
			tally.Add(i, run.errorOn(train), run.errorOn(heldOut), failed)
		}
	}
	return Validation(tally.Result(run.errorName()))
}

// LearningCurve is [CrossValidate] over the number of samples that fit is given: up to ten
// numbers, evenly apart, which are the Values. It shows whether more data would help.
func LearningCurve(d Data, k int, seed uint64, fit func(train Data) Run) Validation {
	if fit == nil {
		panic(misuse.Errorf("LearningCurve needs a function that fits"))
	}
	most := d.Len() * (k - 1) / max(1, k)
	var sizes []float64
	for tenths := 1; tenths <= 10; tenths++ {
		sizes = append(sizes, float64(max(min(2, most), most*tenths/10)))
	}
	sizes = slices.Compact(sizes)

	var run Run
	tally := folds.NewTally(sizes)
	for fold := range folds.Deal(d.rows(), k, seed) {
		for i, size := range sizes {
			train := d.rescaled(fold.TrainOn(int(size)))
			run = fit(train)
			tally.Add(i, run.errorOn(train), run.errorOn(wrap(fold.HeldOut)), false)
		}
	}
	v := Validation(tally.Result(run.errorName()))
	v.Best, v.Failed = math.NaN(), nil
	return v
}

func (r Run) errorOn(d Data) float64 {
	parts := objective.Of(r.Problem)
	switch {
	case parts.Samples == nil:
		panic(misuse.Errorf("the run has no samples to validate: " +
			"fit gdnb.Linear, Logistic or PerRow of the training data"))
	case r.Stop == StopDiverged:
		return math.Inf(1)
	case parts.Family == nil:
		return parts.Mean().On(d.ScaledLike(wrap(parts.Samples)).set().Table).Loss(r.Theta)
	}
	return misuse.Must(parts.Model(r.Theta).ErrorOn(d.set()))
}

func (r Run) errorName() string {
	if family := objective.Of(r.Problem).Family; family != nil {
		return family.Names().Error
	}
	return "loss"
}

// String gives the outcome in one line.
func (v Validation) String() string {
	figure := diagnosis.Figure
	last, best := len(v.Values)-1, slices.Index(v.Values, v.Best)
	switch {
	case last < 0:
		return "Nothing was validated."
	case best < 0 && v.Failed != nil:
		return "At every value, some fit diverged or had no optimum."
	case best < 0:
		return fmt.Sprintf("The held-out %s goes from %s with %s to %s with %s, where the training %s is %s.",
			v.Measure, figure(v.HeldOut[0]), words.Count(int(v.Values[0]), "sample"),
			figure(v.HeldOut[last]), figure(v.Values[last]), v.Measure, figure(v.Train[last]))
	}
	text := fmt.Sprintf("The held-out %s is least at %s: %s ± %s.",
		v.Measure, figure(v.Best), figure(v.HeldOut[best]), figure(words.Rounded(v.StandardError[best], 2)))
	if low, high := folds.Result(v).AsGood(); low < high {
		text += fmt.Sprintf(" Values from %s to %s come within that standard error.", figure(low), figure(high))
	}
	if last > 0 && v.Best != 0 && (v.Best == slices.Min(v.Values) || v.Best == slices.Max(v.Values)) {
		text += " The best is at the end of the values tried."
	}
	if folds.Result(v).OverFits(best) {
		text += fmt.Sprintf(" The training %s there is only %s, so the model over-fits.",
			v.Measure, figure(v.Train[best]))
	}
	var failed []string
	for i, has := range v.Failed {
		if has {
			failed = append(failed, figure(v.Values[i]))
		}
	}
	if failed != nil {
		text += fmt.Sprintf(" It passes over %s, where some fit diverged or had no optimum.", words.List(failed, "and"))
	}
	return text
}
