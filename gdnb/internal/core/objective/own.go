package objective

import (
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Own describes a loss of which nothing else is known. A nil gradient is measured.
func Own(loss func([]float64) float64, gradient func([]float64) []float64) Parts {
	return Parts{Smooth: OwnType{Function{loss, gradient}}, measured: gradient == nil}
}

// ByLossAlone returns a user's problem with its gradient measured, in place of the one that was given.
func (p Parts) ByLossAlone() Parts {
	p.Smooth, p.measured = OwnType{Function{loss: p.Smooth.Route(1).Loss}}, true
	return p
}

// Function is a user's loss and gradient.
type Function struct {
	loss     func([]float64) float64
	gradient func([]float64) []float64
}

func (f Function) Loss(θ []float64) float64 { return f.loss(θ) }

func (f Function) Gradient(θ []float64) []float64 {
	if f.gradient == nil {
		return measuredGradient(f.loss, θ)
	}
	return f.gradient(θ)
}

// OwnType is a Problem of which only its two methods are known.
type OwnType struct{ Problem }

func (o OwnType) Route(int) rows.Route      { return o }
func (o OwnType) Gradient(dst, θ []float64) { copy(dst, OneForEach(o.Problem.Gradient(θ), θ)) }

type (
	rowLoss     = func(x []float64, y float64, θ []float64) float64
	rowGradient = func(x []float64, y float64, θ []float64) []float64
)

// OwnPerRow describes the mean of a user's loss for one sample. A nil gradient is measured.
func OwnPerRow(set *dataset.Set, loss rowLoss, gradient rowGradient) Parts {
	mean := &PerRow{table: set.Table, loss: loss, gradient: gradient}
	return Parts{Smooth: mean, Samples: set, measured: gradient == nil}
}

// PerRow is the mean of a user's loss for one sample.
type PerRow struct {
	table    rows.Table
	loss     rowLoss
	gradient rowGradient
	matrix   lazy.Value[[][]float64]
}

func (p *PerRow) Route(int) rows.Route { return p }

func (p *PerRow) On(t rows.Table) rows.Route {
	return &PerRow{table: t, loss: p.loss, gradient: p.gradient}
}

func (p *PerRow) Loss(θ []float64) float64 {
	sum := 0.0
	for i, x := range p.matrix.Get(p.table.Matrix) {
		sum += p.loss(x, p.table.At(i, p.table.N), θ)
	}
	return sum / float64(p.table.M)
}

func (p *PerRow) Gradient(dst, θ []float64) { p.BatchGradient(dst, θ, rows.First(p.table.M)) }

func (p *PerRow) BatchGradient(dst, θ []float64, batch []int32) {
	clear(dst)
	X := p.matrix.Get(p.table.Matrix)
	for _, i := range batch {
		for j, slope := range p.slopes(X[i], p.table.At(int(i), p.table.N), θ) {
			dst[j] += slope / float64(len(batch))
		}
	}
}

func (p *PerRow) slopes(x []float64, y float64, θ []float64) []float64 {
	if p.gradient == nil {
		return measuredGradient(func(θ []float64) float64 { return p.loss(x, y, θ) }, θ)
	}
	return OneForEach(p.gradient(x, y, θ), θ)
}

// measuredGradient uses an h that balances curvature against rounding.
func measuredGradient(loss func([]float64) float64, θ []float64) []float64 {
	return differences(loss, θ, func(x float64) float64 { return 6e-6 * max(1, math.Abs(x)) })
}

// differences returns (J(θ + h) − J(θ − h)) / 2h along each parameter.
func differences(loss func([]float64) float64, θ []float64, stepAt func(x float64) float64) []float64 {
	gradient, moved := make([]float64, len(θ)), slices.Clone(θ)
	for j := range θ {
		h := stepAt(θ[j])
		moved[j] = θ[j] + h
		above := loss(moved)
		moved[j] = θ[j] - h
		below := loss(moved)
		moved[j] = θ[j]
		gradient[j] = (above - below) / (2 * h)
	}
	return gradient
}

// OneForEach passes on a gradient that a user's function returned.
func OneForEach(gradient, θ []float64) []float64 {
	if len(gradient) != len(θ) {
		panic(misuse.Errorf("the gradient has length %d but θ has length %d: return one slope for each parameter",
			len(gradient), len(θ)))
	}
	return gradient
}
