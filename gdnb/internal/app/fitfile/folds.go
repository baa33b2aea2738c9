package fitfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/folds"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

const (
	usualFolds = 5
	// MaxFolds is enough to leave one row out at a time from a small table.
	MaxFolds = 1000
	// A fit that only compares λ starts near its optimum, and may not hold up the many others.
	searchTolerance = 1e-4
	searchSteps     = 20_000
	withoutFolds    = "leave out --folds, and give λ as a number"
)

// A Validation is the error over folds: at each λ tried, or of the fit as it was asked for.
type Validation struct {
	folds.Result
	Penalty string // "ridge" or "lasso", if its λ was chosen
	Folds   int

	best      int       // the position of the Best value
	accuracy  []float64 // for each value, on the held-out rows; nil unless the model classifies
	unsettled []int     // for each value, the folds whose fit did not reach an optimum
	separable int       // the folds that have no optimum at λ = 0
	unlikeRun bool      // the descent had flags that the folds' fits did not
}

// validate chooses the automatic penalties, the lasso's first, or else only measures the fit.
func (r *Result) validate(ctx context.Context) (err error) {
	request := r.Request
	if request.Folds > 0 && !request.ChoosesLambda() {
		return r.crossValidate(ctx, "", new(float64), []float64{0})
	}
	if request.Lasso.Auto {
		err = r.crossValidate(ctx, "lasso", &r.Lasso, append(lassoValues(request.transform(r.Data)), 0))
	}
	if request.Ridge.Auto && err == nil {
		err = r.crossValidate(ctx, "ridge", &r.Ridge, append(decreasing(100, 8, 4), 0))
	}
	return err
}

// crossValidate sets λ to each value in turn, and leaves it at the best. Unlike gdnb.CrossValidate,
// it makes one problem for each fold, which all values share.
func (r *Result) crossValidate(ctx context.Context, penalty string, λ *float64, values []float64) error {
	request, rows := r.Request, r.Data.Len()
	v := Validation{
		Penalty: penalty, Folds: cmp.Or(request.Folds, min(usualFolds, rows)),
		unsettled: make([]int, len(values)), unlikeRun: request.descentFlags() != nil,
	}
	if err := r.checkFolds(v.Folds); err != nil {
		return err
	}
	if request.Logistic {
		v.accuracy = make([]float64, len(values))
	}
	tally := folds.NewTally(values)
	fits, measure := 0, ""
	for fold := range folds.Deal(setOf(r.Data), v.Folds, request.Settings.Seed) {
		runtime.GC() // the last fold's rows make room for this one's
		set := misuse.Must(fold.Train())
		train := request.transform(gdnb.Data(set.Handle()))
		if !request.Raw || !r.Penalised() {
			train = train.ZScore()
		}
		loss := request.loss(train)
		var run gdnb.Run
		for k, value := range values {
			fits++
			r.status.say("Cross-validating: fit %s of %s", words.Whole(fits), words.Whole(v.Folds*len(values)))
			*λ = value
			run = v.solve(ctx, r.withPenalties(loss), k, value > 0, run.Theta)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			model := fittedOf(request.model(run))
			failed := penalty != "" && (run.Stop == gdnb.StopDiverged || value == 0 && v.separable > 0)
			tally.Add(k, misuse.Must(model.ErrorOn(set)), v.test(model, fold.HeldOut, k, rows), failed)
			measure = model.Family.Names().Error
		}
	}
	v.Result = tally.Result(measure)
	if math.IsNaN(v.Best) {
		return errors.New("in cross-validation, every fit failed on some fold: " + withoutFolds)
	}
	*λ, v.best = v.Best, slices.Index(values, v.Best)
	r.Validations = append(r.Validations, v)
	return nil
}

// solve makes the fit for value k, with gdnb's own settings because it stands for the optimum.
// In a search it starts where the last one ended, and stops sooner.
func (v *Validation) solve(ctx context.Context, p gdnb.Problem, k int, searching bool, last []float64) gdnb.Run {
	if searching {
		run := gdnb.Solve(p, gdnb.Settings{Context: ctx, Start: last, Tolerance: searchTolerance, Steps: searchSteps})
		if run.Stop != gdnb.StopConverged {
			v.unsettled[k]++
		}
		return run
	}
	parts := objective.Of(p)
	if v.Penalty != "" && parts.PlainLeastSquares() {
		// Where a penalty is most wanted, descent without one may take millions of steps.
		return gdnb.Run{Problem: p, Theta: parts.Bowl.Optimum()}
	}
	run := gdnb.Solve(p, gdnb.Settings{Context: ctx})
	if ctx.Err() == nil && parts.Convex() {
		shape := parts.ShapeNear(run.Theta)
		if shape.Fault == objective.Separable {
			v.separable++
		}
		if !parts.Reached(shape, run.Theta) {
			v.unsettled[k]++
		}
	}
	return run
}

// test returns the error of value k's model on a fold, and adds the fold's part to the accuracy.
func (v *Validation) test(model *dataset.Fitted, heldOut *dataset.Set, k, allRows int) float64 {
	if v.accuracy == nil {
		return misuse.Must(model.ErrorOn(heldOut))
	}
	trial := misuse.Must(model.Try(heldOut))
	accuracy, _ := model.Confusion(trial).Accuracy()
	v.accuracy[k] += accuracy * float64(heldOut.M) / float64(allRows)
	return model.Family.Error(trial.Outputs, trial.Targets)
}

func (r *Result) checkFolds(count int) error {
	switch rows := r.Data.Len(); {
	case rows < 3:
		return fmt.Errorf("cross-validation needs at least 3 complete rows, and this file has %d", rows)
	case count > rows:
		return fmt.Errorf("%s cannot fill %d folds: lower --folds", words.Count(rows, "complete row"), count)
	case r.Request.Logistic && slices.Min(countClasses(r.Data.Y(), len(setOf(r.Data).ClassNames()))) < 2:
		return errors.New("cross-validation needs at least 2 rows of each class: " + withoutFolds)
	}
	return nil
}

// lassoValues begin at a λ that makes every coefficient 0: the steepest slope that the
// loss has along a z-scored feature, where they all are 0.
func lassoValues(d gdnb.Data) []float64 {
	set := setOf(d.ZScore())
	slopes, z, centre := make([]float64, set.N), make([]float64, set.N), floats.Sum(d.Y())/float64(set.M)
	for i := range set.M {
		features, y := set.Row(i)
		copy(z, features)
		set.Apply(z)
		floats.AddScaled(slopes, (y-centre)/float64(set.M), z)
	}
	if len(set.Classes) > 2 { // no slope of a softmax is steeper than that of a class with half of the rows
		slopes = []float64{0.5}
	}
	decades := 4
	if set.M <= set.N { // a smaller λ would only fit every row, and slowly
		decades = 2
	}
	return decreasing(cmp.Or(floats.Norm(slopes, math.Inf(1)), 1), decades, 8)
}

// decreasing returns values evenly apart on a log scale, from the first at or above top.
// They have two digits, so that the one chosen can be typed again.
func decreasing(top float64, decades, perDecade int) []float64 {
	first := math.Ceil(math.Log10(top) * float64(perDecade))
	values := make([]float64, decades*perDecade+1)
	for k := range values {
		values[k] = words.Rounded(math.Pow(10, (first-float64(k))/float64(perDecade)), 2)
	}
	return values
}
