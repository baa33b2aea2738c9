package objective

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
)

// A Shape is a loss near its optimum. It only judges and tunes a run: no step uses the optimum.
type Shape struct {
	Optimum   []float64
	LeastLoss float64 // of a convex loss
	// Axes are the curvatures there, steepest first, without the directions in which the
	// loss is level. With a Fault there may be none.
	Axes  []leastsq.Direction
	Fault Fault
}

// A Fault says why there is no Optimum to trust.
type Fault int

// The faults. Only a user's own loss can have the last five.
const (
	Sound      Fault = iota
	Unresolved       // float64 has too few digits to find it
	Separable        // the loss falls for ever
	TooFar           // the search for that of a large softmax ran out of steps
	Saddle           // level, but falling further away
	Sloping          // no bowl here, and lower ground nearby
	Corner           // the gradient jumps here, and there is lower ground nearby
	Flat             // no slope and no curvature to measure, on at least one side
	Unproven         // a corner with no way down that was found, and no proof that there is none
)

// ShapeNear finds the optimum that is nearest θ.
func (p Parts) ShapeNear(θ []float64) Shape {
	switch {
	case !p.Convex():
		return p.estimateShape(θ)
	case p.AbsentClasses() != nil:
		return Shape{Optimum: θ, Fault: Separable}
	case p.Large(len(θ)):
		return p.searchShape(θ)
	case !p.PlainLeastSquares():
		return p.convexShape(θ)
	}
	shape := Shape{Optimum: p.Bowl.Optimum(), LeastLoss: p.Bowl.LeastLoss(), Axes: p.Bowl.Curvatures()}
	if p.Bowl.Unresolved() {
		shape.Fault = Unresolved
	}
	return shape
}

// Columns returns what knows the spread and the collinearity of the samples' columns.
func (p Parts) Columns() *leastsq.Objective {
	if p.Bowl != nil {
		return p.Bowl
	}
	return p.Samples.LeastSquares()
}

// level is the share of the steepest curvature under which another is rounding.
const level = 1e-13

// hessian includes the ridge. It is measured if it is not known.
func (p Parts) hessian(θ []float64) (hessian *mat.SymDense) {
	if known, is := p.Smooth.(convex); is {
		hessian = known.Hessian(θ)
	} else {
		hessian = measureHessian(p.Smooth.Route(2*len(θ)), θ, 1e-4)
	}
	for j := p.Spared(); j < len(θ); j++ {
		hessian.SetSym(j, j, hessian.At(j, j)+p.L2)
	}
	return hessian
}

// eigenpairs come largest first. There are none if a number is not finite.
func eigenpairs(matrix *mat.SymDense) (pairs []leastsq.Direction) {
	var eigen mat.EigenSym
	if !Finite(mat.Sum(matrix)) || !eigen.Factorize(matrix, true) {
		return nil
	}
	for i, value := range slices.Backward(eigen.RawValues()) {
		pairs = append(pairs, leastsq.Direction{Value: value, Vector: mat.Col(nil, i, eigen.RawQ())})
	}
	return pairs
}

// among returns the rows and columns of the free parameters.
func among(matrix *mat.SymDense, free []int) *mat.SymDense {
	var part mat.SymDense
	part.SubsetSym(matrix, free)
	return &part
}

// widened takes axes over the free parameters to axes over all n. Each of the others gets
// an axis of its own, as steep as the steepest, so that it bears on no limit of α.
func widened(axes []leastsq.Direction, free []int, n int) (all []leastsq.Direction) {
	steepest := 1.0
	if len(axes) > 0 {
		steepest = axes[0].Value
	}
	for j := range n {
		if !slices.Contains(free, j) {
			all = append(all, leastsq.Direction{Value: steepest, Vector: unit(j, n)})
		}
	}
	for _, axis := range axes {
		vector := make([]float64, n)
		for i, j := range free {
			vector[j] = axis.Vector[i]
		}
		all = append(all, leastsq.Direction{Value: axis.Value, Vector: vector})
	}
	return all
}
