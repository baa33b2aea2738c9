package gdnb

import (
	"fmt"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// ZScore returns the data with each feature replaced by
//
//	z = (x − mean) / deviation,  deviation = √(1/m Σ (x − mean)²).
//
// A constant feature becomes zeros, with a note. The target stays as it is. Runs on
// the result still report and predict in original units.
func (d Data) ZScore() Data { return wrap(d.set().ZScored()) }

// Unscaled undoes [Data.ZScore]: x = mean + z·deviation.
func (d Data) Unscaled() Data {
	set := *d.set()
	set.Scaling = rows.Scaling{}
	return wrap(&set)
}

// ScaledLike returns the data with the categories, transforms and z-scoring of train,
// which is what a θ found on train expects.
func (d Data) ScaledLike(train Data) Data {
	set, unseen, err := d.set().Recoded(train.set().Schema)
	misuse.Refuse(err)
	if unseen != nil {
		note := fmt.Sprintf("In %s, a category that the training data lacks counts as the baseline.",
			words.Count(len(unseen), "sample"))
		set.Notes = append(slices.Clip(set.Notes), note)
	}
	if train.set().Transformed() {
		d.rows()
		set = misuse.Must(set.Transform(train.set().Transforms))
	}
	set.Scaling = train.set().Scaling
	return wrap(set)
}

// Scaling returns what each feature was z-scored by, or nil if the data is not
// z-scored. A constant feature is divided by 1.
func (d Data) Scaling() (mean, deviation []float64) {
	return slices.Clone(d.set().Mean), slices.Clone(d.set().Deviation)
}

// Polynomial returns the data with the powers and products of the named features, or of
// all number features, up to a total degree: for a and b at degree 2, it adds "a^2", "a*b"
// and "b^2". A model of the result takes a and b alone, and makes the terms itself.
//
// Each feature's mean is taken from it before it is multiplied, as descent needs: "a^2"
// holds (a − mean)². [Model.Coefficients] multiplies that out again. The limits are
// degree 30 and 1,000 terms.
func (d Data) Polynomial(degree int, features ...string) Data {
	return d.rescaled(d.rows().Polynomial(degree, features))
}

// Log returns the data with the natural logarithms of the named columns, of which the
// target may be one. Polynomial terms are then terms of the logarithm. A model of the
// result takes and predicts the original units.
func (d Data) Log(columns ...string) Data {
	if len(columns) == 0 {
		panic(misuse.Errorf("Log got no column: name some of %s", quoted(append(d.set().Encoded(), d.set().Target))))
	}
	return d.rescaled(d.rows().Log(columns))
}

// rescaled z-scores a set that was made from d, if d is z-scored.
func (d Data) rescaled(set *dataset.Set, err error) Data {
	misuse.Refuse(err)
	if d.set().Mean != nil {
		return wrap(set.ZScored())
	}
	return wrap(set)
}
