// Package network is the arithmetic of layers of units. Softmax and logistic regression are the cases with
// no hidden layer. backpropagation.go has the forward and the backward pass.
package network

import (
	"math"
	"math/rand/v2"

	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Widths are the number of features, of the units in each hidden layer, and of the outputs.
type Widths []int

// A Layer is a view of θ: a bias and a row of weights for each unit.
type Layer struct {
	Biases  []float64
	Weights simd.Matrix
}

// Parameters returns the length of θ, and how many of its numbers are biases.
func (w Widths) Parameters() (all, biases int) {
	for l, units := range w[1:] {
		all += units * (w[l] + 1)
		biases += units
	}
	return all, biases
}

// Layers splits θ, which holds the biases of every layer and then their weights.
func (w Widths) Layers(θ []float64) []Layer {
	_, count := w.Parameters()
	biases, weights := θ[:count], θ[count:]
	layers := make([]Layer, len(w)-1)
	for l, units := range w[1:] {
		layers[l] = Layer{Biases: biases[:units], Weights: simd.Dense(weights, units, w[l])}
		biases, weights = biases[units:], weights[units*w[l]:]
	}
	return layers
}

// Start returns biases of 0, and normal weights of variance 2/inputs (He and others, 2015). A ReLU
// passes half of a signal, so each layer then keeps its size. The last layer has 1/inputs.
func (w Widths) Start(seed uint64) []float64 {
	count, _ := w.Parameters()
	θ, random := make([]float64, count), rand.New(rand.NewPCG(seed, 1))
	for l, layer := range w.Layers(θ) {
		variance := 2 / float64(w[l])
		if l == len(w)-2 {
			variance /= 2
		}
		for j := range layer.Weights.Values {
			layer.Weights.Values[j] = math.Sqrt(variance) * random.NormFloat64()
		}
	}
	return θ
}

// Outputs appends the last layer's sums for one sample to dst.
func (w Widths) Outputs(dst, θ, features []float64) []float64 {
	layers, inputs := w.Layers(θ), features
	for _, layer := range layers[:len(layers)-1] {
		inputs = layer.appendSums(make([]float64, 0, len(layer.Biases)), inputs)
		simd.KeepWherePositive(inputs, inputs)
	}
	return layers[len(layers)-1].appendSums(dst, inputs)
}

func (l Layer) appendSums(dst, inputs []float64) []float64 {
	for unit, bias := range l.Biases {
		dst = append(dst, bias+simd.Dot(l.Weights.Row(unit), inputs))
	}
	return dst
}
