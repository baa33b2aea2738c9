package objective

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// AbsentClasses names those of a softmax that have no sample. Their biases fall for ever.
func (p Parts) AbsentClasses() (names []string) {
	if _, is := p.Smooth.(network.Softmax); !is {
		return nil
	}
	targets := p.Samples.Column(p.Samples.N)
	for class, name := range p.Samples.Classes {
		if !slices.Contains(targets, float64(class)) {
			names = append(names, name)
		}
	}
	return names
}

// searchShape finds the optimum of a large softmax by going on from θ. Its axes are a few
// that hold all of the way from the optimum to θ.
func (p Parts) searchShape(θ []float64) Shape {
	route := p.Route(math.MaxInt32)
	// From far out along a direction that separates the classes, that direction looks level.
	if !p.Penalised() {
		if p.fallsForEver(θ) {
			return Shape{Optimum: θ, Fault: Separable}
		}
		if shape := p.search(route, make([]float64, len(θ))); shape.Fault != Sound {
			return shape
		}
	}
	shape := p.search(route, θ)
	if shape.Fault == Sound {
		shape.Axes = p.axesTowards(route, shape.Optimum, θ)
	}
	return shape
}

// axesTowards gives the parameters that a lasso holds at 0 one axis, as steep as the steepest.
func (p Parts) axesTowards(route rows.Route, optimum, θ []float64) []leastsq.Direction {
	held, free := difference(θ, optimum), make([]float64, len(θ))
	for _, j := range p.movable(optimum, nil) {
		free[j], held[j] = held[j], 0
	}
	axes := p.sampleAxes(route, optimum, free)
	if length := floats.Norm(held, 2); length > 0 && axes != nil {
		floats.Scale(1/length, held)
		axes = slices.Insert(axes, 0, leastsq.Direction{Value: axes[0].Value, Vector: held})
	}
	return axes
}

// search tells an optimum from a loss that only flattens for ever by the last three digits of the
// gradient. Near an optimum they hardly move the scores, and otherwise they move some by about log 1000.
func (p Parts) search(route rows.Route, θ []float64) Shape {
	const nearly, settled, slow = 1e-8, 1e-11, 100
	θ = slices.Clone(θ)
	gradient, earlier, units := GradientAt(route, θ), slices.Clone(θ), p.units()
	q := QuasiNewton{Parts: p, Route: route}
	for step := range max(1000, int(1e10/float64(p.Samples.M*len(θ)))) {
		slope := p.withLasso(slices.Clone(gradient), θ)
		switch size := floats.Norm(floats.DivTo(slope, slope, units), math.Inf(1)); {
		case step == slow && !p.Penalised() && p.Smooth.(network.Softmax).AClassAvoidsAFeature():
			return Shape{Optimum: θ, Fault: Separable}
		case size > nearly:
			copy(earlier, θ)
		case !p.Penalised() && p.movesScores(difference(θ, earlier)):
			return Shape{Optimum: θ, Fault: Separable}
		case size <= settled:
			return Shape{Optimum: θ, LeastLoss: route.Loss(θ)}
		}
		q.Step(θ, gradient, 1/math.Pow(slices.Max(units), 2))
	}
	return Shape{Optimum: θ, LeastLoss: route.Loss(θ), Fault: TooFar}
}

func (p Parts) movesScores(step []float64) bool {
	_, most := p.Smooth.(network.Softmax).Gains(step)
	return most > 1
}

// units returns the size of what each parameter of a softmax multiplies.
func (p Parts) units() []float64 {
	sizes := slices.Repeat([]float64{1}, p.Samples.N)
	if p.Samples.Mean == nil {
		mean, deviation := p.Samples.Spread()
		for j := range sizes {
			sizes[j] = cmp.Or(max(math.Hypot(mean[j], deviation[j]), math.Sqrt(p.L2)), 1)
		}
	}
	return append(slices.Repeat([]float64{1}, p.Spared()), slices.Repeat(sizes, p.Spared())...)
}

// sampleAxes measures the curvature at θ along a direction, then along the change in the gradient
// that this brings, and so on (Lanczos). The steepest and the flattest axis show first.
// A direction of zeros leaves the choice open.
func (p Parts) sampleAxes(route rows.Route, θ, direction []float64) []leastsq.Direction {
	const mostAxes, settled = 30, 0.1
	here, reach := GradientAt(route, θ), 1e-7*max(1, floats.Norm(θ, 2))
	changeAlong := func(direction []float64) []float64 {
		change := GradientAt(route, Moved(θ, reach, direction))
		for j := range change {
			change[j] = (change[j] - here[j]) / reach
			if p.L1 > 0 && j >= p.Spared() && θ[j] == 0 { // the lasso holds it
				change[j] = 0
			}
		}
		return change
	}
	if floats.Norm(direction, 2) == 0 {
		for j := range direction {
			direction[j] = math.Cos(float64(j * j))
		}
		direction = changeAlong(direction) // which has no part in a level direction
	}

	var basis [][]float64
	var axes []leastsq.Direction
	within := mat.NewSymDense(mostAxes, nil)
	for size := floats.Norm(direction, 2); len(basis) < mostAxes && floats.Norm(direction, 2) > 1e-6*size; {
		floats.Scale(1/floats.Norm(direction, 2), direction)
		basis, direction = append(basis, direction), changeAlong(direction)
		size = floats.Norm(direction, 2)
		for i, earlier := range slices.Backward(basis) {
			part := floats.Dot(earlier, direction)
			within.SetSym(i, len(basis)-1, part)
			floats.AddScaled(direction, -part, earlier)
		}
		before := axes
		axes = eigenpairs(within.SliceSym(0, len(basis)).(*mat.SymDense))
		if len(axes) > 5 && before[len(before)-1].Value < axes[len(axes)-1].Value*(1+settled/float64(len(axes))) {
			break
		}
	}
	for i, axis := range axes {
		axes[i] = leastsq.Direction{Value: max(axis.Value, level*axes[0].Value), Vector: make([]float64, len(θ))}
		for k, share := range axis.Vector {
			floats.AddScaled(axes[i].Vector, share, basis[k])
		}
	}
	return axes
}
