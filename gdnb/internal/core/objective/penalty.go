package objective

import (
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Penalised reports whether there is a ridge or a lasso.
func (p Parts) Penalised() bool { return p.L1 > 0 || p.L2 > 0 }

// Spared returns how many leading parameters the penalties leave alone: a model's biases, or
// the θ₀ of a user's loss on samples.
func (p Parts) Spared() int {
	switch {
	case p.Samples == nil:
		return 0
	case p.Family == nil:
		return 1
	}
	_, biases := p.Family.Parameters(p.Samples.N)
	return biases
}

// Route gives the whole loss, and the gradient of all of it but the lasso, which has corners.
func (p Parts) Route(evaluations int) rows.Route {
	smooth := p.Smooth.Route(evaluations)
	if !p.Penalised() {
		return smooth
	}
	return &penalised{smooth, p}
}

type penalised struct {
	smooth rows.Route
	parts  Parts
}

func (p *penalised) Loss(θ []float64) float64 {
	loss := p.smooth.Loss(θ)
	for _, x := range θ[p.parts.Spared():] {
		loss += p.parts.L2/2*x*x + p.parts.L1*math.Abs(x)
	}
	return loss
}

func (p *penalised) Gradient(dst, θ []float64) {
	p.smooth.Gradient(dst, θ)
	p.parts.AddRidgeSlope(dst, θ)
}

// AddRidgeSlope adds λθⱼ to a gradient.
func (p Parts) AddRidgeSlope(gradient, θ []float64) {
	for j := p.Spared(); j < len(θ); j++ {
		gradient[j] += p.L2 * θ[j]
	}
}

// Slope returns the gradient of the whole loss, given a Route of it.
func (p Parts) Slope(route rows.Route, θ []float64) []float64 {
	return p.withLasso(GradientAt(route, θ), θ)
}

// withLasso adds λ·sign(θⱼ) to a gradient. At θⱼ = 0 it adds whatever, between −λ
// and λ, leaves the least slope, so that the result is 0 exactly at the optimum.
func (p Parts) withLasso(gradient, θ []float64) []float64 {
	for j := p.Spared(); p.L1 > 0 && j < len(θ); j++ {
		if θ[j] == 0 {
			gradient[j] -= max(-p.L1, min(p.L1, gradient[j]))
		} else {
			gradient[j] += math.Copysign(p.L1, θ[j])
		}
	}
	return gradient
}

// movable lists the parameters that the lasso does not hold at 0, given the whole slope.
func (p Parts) movable(θ, slope []float64) (free []int) {
	for j := range θ {
		if p.L1 == 0 || j < p.Spared() || θ[j] != 0 || slope != nil && slope[j] != 0 {
			free = append(free, j)
		}
	}
	return free
}
