package objective

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// ConvergedWithin is the relative error allowed in every coefficient.
const ConvergedWithin = 1e-4

// A Bowl is the shape of a loss around its optimum. Along each of its axes, descent
// multiplies the distance to the optimum by a fixed factor at every step, whatever
// happens along the others. Every forecast follows from that: exactly for a quadratic
// loss, and near the optimum for any other.
type Bowl struct {
	Shape
	Scaling rows.Scaling // from θ to original units
	// Yardsticks is what an error in each coefficient is measured against.
	Yardsticks []float64
}

// ModelBowl is the bowl of the intercepts and coefficients of one or more lines.
func ModelBowl(shape Shape, columns *leastsq.Objective) *Bowl {
	// size is a column's deviation or, if it is constant, something else above 0.
	size := func(j int) float64 {
		mean, deviation := columns.Spread(j)
		return cmp.Or(deviation, max(1, math.Abs(mean)))
	}
	b := &Bowl{Shape: shape, Scaling: columns.Scaling, Yardsticks: columns.Original(shape.Optimum)}
	// A coefficient near 0 has no digits to get right, so each is given at least the
	// size at which it would explain a thousandth of the target's deviation.
	lines := len(shape.Optimum) / (columns.N + 1)
	negligible, interceptTerms := 1e-3*size(columns.N), 0.0
	if lines > 1 { // the scores of a softmax have no unit
		negligible = 1e-3
	}
	for k, slope := range b.Yardsticks[lines:] {
		mean, _ := columns.Spread(k % columns.N)
		interceptTerms += math.Abs(slope * mean)
		b.Yardsticks[lines+k] = max(math.Abs(slope), negligible/size(k%columns.N))
	}
	for k, intercept := range b.Yardsticks[:lines] {
		b.Yardsticks[k] = max(math.Abs(intercept), negligible, 1e-8*interceptTerms)
	}
	return b
}

// OwnBowl is the bowl of a user's parameters. One near 0 is measured against a hundredth
// of the largest that the run began or ended with.
func OwnBowl(shape Shape, start []float64) *Bowl {
	b := &Bowl{Shape: shape}
	negligible := cmp.Or(floats.Norm(slices.Concat(start, shape.Optimum), math.Inf(1)), 1) / 100
	for _, x := range shape.Optimum {
		b.Yardsticks = append(b.Yardsticks, max(math.Abs(x), negligible))
	}
	return b
}

// Reached reports whether θ is at the optimum of a model's shape.
func (p Parts) Reached(shape Shape, θ []float64) bool {
	if shape.Fault != Sound {
		return false
	}
	bowl := ModelBowl(shape, p.Columns())
	return bowl.Converged(bowl.Distances(θ))
}

// Distances returns how far θ is from the optimum along each axis. With collinear
// features many θ are optimal, and this is the way to the nearest.
func (b *Bowl) Distances(θ []float64) []float64 {
	away := difference(θ, b.Optimum)
	distances := make([]float64, len(b.Axes))
	for i, axis := range b.Axes {
		distances[i] = floats.Dot(axis.Vector, away)
	}
	return distances
}

// Worst returns the coefficient that is furthest off for its yardstick, and its error in original units.
func (b *Bowl) Worst(distances []float64) (worst int, off float64) {
	away := make([]float64, len(b.Optimum))
	for i, axis := range b.Axes {
		floats.AddScaled(away, distances[i], axis.Vector)
	}
	away = b.Scaling.Original(away)
	for j := range away {
		if !(math.Abs(away[j])/b.Yardsticks[j] <= math.Abs(away[worst])/b.Yardsticks[worst]) {
			worst = j
		}
	}
	return worst, away[worst]
}

// Converged reports whether every coefficient is near enough.
func (b *Bowl) Converged(distances []float64) bool {
	worst, off := b.Worst(distances)
	return math.Abs(off)/b.Yardsticks[worst] <= ConvergedWithin
}

// Excess returns how far the loss is above its least.
func (b *Bowl) Excess(distances []float64) (sum float64) {
	for i, axis := range b.Axes {
		sum += axis.Value * distances[i] * distances[i] / 2
	}
	return sum
}

// After returns the distances that many steps later.
func (b *Bowl) After(distances []float64, steps, α, β float64) []float64 {
	later := make([]float64, len(distances))
	for i, axis := range b.Axes {
		later[i] = distances[i] * math.Exp(steps*LogShrink(α*axis.Value, β))
	}
	return later
}

// LogShrink is the logarithm of what a step multiplies the distance by, along an axis
// of curvature λ: |1 − αλ| without momentum, and with it the larger root of
// r² − (1 + β − αλ)r + β. It stays accurate when αλ is too small to change 1.
func LogShrink(αλ, β float64) float64 {
	sum := 1 - β + αλ
	discriminant := sum*sum - 4*αλ
	switch {
	case discriminant < 0:
		return math.Log(β) / 2
	case αλ < 1+β:
		return math.Log1p(-min(1, 2*αλ/(sum+math.Sqrt(discriminant))))
	default:
		return math.Log(max(0, (sum+math.Sqrt(discriminant))/2-1))
	}
}
