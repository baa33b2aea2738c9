package objective

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// convexShape finds the optimum by Newton's method.
func (p Parts) convexShape(θ []float64) Shape {
	zeros := make([]float64, len(θ))
	n := newton{Parts: p, route: p.Route(math.MaxInt32), units: make([]float64, len(θ))}
	first := p.hessian(zeros)
	for j := range n.units {
		n.units[j] = cmp.Or(math.Sqrt(first.At(j, j)), 1)
	}
	n.size = n.route.Loss(zeros)
	shape := Shape{Fault: Unresolved}
	if n.route.Loss(θ) < n.size {
		shape = n.from(θ)
	}
	// From far out along a direction that separates the classes, that direction looks level.
	if shape.Fault == Unresolved {
		shape = n.from(zeros)
	}
	if shape.Fault != Sound {
		shape.Axes = n.axes(first, p.movable(slices.Repeat([]float64{1}, len(θ)), nil))
	}
	return shape
}

type newton struct {
	Parts
	route rows.Route
	units []float64 // in which each parameter's curvature at zeros is 1
	size  float64   // the loss at zeros
}

func (n newton) from(θ []float64) Shape {
	for turn := range 100 {
		hessian := n.hessian(θ)
		next, found := n.bottom(θ, GradientAt(n.route, θ), hessian)
		if !found {
			break
		}
		step := difference(next, θ)
		if n.fallsForEver(θ) || n.fallsForEver(step) {
			return Shape{Optimum: θ, Fault: Separable}
		}
		along := mat.NewVecDense(len(step), step)
		gain, loss := mat.Inner(along, hessian, along), n.route.Loss(θ)
		for halvings := 0; halvings < 40 && gain > 1e-10*loss && !(n.route.Loss(next) < loss); halvings++ {
			floats.Scale(0.5, step)
			floats.AddTo(next, θ, step)
		}
		if θ = next; turn > 0 && gain <= 1e-18*n.size || gain <= 1e-24*n.size {
			return n.at(θ, hessian)
		}
	}
	return Shape{Optimum: θ, LeastLoss: n.route.Loss(θ), Fault: Unresolved}
}

func (p Parts) fallsForEver(direction []float64) bool {
	if p.Penalised() { // only a bias can run off, if a class has no sample
		direction = slices.Clone(direction)
		clear(direction[p.Spared():])
	}
	loss, may := p.Smooth.(separable)
	return may && loss.Separates(direction)
}

func (n newton) at(optimum []float64, hessian *mat.SymDense) Shape {
	shape := Shape{Optimum: optimum, LeastLoss: n.route.Loss(optimum), Axes: n.axes(hessian, n.movable(optimum, nil))}
	// A level direction is harmless only if collinear columns account for it.
	if len(shape.Axes) < len(optimum) {
		lines := max(1, n.Spared()-1) // adding one line to every class of a softmax changes nothing
		if columns := n.Columns(); columns.Unresolved() || len(shape.Axes) < columns.Rank()*lines {
			shape.Fault = Unresolved
		}
	}
	return shape
}

// axes decides in the units, where it does not depend on the features' own, what is level.
func (n newton) axes(hessian *mat.SymDense, free []int) []leastsq.Direction {
	pairs := eigenpairs(n.inUnits(hessian, free, 0))
	var root []float64
	for _, pair := range pairs {
		for i := 0; pair.Value > level*max(1, pairs[0].Value) && i < len(free); i++ {
			root = append(root, math.Sqrt(pair.Value)*pair.Vector[i]*n.units[free[i]])
		}
	}
	if root == nil {
		return nil
	}
	return widened(leastsq.AxesOf(mat.NewDense(len(root)/len(free), len(free), root)), free, len(n.units))
}

func (n newton) inUnits(hessian *mat.SymDense, free []int, damping float64) *mat.SymDense {
	part := among(hessian, free)
	for a, j := range free {
		for b := a; b < len(free); b++ {
			part.SetSym(a, b, part.At(a, b)/n.units[j]/n.units[free[b]])
		}
		part.SetSym(a, a, part.At(a, a)+damping)
	}
	return part
}

// bottom minimises the lasso plus the quadratic that has this gradient and hessian at θ.
// It solves for the parameters that are not 0, stops short where one would change its
// sign, and then frees the zero that is pulled hardest, until none is.
func (n newton) bottom(θ, gradient []float64, hessian *mat.SymDense) (z []float64, found bool) {
	const damping = 1e-12 // so that level directions can be solved for
	z = slices.Clone(θ)
	slope, settled := mat.NewVecDense(len(θ), nil), false
	for range 20 + 10*len(θ) {
		slope.MulVec(hessian, mat.NewVecDense(len(θ), difference(z, θ)))
		pull := n.withLasso(Moved(gradient, 1, slope.RawVector().Data), z)
		free := n.movable(z, nil)
		if settled {
			hardest, most := -1, 1e-9*n.L1
			for j := n.Spared(); n.L1 > 0 && j < len(z); j++ {
				if z[j] == 0 && math.Abs(pull[j]) > most {
					hardest, most = j, math.Abs(pull[j])
				}
			}
			if hardest < 0 {
				return z, true
			}
			free = append(free, hardest)
		}
		step := mat.NewVecDense(len(free), nil)
		for i, j := range free {
			step.SetVec(i, -pull[j]/n.units[j])
		}
		var cholesky mat.Cholesky
		if !cholesky.Factorize(n.inUnits(hessian, free, damping)) || cholesky.SolveVecTo(step, step) != nil {
			break
		}
		share, crossing := 1.0, -1
		for i, j := range free {
			if reach := -z[j] * n.units[j] / step.AtVec(i); n.L1 > 0 && j >= n.Spared() && reach > 0 && reach < share {
				share, crossing = reach, j
			}
		}
		for i, j := range free {
			z[j] += share * step.AtVec(i) / n.units[j]
		}
		if settled = crossing < 0; !settled {
			z[crossing] = 0
		}
	}
	return nil, false
}
