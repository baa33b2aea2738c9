package network

import (
	"iter"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// blockRows is how many samples go through the layers together.
const blockRows = 128

var ones = slices.Repeat([]float64{1}, blockRows)

// A block holds some samples at every layer. Each matrix has a row for each sample.
type block struct {
	a       []simd.Matrix // a[0] is the features, and a[l+1] is what layer l gives
	δ       []simd.Matrix // δ[l] is the slope of the loss along each sum of layer l
	targets []float64
}

func newBlock(w Widths) *block {
	b := &block{targets: make([]float64, blockRows)}
	for l, width := range w {
		b.a = append(b.a, simd.Dense(make([]float64, blockRows*width), blockRows, width))
		if l > 0 {
			b.δ = append(b.δ, simd.Dense(make([]float64, blockRows*width), blockRows, width))
		}
	}
	return b
}

// forwardEach loads a range of rows into the block, some at a time, and yields what forward makes of them.
func (b *block) forwardEach(layers []Layer, samples *scaledRows, from, to int) iter.Seq[simd.Matrix] {
	return func(yield func(simd.Matrix) bool) {
		for first := from; first < to; first += blockRows {
			b.targets = b.targets[:min(blockRows, to-first)]
			for _, matrices := range [][]simd.Matrix{b.a, b.δ} {
				for l, m := range matrices {
					matrices[l] = simd.Dense(m.Values, len(b.targets), m.Columns)
				}
			}
			samples.Load(b.a[0], first, samples.centre, samples.factor)
			for i := range b.targets {
				b.targets[i] = samples.At(first+i, samples.N)
			}
			if !yield(b.forward(layers)) {
				return
			}
		}
	}
}

// forward takes the features through the layers, and returns the last one's sums:
//
//	z = b + a·Wᵀ,  the next a = max(0, z)
func (b *block) forward(layers []Layer) (z simd.Matrix) {
	for l, layer := range layers {
		z = b.a[l+1]
		for i := range z.Rows {
			copy(z.Row(i), layer.Biases)
		}
		simd.AddProduct(z, b.a[l], layer.Weights.T())
		if l < len(layers)-1 {
			simd.KeepWherePositive(z.Values, z.Values)
		}
	}
	return z
}

// backward starts from the last layer's δ, and adds each layer's slopes to the gradient:
//
//	∂J/∂b = Σ δ,  ∂J/∂W = δᵀ·a,  the δ before = δ·W where a > 0, and 0 elsewhere
func (b *block) backward(layers, gradient []Layer) {
	for l, layer := range slices.Backward(layers) {
		δ, a := b.δ[l], b.a[l]
		simd.AddProduct(simd.Dense(gradient[l].Biases, 1, δ.Columns), simd.Dense(ones, 1, δ.Rows), δ)
		simd.AddProduct(gradient[l].Weights, δ.T(), a)
		if l > 0 {
			before := b.δ[l-1]
			clear(before.Values)
			simd.AddProduct(before, δ, layer.Weights)
			simd.KeepWherePositive(before.Values, a.Values)
		}
	}
}
