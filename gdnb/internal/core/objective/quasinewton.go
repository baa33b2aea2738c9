package objective

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

const secantsKept = 20

// A secant is a step, and the change in the gradient over it.
type secant struct {
	step, change []float64
	product      float64 // of the two, which is above 0
}

// QuasiNewton is L-BFGS (Nocedal, 1980). It learns the loss's curvature from its last steps.
// With a lasso, no parameter changes its sign within a step (Andrew and Gao, 2007).
type QuasiNewton struct {
	Parts   Parts
	Route   rows.Route
	secants []secant
	lines   *lineCurvature
	steps   int
	stuck   bool
}

// Step moves θ, given the route's gradient there, and leaves the new gradient in its place.
// With nothing learnt yet, it tries θ − α∇J. It halves a step until the loss falls.
func (q *QuasiNewton) Step(θ, gradient []float64, α float64) {
	if q.stuck {
		return
	}
	q.measureNowAndThen(θ)
	slope := q.Parts.withLasso(slices.Clone(gradient), θ)
	direction, loss := q.direction(slope, α), q.Route.Loss(θ)
	next, nextGradient := make([]float64, len(θ)), make([]float64, len(θ))
	for share := 1.0; share > 1e-12; share /= 2 {
		floats.AddScaledTo(next, θ, -share, direction)
		q.keepSigns(next, θ, slope)
		q.Route.Gradient(nextGradient, next)
		s := secant{step: difference(next, θ), change: difference(nextGradient, gradient)}
		s.product = simd.Dot(s.step, s.change)

		// Near the optimum the fall is lost in rounding, and the gradients must vouch for it.
		promised, fall := -simd.Dot(slope, s.step), loss-q.Route.Loss(next)
		if fall > 1e-4*promised || fall >= -1e-12*math.Abs(loss) && s.product < 1.8*promised {
			if s.product > 0 {
				q.secants = append(q.secants[max(0, len(q.secants)+1-secantsKept):], s)
			}
			copy(θ, next)
			copy(gradient, nextGradient)
			return
		}
	}
	q.stuck = q.secants == nil && q.lines == nil
	q.secants, q.lines = nil, nil
}

// measureNowAndThen starts afresh from the curvature of a log loss at steps 4, 8, 16 and so on.
func (q *QuasiNewton) measureNowAndThen(θ []float64) {
	q.steps++
	if q.steps < 4 || bits.OnesCount(uint(q.steps)) > 1 || !q.Parts.MaySeparate() || q.Parts.L1 > 0 {
		return
	}
	if lines := q.Parts.measureLines(θ, q.steps); lines != nil {
		q.lines, q.secants = lines, nil
	}
}

// direction multiplies the slope by the inverse of the curvature that the secants show.
func (q *QuasiNewton) direction(slope []float64, α float64) []float64 {
	direction, shares := slices.Clone(slope), make([]float64, len(q.secants))
	for i, s := range slices.Backward(q.secants) {
		shares[i] = simd.Dot(s.step, direction) / s.product
		floats.AddScaled(direction, -shares[i], s.change)
	}
	if q.lines != nil {
		direction, α = q.lines.divide(direction), 1
	}
	if len(q.secants) > 0 {
		last := q.secants[len(q.secants)-1]
		α = last.product / simd.Dot(last.change, q.lines.divide(last.change))
	}
	floats.Scale(α, direction)
	for i, s := range q.secants {
		floats.AddScaled(direction, shares[i]-simd.Dot(s.change, direction)/s.product, s.step)
	}
	return direction
}

// keepSigns stops a parameter of a lasso at 0, and lets it leave 0 only downhill.
func (q *QuasiNewton) keepSigns(next, θ, slope []float64) {
	for j := q.Parts.Spared(); q.Parts.L1 > 0 && j < len(θ); j++ {
		if next[j]*θ[j] < 0 || θ[j] == 0 && next[j]*slope[j] >= 0 {
			next[j] = 0
		}
	}
}
