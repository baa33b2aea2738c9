package fitfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
)

// WriteJSON writes the result for programs, at full precision. docs/command-line.md
// describes it; keys may be added, and none may change.
func (r *Result) WriteJSON(w io.Writer) error {
	fitted, score, diagnosis := r.Fitted(), r.Score, r.Diagnosis
	var coefficients, standardErrors, intervals perFeature
	var centred, equations object
	if fitted.IsLine() {
		coefficients = coefficientsOf(fitted.Equation(nil))
		standardErrors, intervals = r.uncertainty()
		centred = centredForm(fitted)
	} else {
		for class, line := range fitted.Lines() {
			equations = append(equations, member{fitted.Classes[class], coefficientsOf(line.Equation(nil)).object()})
		}
	}
	validations := []object{}
	for _, v := range r.Validations {
		validations = append(validations, v.object())
	}
	classifies, twoClasses := score.Classes > 0, score.Classes == 2
	var positive any
	if twoClasses {
		positive = score.Names[1]
	}
	heldOut := object{
		{"rows", r.HeldOut.Test.Rows},
		{"mse", r.HeldOut.Test.MSE},
		{"r2", r.HeldOut.Test.R2},
		{"log_loss", nullUnless(classifies, r.HeldOut.Test.LogLoss)},
		{"accuracy", nullUnless(classifies, r.HeldOut.Test.Accuracy)},
	}

	return newEncoder(w).Encode(object{
		{"status", diagnosis.Verdict},
		{"target", fitted.Target},
		{"rows_read", r.RowsRead},
		{"rows_used", r.Data.Len()},
		{"intercept", coefficients.intercept},
		{"coefficients", coefficients.features},
		{"mse", score.MSE},
		{"r2", score.R2},
		{"alpha", r.Run.Settings.Alpha},
		{"steps", r.Run.Steps},
		{"max_alpha", diagnosis.MaxAlpha},
		{"condition", diagnosis.Condition},
		{"steps_needed", diagnosis.StepsNeeded},
		{"warnings", append([]string{}, r.AllCaveats()...)},
		{"kind", fitted.Family.Stored().Kind},
		{"ridge", r.Ridge},
		{"lasso", r.Lasso},
		{"validation", validations},
		{"r2_fitted", score.R2Fitted},
		{"intercept_standard_error", standardErrors.intercept},
		{"standard_errors", standardErrors.features},
		{"intercept_interval", intervals.intercept},
		{"intervals", intervals.features},
		{"centred", centred},
		{"classes", score.Names},
		{"log_loss", nullUnless(classifies, score.LogLoss)},
		{"accuracy", nullUnless(classifies, score.Accuracy)},
		{"baseline", nullUnless(classifies, score.Baseline)},
		{"confusion", score.Table},
		{"positive", positive},
		{"threshold", nullUnless(twoClasses, score.Threshold)},
		{"precision", nullUnless(twoClasses, score.Precision)},
		{"recall", nullUnless(twoClasses, score.Recall)},
		{"auc", nullUnless(twoClasses, score.AUC)},
		{"equations", equations},
		{"hidden", r.Request.Hidden},
		{"held_out", nullUnless(r.IsNetwork() && !r.Diverged(), heldOut)},
	})
}

// perFeature has a value for the intercept, and one for each feature. Both are null if there are none.
type perFeature struct {
	intercept any
	features  object
}

func (p perFeature) object() object {
	return object{{"intercept", p.intercept}, {"coefficients", p.features}}
}

func coefficientsOf(e dataset.Equation) perFeature {
	return perFeature{e.Values[0], byName(e.Names, e.Values[1:])}
}

// uncertainty is that of the equation in plain powers, although the text may show a centred one.
func (r *Result) uncertainty() (standardErrors, intervals perFeature) {
	estimates := r.Estimates
	if estimates == nil {
		return standardErrors, intervals
	}
	if r.Fitted().Terms != nil {
		estimates, _ = r.estimatesAround(nil)
	}
	var sizes, ends []any
	for _, e := range estimates {
		sizes = append(sizes, e.StandardError)
		ends = append(ends, []any{finite(e.Low), finite(e.High)})
	}
	names := r.Model.Features()
	return perFeature{sizes[0], byName(names, sizes[1:])}, perFeature{ends[0], byName(names, ends[1:])}
}

// centredForm is a polynomial in features from which the centres have been subtracted. High powers of the
// features themselves cancel each other, so that float64 cannot add them up.
func centredForm(fitted *dataset.Fitted) object {
	if fitted.Terms == nil {
		return nil
	}
	e := fitted.Equation(fitted.RoundCentres())
	e.Names = fitted.Features()
	return append(object{{"centres", byName(e.Names, e.Centres)}}, coefficientsOf(e).object()...)
}

func (v Validation) object() object {
	entry := object{{"folds", v.Folds}, {"error", v.HeldOut[v.best]}, {"standard_error", v.StandardError[v.best]}}
	if v.accuracy != nil {
		entry = append(entry, member{"accuracy", v.accuracy[v.best]})
	}
	if v.Penalty != "" {
		low, high := v.AsGood()
		entry = append(entry, object{{"penalty", v.Penalty}, {"lowest", low}, {"highest", high}}...)
	}
	return entry
}

// An object keeps the order of its keys, which a map would not.
type object []member

type member struct {
	key   string
	value any
}

func byName[T any](names []string, values []T) (o object) {
	for j, value := range values {
		o = append(o, member{names[j], value})
	}
	return o
}

func (o object) MarshalJSON() ([]byte, error) {
	if o == nil {
		return []byte("null"), nil
	}
	var members [][]byte
	for _, m := range o {
		var key, value bytes.Buffer
		if err := cmp.Or(newEncoder(&key).Encode(m.key), newEncoder(&value).Encode(finite(m.value))); err != nil {
			return nil, err
		}
		members = append(members, fmt.Appendf(nil, "%s:%s", &key, &value))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}

// finite is null for a number that JSON does not have.
func finite(value any) any {
	x, _ := value.(float64)
	return nullUnless(!math.IsNaN(x) && !math.IsInf(x, 0), value)
}

func nullUnless(applies bool, value any) any {
	if !applies {
		return nil
	}
	return value
}
