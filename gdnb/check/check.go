// Package check tests a student's function and names the mistake in it.
//
// A check runs the function on several seeded data sets and compares the results to six digits,
// so any correct way of writing it passes. On failure it shows a small input with the expected and
// the actual result. It names a known mistake, or two, only if that gives the function's result on
// every data set. Otherwise it tries the function on more inputs, and shows the right steps.
// Each check displays its verdict and reports whether the function passed.
//
// Each row of X is one sample and begins with x0 = 1, so it is as long as θ; only [ZScore] gets
// rows without the 1. No function may change its arguments. [Exercise] makes a new check.
package check

import (
	"math"
	"math/rand/v2"
)

// A problem is one data set with the settings that the checks run on it.
type problem struct {
	X           [][]float64
	y, θ        []float64
	α           float64
	size, steps int
}

// inputs turns each problem into one list of arguments. The first, which may be given, is small enough
// to work by hand. The others vary every count, and none is square, so that swapped indexes show.
func inputs(arguments func(problem) []any, first ...any) [][]any {
	if first == nil {
		first = arguments(problem{
			X: [][]float64{{1, 1}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6}},
			y: []float64{2, 3, 5, 4, 7, 12}, θ: []float64{1, 2}, α: 0.1, size: 4, steps: 2,
		})
	}
	all := [][]any{first}
	random := rand.New(rand.NewPCG(1, 2))
	tenths := func(n int) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = math.Copysign(float64(2+random.IntN(28))/10, random.Float64()-0.4)
		}
		return v
	}
	shapes := []struct{ m, n, size, steps int }{{5, 3, 2, 1}, {3, 5, 5, 3}, {8, 4, 4, 7}, {7, 2, 1, 12}, {13, 3, 5, 20}}
	for _, shape := range shapes {
		p := problem{y: tenths(shape.m), θ: tenths(shape.n), size: shape.size, steps: shape.steps}
		p.α = float64(2+random.IntN(7)) / 100
		for range shape.m {
			p.X = append(p.X, append([]float64{1}, tenths(shape.n-1)...))
		}
		all = append(all, arguments(p))
	}
	return all
}
