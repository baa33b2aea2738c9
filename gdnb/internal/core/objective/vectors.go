package objective

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Finite reports whether every value is a number, and none is infinite.
func Finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) })
}

// Moved returns θ + distance·direction.
func Moved(θ []float64, distance float64, direction []float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(θ)), θ, distance, direction)
}

func difference(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }

// GradientAt returns the route's gradient in a new slice.
func GradientAt(route rows.Route, θ []float64) []float64 {
	gradient := make([]float64, len(θ))
	route.Gradient(gradient, θ)
	return gradient
}

// unit returns the direction of parameter j, of n.
func unit(j, n int) []float64 {
	direction := make([]float64, n)
	direction[j] = 1
	return direction
}
