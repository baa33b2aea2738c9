package network

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// farFromZero is z-scored, and its columns have units and offsets of their own.
func farFromZero(m, n int) (t rows.Table, θ []float64) {
	random := rand.New(rand.NewPCG(uint64(m), uint64(n)))
	var values []float64
	for range m {
		for j := range n {
			values = append(values, math.Pow10(j-3)*(1e9+random.NormFloat64()))
		}
		values = append(values, float64(random.IntN(2)))
	}
	for range n + 1 {
		θ = append(θ, random.NormFloat64())
	}
	t = rows.Hold(n, values)
	t.Mean, t.Deviation = t.Spread()
	return t, θ
}

func TestAgainstTheFormulas(t *testing.T) {
	for n := 1; n <= 8; n++ {
		table, θ := farFromZero(2*rows.ChunkRows+n, n)
		m, x := float64(table.M), slices.Repeat([]float64{1}, n+1)
		loss, gradient, hessian := 0.0, make([]float64, n+1), mat.NewSymDense(n+1, nil)
		for i := range table.M {
			features, y := table.Row(i)
			copy(x[1:], features)
			table.Apply(x[1:])
			h := 1 / (1 + math.Exp(-floats.Dot(θ, x)))
			loss -= (y*math.Log(h) + (1-y)*math.Log(1-h)) / m
			floats.AddScaled(gradient, (h-y)/m, x)
			hessian.SymRankOne(hessian, h*(1-h)/m, mat.NewVecDense(n+1, x))
		}

		o, got, onBatch := NewLogistic(table), make([]float64, n+1), make([]float64, n+1)
		route := o.Route(1)
		route.Gradient(got, θ)
		o.BatchGradient(onBatch, θ, rows.First(table.M))
		if !(math.Abs(route.Loss(θ)-loss) < 1e-11) || !floats.EqualApprox(got, gradient, 1e-13) || !floats.EqualApprox(onBatch, gradient, 1e-13) {
			t.Errorf("%d features: loss %v, want %v; gradients %v and %v, want %v", n, route.Loss(θ), loss, got, onBatch, gradient)
		}
		if !mat.EqualApprox(o.Hessian(θ), hessian, 1e-13) {
			t.Errorf("%d features: Hessian\n%v, want\n%v", n, mat.Formatted(o.Hessian(θ)), mat.Formatted(hessian))
		}
	}
}

func TestThreadsChangeNoResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	table, θ := farFromZero(20*rows.ChunkRows+3, 5)
	o, got, want := NewLogistic(table), make([]float64, len(θ)), make([]float64, len(θ))
	loss, hessian := o.pass(want, θ), o.Hessian(θ)
	for _, threads := range []int{2, 7} {
		runtime.GOMAXPROCS(threads)
		if o.pass(got, θ) != loss || !slices.Equal(got, want) || !mat.Equal(o.Hessian(θ), hessian) {
			t.Errorf("%d threads: %v, want %v", threads, got, want)
		}
	}
}
