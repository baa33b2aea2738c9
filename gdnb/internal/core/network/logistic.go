package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Logistic is the objective with no hidden layer and one output. One unit is too
// narrow for the matrix product, so it has loops of its own.
type Logistic struct {
	scaledRows
	scaled lazy.Value[[]float64] // a copy, which only batches need
}

// NewLogistic does no work yet.
func NewLogistic(t rows.Table) *Logistic { return &Logistic{scaledRows: newScaledRows(t)} }

// divide divides each feature's part of v by its deviation. That takes θ to what applies to
// rows that are only centred, and takes a gradient on those rows back.
func (l *Logistic) divide(v []float64) []float64 {
	if l.Deviation != nil {
		floats.Div(v[1:], l.Deviation)
	}
	return v
}

func (l *Logistic) pass(gradient, θ []float64) (loss float64) {
	values, width, onCentred := l.Values(), l.N+1, l.divide(slices.Clone(θ))
	sums := rows.Sum(l.M, width+1, func(sums []float64, from, to int) {
		sums[width] += simd.Logistic(sums[:width], onCentred, l.centre, values[from*width:to*width])
	})
	floats.Scale(1/float64(l.M), sums)
	copy(gradient, l.divide(sums[:width]))
	return sums[width]
}

// Route serves the loss and the gradient at one θ from one pass over the rows.
func (l *Logistic) Route(int) rows.Route { return &route{pass: l.pass, alwaysBoth: true} }

// On returns the same loss on other rows.
func (l *Logistic) On(t rows.Table) rows.Route { return NewLogistic(t).Route(0) }

// BatchGradient writes the gradient of the loss on the given rows into dst.
func (l *Logistic) BatchGradient(dst, θ []float64, batch []int32) {
	clear(dst)
	values, width := l.scaled.Get(func() []float64 { return l.ScaledValues() }), l.N+1
	for _, i := range batch {
		row := values[int(i)*width:][:width]
		residual := 1/(1+math.Exp(-θ[0]-simd.Dot(θ[1:], row))) - row[l.N]
		dst[0] += residual
		floats.AddScaled(dst[1:], residual, row[:l.N])
	}
	floats.Scale(1/float64(len(batch)), dst)
}

// Hessian returns the mean of σ(1 − σ)·xxᵀ.
func (l *Logistic) Hessian(θ []float64) *mat.SymDense {
	width, stride, onCentred := l.N+1, simd.Stride(l.N+1), l.divide(slices.Clone(θ))
	centred := scaledRows{l.Table, l.centre, slices.Repeat([]float64{1}, l.N)}
	sums := rows.Sum(l.M, stride*stride, func(sums []float64, from, to int) {
		centred.addSquares(simd.Dense(sums, stride, stride), from, to, blockRows/2, func(x []float64, _ int) float64 {
			return 0.5 / math.Cosh(simd.Dot(onCentred, x)/2) // √(σ(1 − σ))
		})
	})
	for j := range width {
		row := l.divide(sums[j*stride:][:width])
		if j > 0 {
			floats.Scale(l.factor[j-1], row)
		}
	}
	var hessian mat.SymDense
	hessian.ScaleSym(1/float64(l.M), mat.NewSymDense(stride, sums).SliceSym(0, width))
	return &hessian
}

// Separates reports whether moving θ this way takes some rows further onto their class's
// side and, to within rounding, none back. The loss then falls for ever.
func (l *Logistic) Separates(direction []float64) bool {
	least, most, ceiling := 0.0, 0.0, math.Inf(1)
	if l.Mean != nil { // no z-score is above √m, so one row that loses much settles it
		ceiling = floats.Norm(direction, 1) * math.Sqrt(float64(l.M))
	}
	direction, centred := l.divide(slices.Clone(direction)), make([]float64, l.N)
	for i := 0; i < l.M && least >= -1e-9*ceiling; i++ {
		row := l.Whole(i)
		floats.SubTo(centred, row[:l.N], l.centre)
		gain := (2*row[l.N] - 1) * (direction[0] + simd.Dot(direction[1:], centred))
		least, most = min(least, gain), max(most, gain)
	}
	return most > 0 && least >= -1e-9*most
}
