package objective

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// lossRounding is the share of a loss under which a change in it may be rounding.
const lossRounding = 1e-12

// surroundings tests by the loss's own values what its derivatives at θ suggest.
type surroundings struct {
	Parts
	route      rows.Route
	θ          []float64
	loss, size float64
}

// estimateShape knows nothing of the loss but its values and gradients around θ. It takes
// the bowl that has the curvature measured there.
func (p Parts) estimateShape(θ []float64) Shape {
	route := p.Route(1)
	s := surroundings{Parts: p, route: route, θ: θ, loss: route.Loss(θ), size: max(1, floats.Norm(θ, math.Inf(1)))}

	// At a corner, the measured curvature depends on how far the measurement reaches.
	hessian := p.hessian(θ)
	wide, near := mat.Norm(hessian, 1), mat.Norm(measureHessian(route, θ, 1e-5), 1)
	if math.Abs(wide-near) > (wide+near)/4 {
		fault := s.judgeCorner()
		if fault != Corner { // the gradients also cancel on a plateau
			fault = cmp.Or(s.judgeAll(widened(nil, nil, len(θ))), fault)
		}
		return Shape{Optimum: θ, Fault: fault}
	}
	slope := p.Slope(route, θ)
	var axes []leastsq.Direction
	free := p.movable(θ, slope)
	if free != nil {
		if axes = eigenpairs(among(hessian, free)); axes == nil {
			return Shape{Optimum: θ, Fault: Flat}
		}
	}
	return s.fitBowl(widened(axes, free, len(θ)), slope)
}

func (s surroundings) fitBowl(axes []leastsq.Direction, gradient []float64) Shape {
	// Differences of gradients have fewer digits than a known hessian.
	lowest := axes[len(axes)-1].Value
	rounding := 1e-9 * max(axes[0].Value, -lowest)
	var curved, uncurved []leastsq.Direction
	bottom, stationary := slices.Clone(s.θ), true
	for _, axis := range axes {
		slope := floats.Dot(axis.Vector, gradient)
		if axis.Value > rounding {
			curved = append(curved, axis)
			floats.AddScaled(bottom, -slope/axis.Value, axis.Vector)
		} else {
			uncurved = append(uncurved, axis)
		}
		if math.Abs(axis.Value) > rounding {
			stationary = stationary && math.Abs(slope) <= 0.01*s.size*math.Abs(axis.Value)
		}
	}
	fault := s.judgeAll(uncurved)
	switch way := floats.Distance(bottom, s.θ, 2); {
	case fault == Sloping && stationary && lowest < -rounding:
		fault = Saddle
	case fault != Sloping && curved == nil:
		fault = Flat
	case fault == Sound && way < 10*ConvergedWithin*s.size:
		// The bottom seems near, so the loss must rise beyond it.
		for _, axis := range curved {
			fault = cmp.Or(fault, s.judge(axis.Vector, max(ConvergedWithin*s.size, 3*way)))
		}
		if fault == Sound && slices.ContainsFunc(curved, s.risesTooSlowly) {
			fault = s.judgeCorner()
		}
	}
	if fault != Sound {
		curved = nil
	}
	return Shape{Optimum: bottom, Axes: curved, Fault: fault}
}

// rise returns how much higher the loss is at that distance from θ.
func (s surroundings) rise(distance float64, direction []float64) float64 {
	return s.route.Loss(Moved(s.θ, distance, direction)) - s.loss
}

// risesTooSlowly finds a corner that lies just beside θ, and passed for curvature. Further out,
// its sides are straight.
func (s surroundings) risesTooSlowly(axis leastsq.Direction) bool {
	distance := 30 * ConvergedWithin * s.size
	return s.rise(distance, axis.Vector)+s.rise(-distance, axis.Vector) < axis.Value*distance*distance/2
}

// judgeAll tries each axis, and then mixtures of them: abc is level along a, b and c, and yet falls.
func (s surroundings) judgeAll(axes []leastsq.Direction) Fault {
	const mixtures = 16
	fault, first := Sound, ConvergedWithin*s.size
	for _, axis := range axes {
		found := s.judge(axis.Vector, first)
		if found == Sloping {
			return Sloping
		}
		fault = cmp.Or(fault, found)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for tries := 0; tries < mixtures && len(axes) > 1; tries++ {
		direction := make([]float64, len(s.θ))
		for _, axis := range axes {
			floats.AddScaled(direction, random.NormFloat64(), axis.Vector)
		}
		if s.judge(direction, first) == Sloping {
			return Saddle
		}
	}
	return fault
}

// judge walks both ways. At a minimum the loss rises on both sides, or the direction makes no difference.
func (s surroundings) judge(direction []float64, first float64) Fault {
	switch ahead, behind := s.firstChange(direction, first), s.firstChange(direction, -first); {
	case ahead < 0 || behind < 0:
		return Sloping
	case (ahead == 0) != (behind == 0):
		return Flat
	}
	return Sound
}

// firstChange walks ever further, and returns the first change in the loss that is more than rounding, or 0.
func (s surroundings) firstChange(direction []float64, first float64) float64 {
	for distance := first; math.Abs(distance) < 20*s.size; distance *= 4 {
		if change := s.rise(distance, direction); !(math.Abs(change) <= lossRounding*math.Abs(s.loss)) {
			return change
		}
	}
	return 0
}

// measureHessian takes differences of the gradient along each parameter.
func measureHessian(route rows.Route, θ []float64, reach float64) *mat.SymDense {
	hessian := mat.NewSymDense(len(θ), nil)
	for j := range θ {
		h, along := reach*max(0.1, math.Abs(θ[j])), unit(j, len(θ))
		above, below := GradientAt(route, Moved(θ, h, along)), GradientAt(route, Moved(θ, -h, along))
		for k := range θ {
			change := (above[k] - below[k]) / (2 * h)
			if k < j {
				change = (change + hessian.At(k, j)) / 2
			}
			hessian.SetSym(j, k, change)
		}
	}
	return hessian
}
