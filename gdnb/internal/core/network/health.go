package network

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Health is the evidence about one layer's units.
type Health struct {
	Units int
	Alike int     // how many have the same bias and weights as the unit before them
	Dead  []int   // those that give 0 for every sample
	Slope float64 // the root mean square, over the samples, of the length of δ
}

// Health examines each layer at θ, on up to 2,000 rows that are evenly apart.
func (o *Objective) Health(θ []float64) []Health {
	const mostRows = 2000
	chosen := make([]int32, min(o.M, mostRows))
	for i := range chosen {
		chosen[i] = int32(i * o.M / len(chosen))
	}
	sample := newScaledRows(o.Subset(chosen))
	b, layers := newBlock(o.Widths), o.Widths.Layers(θ)
	gradient, totals := o.Widths.Layers(make([]float64, len(θ))), o.Widths.Layers(make([]float64, len(θ)))
	health := make([]Health, len(layers))
	for z := range b.forwardEach(layers, &sample, 0, sample.M) {
		o.Head.Loss(b.δ[len(layers)-1], z, b.targets, 1/math.Sqrt(float64(sample.M)))
		b.backward(layers, gradient)
		for l := range layers {
			health[l].Slope = math.Hypot(health[l].Slope, floats.Norm(b.δ[l].Values, 2))
			for i := range b.targets {
				floats.Add(totals[l].Biases, b.a[l+1].Row(i))
			}
		}
	}
	for l, layer := range layers {
		health[l].Units = len(layer.Biases)
		for unit, total := range totals[l].Biases {
			if total == 0 {
				health[l].Dead = append(health[l].Dead, unit)
			}
			if unit > 0 && layer.alike(unit-1, unit) {
				health[l].Alike++
			}
		}
	}
	return health
}

func (l Layer) alike(a, b int) bool {
	first, second := l.Weights.Row(a), l.Weights.Row(b)
	apart := floats.Distance(first, second, 1) + math.Abs(l.Biases[a]-l.Biases[b])
	return apart <= 1e-6*floats.Norm(first, 1)
}
