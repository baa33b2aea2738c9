// Package objective is the one description of a problem. Descent, tuning, diagnosis and
// figures ask it for the part that they need, and never ask a problem's type.
//
// It also finds the optimum that a run is judged against: by Newton's method (newton.go), by a
// further search for a large softmax (search.go), or by an estimate for a user's loss (estimate.go).
package objective

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Parts is what the library knows of a problem. It holds no closure, so that a notebook can store it.
type Parts struct {
	Smooth  rows.Smooth
	Samples *dataset.Set       // nil unless Smooth is a Mean over these rows
	Bowl    *leastsq.Objective // nil unless Smooth is least squares: exact optimum and curvatures
	Family  family.Family      // nil for a loss of the user's
	L1, L2  float64            // the λ of the lasso and of the ridge

	measured bool // the user gave no gradient
}

// Posed describes the problem of fitting a family to a set.
func Posed(f family.Family, set *dataset.Set) Parts {
	if _, suits := family.Last(f).(family.Softmax); len(set.Classes) > 2 && !suits {
		panic(misuse.Errorf("the target %s has %d classes: fit gdnb.Softmax, or read it with the option Positive",
			words.Quote(set.Target), len(set.Classes)))
	}
	misuse.Refuse(f.Check(set.Table, set.FittedTarget()))
	loss := f.Loss(set.Table, set.Summary)
	bowl, _ := loss.(*leastsq.Objective)
	return Parts{Smooth: loss, Samples: set, Bowl: bowl, Family: f}
}

// On describes the same family and penalties on another set.
func (p Parts) On(set *dataset.Set) Parts {
	other := Posed(p.Family, set)
	other.L1, other.L2 = p.L1, p.L2
	return other
}

// Model returns the model that has this θ. The problem must have a Family.
func (p Parts) Model(θ []float64) *dataset.Fitted {
	p.Require(θ)
	set, θ := p.Samples, slices.Clone(θ)
	return &dataset.Fitted{Schema: set.Schema, Scaling: set.Scaling, Theta: θ, Family: p.Family, Origin: p}
}

// Ranges serves a model of the problem.
func (p Parts) Ranges() []dataset.Range { return p.Samples.Ranges() }

// Unconverged serves a model of the problem.
func (p Parts) Unconverged(θ []float64) bool { return p.Convex() && !p.Reached(p.ShapeNear(θ), θ) }

// Parameters returns the length of θ for a problem with Samples. With no Family it is only the usual one.
func (p Parts) Parameters() int {
	if p.Family == nil {
		return p.Samples.N + 1
	}
	all, _ := p.Family.Parameters(p.Samples.N)
	return all
}

// PlainLeastSquares reports whether the loss is least squares with no penalty.
func (p Parts) PlainLeastSquares() bool { return p.Bowl != nil && !p.Penalised() }

// A Mean is a Smooth that is a mean over rows.
type Mean interface {
	// BatchGradient writes the gradient on some of the rows into dst.
	BatchGradient(dst, θ []float64, batch []int32)
	// On returns the same loss on other rows.
	On(rows.Table) rows.Route
}

// A convex Smooth knows its second derivatives, and has no local minimum but the lowest.
type convex interface {
	Hessian(θ []float64) *mat.SymDense
}

// A separable Smooth may have no optimum.
type separable interface {
	// Separates reports whether the loss falls for ever in a direction.
	Separates(direction []float64) bool
}

// Mean returns the loss of a problem that has Samples.
func (p Parts) Mean() Mean { return p.Smooth.(Mean) }

// Convex reports whether the loss is known to be convex, so that its optimum can be computed.
func (p Parts) Convex() bool {
	_, is := p.Smooth.(convex)
	return is
}

// MaySeparate reports whether the loss is one that separable classes leave without an optimum.
func (p Parts) MaySeparate() bool {
	_, is := p.Smooth.(separable)
	return is
}

// Past these numbers of parameters, all the second derivatives would cost more than training does.
const (
	largeSoftmax = 100
	largeOwnLoss = 200
)

// Network returns the loss of a problem with hidden layers, and nil for any other.
func (p Parts) Network() *network.Objective {
	loss, _ := p.Smooth.(*network.Objective)
	return loss
}

// Large reports whether the problem, with that many parameters, must do without its second derivatives.
func (p Parts) Large(parameters int) bool {
	_, softmax := p.Smooth.(network.Softmax)
	return p.Network() != nil || softmax && parameters > largeSoftmax || p.Family == nil && parameters > largeOwnLoss
}
