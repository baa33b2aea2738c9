// Package interval gives each coefficient of a fit its standard error and its 95% interval.
package interval

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

const confidence = 0.95

// An Estimate is one number of an equation, in original units.
type Estimate struct{ Value, StandardError, Low, High float64 }

// Of returns the estimates of a model's equation around these centres, the intercept first.
// Where they would mislead, its error is a sentence that says why.
//
// With H the loss's second derivatives at the optimum, θ has the covariance H⁻¹/m. For least
// squares that is multiplied by the residuals' variance, and the interval is Student's.
func Of(p objective.Parts, θ, centres []float64) ([]Estimate, error) {
	shape, err := soundShape(p, θ)
	if err != nil {
		return nil, errors.New("There are no standard errors, because " + err.Error() + ".")
	}
	set := p.Samples
	variance, reach := 1/float64(set.M), math.Sqrt2*math.Erfinv(confidence)
	if p.Bowl != nil {
		freedom := float64(set.M - len(θ))
		variance, reach = 2*shape.LeastLoss/freedom, studentsReach(freedom)
	}
	inEquation := func(θ []float64) []float64 { return set.Around(centres, set.Original(θ)) }

	estimates := make([]Estimate, len(θ))
	for _, axis := range shape.Axes {
		for j, part := range inEquation(axis.Vector) {
			estimates[j].StandardError = math.Hypot(estimates[j].StandardError, part*math.Sqrt(variance/axis.Value))
		}
	}
	for j, value := range inEquation(θ) {
		e := &estimates[j]
		e.Value, e.Low, e.High = value, value-reach*e.StandardError, value+reach*e.StandardError
	}
	return estimates, nil
}

func soundShape(p objective.Parts, θ []float64) (shape objective.Shape, err error) {
	switch {
	case !p.Convex() || len(θ) != p.Samples.N+1:
		return shape, errors.New("only a linear or a logistic fit has them")
	case p.Penalised():
		return shape, errors.New("a penalty pulls the coefficients towards 0, " +
			"so that intervals around them would mislead")
	case p.Samples.M <= len(θ):
		return shape, errors.New("they need more rows than parameters")
	case slices.ContainsFunc(θ, math.IsNaN):
		return shape, errors.New("the fit has not converged")
	}
	shape = p.ShapeNear(θ)
	switch {
	case shape.Fault == objective.Separable:
		return shape, errors.New("the classes are separable")
	case len(shape.Axes) < len(θ):
		return shape, errors.New("some features are constant or exactly collinear, " +
			"so that many equations fit equally well")
	case !p.Reached(shape, θ):
		return shape, errors.New("the fit has not converged")
	}
	return shape, nil
}

// studentsReach is how many standard errors an interval reaches each way. It uses the fact
// that t²/(t² + freedom) has a beta distribution.
func studentsReach(freedom float64) float64 {
	share := mathext.InvRegIncBeta(0.5, freedom/2, confidence)
	return math.Sqrt(freedom * share / (1 - share))
}

// Digits returns how many significant digits show the ends of the interval to a hundredth of its standard error.
func (e Estimate) Digits() int {
	extra := math.Log10(math.Abs(e.Value) / e.StandardError)
	if !(extra > 1) {
		return 4
	}
	return 3 + int(min(math.Ceil(extra), 9))
}
