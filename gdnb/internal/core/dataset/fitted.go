package dataset

import (
	"errors"

	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Fitted is a hypothesis with the columns and the scaling that θ refers to.
type Fitted struct {
	Schema
	rows.Scaling
	Theta  []float64
	Family family.Family
	Origin Origin
}

// An Origin answers questions about a model's fit. They are costly, and so are not asked until needed.
type Origin interface {
	// Unconverged reports whether θ is known not to be the optimum.
	Unconverged(θ []float64) bool
	// Ranges returns those of the fitted rows' inputs and then their target, or nil if they are not known.
	Ranges() []Range
}

// Recorded is an Origin whose answers are known, as a model file's are.
type Recorded struct {
	NotConverged bool
	Columns      []Range
}

// Unconverged returns what was recorded.
func (r Recorded) Unconverged([]float64) bool { return r.NotConverged }

// Ranges returns what was recorded.
func (r Recorded) Ranges() []Range { return r.Columns }

// A ModelHandle converts to and from gdnb.Model.
type ModelHandle struct{ fitted *Fitted }

// Handle wraps f.
func (f *Fitted) Handle() ModelHandle { return ModelHandle{f} }

// Fitted unwraps h.
func (h ModelHandle) Fitted() *Fitted { return h.fitted }

// Outputs appends the family's outputs for one sample's encoded inputs to dst, or returns a *NoLogarithm.
func (f *Fitted) Outputs(dst, inputs []float64) ([]float64, error) {
	return f.outputs(dst, make([]float64, len(inputs)+len(f.Terms)), inputs)
}

// outputs uses features as its room to work in.
func (f *Fitted) outputs(dst, features, inputs []float64) ([]float64, error) {
	if err := f.takeLogs(features, inputs); err != nil {
		return nil, err
	}
	f.multiply(features)
	f.Apply(features)
	return f.Family.Outputs(dst, f.Theta, features), nil
}

// AllOutputs returns the outputs for raw rows that are encoded as the model's inputs, one row after another.
func (f *Fitted) AllOutputs(raw *Set) ([]float64, error) {
	all, features := make([]float64, 0, raw.M), make([]float64, raw.N+len(f.Terms))
	for i := range raw.M {
		inputs, _ := raw.Row(i)
		var err error
		all, err = f.outputs(all, features, inputs)
		if missing, is := errors.AsType[*NoLogarithm](err); is {
			missing.Row = i + 1
			return nil, missing
		}
	}
	return all, nil
}

// Subject names what the equation gives, such as the target or its log-odds.
func (f *Fitted) Subject() string { return f.Family.Subject(f.Target, f.ClassNames()) }
