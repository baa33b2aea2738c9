package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func normals(random *rand.Rand, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

func randomMatrix(random *rand.Rand, rows, columns int, transposed bool) Matrix {
	if transposed {
		return randomMatrix(random, columns, rows, false).T()
	}
	return Dense(normals(random, rows*columns), rows, columns)
}

func TestAddProductFollowsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 400 {
		m, n, depth := 1+random.IntN(11), 1+random.IntN(30), 1+random.IntN([]int{9, 400}[trial/4%2])
		a, b := randomMatrix(random, m, depth, trial&1 > 0), randomMatrix(random, depth, n, trial&2 > 0)
		start := normals(random, m*n+4) // the last four must not change
		want := slices.Clone(start)
		for entry := range m * n {
			for k := range depth {
				want[entry] += a.Part(entry/n, k, 1, 1).Values[0] * b.Part(k, entry%n, 1, 1).Values[0]
			}
		}
		got := slices.Clone(start)
		AddProduct(Dense(got, m, n), a, b)
		if !floats.EqualApprox(got, want, 1e-12) {
			t.Fatalf("trial %d, %d × %d × %d: got %v, want %v", trial, m, depth, n, got, want)
		}
	}
}

func TestLoopsOverElementsFollowTheirFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 1; n < 14; n++ {
		x, y, z := normals(random, n), normals(random, n), normals(random, n)
		standard, kept, powers := make([]float64, 2*n), slices.Clone(x), make([]float64, n)
		θ, m, v := slices.Clone(x), slices.Clone(y), slices.Repeat([]float64{2}, n)
		for j := range powers {
			powers[j] = -20 * math.Abs(x[j])
		}
		Standardise(Dense(standard, 2, n), slices.Concat(y, []float64{9}, x, []float64{9}), n+1, []int32{0, 1}, y, z)
		KeepWherePositive(kept, y)
		Exp(powers)
		Adam(θ, m, v, z, 0.9, 0.8, 0.1, 0.01)
		for j := range n {
			wantM, wantV := 0.9*y[j]+0.1*z[j], 1.6+0.2*z[j]*z[j]
			got := []float64{standard[j], standard[n+j], kept[j], math.Log(powers[j]), m[j], v[j], θ[j]}
			want := []float64{
				0, (x[j] - y[j]) * z[j], x[j] * max(0, math.Copysign(1, y[j])), -20 * math.Abs(x[j]),
				wantM, wantV, x[j] - 0.1*wantM/(math.Sqrt(wantV)+0.01),
			}
			if !floats.EqualApprox(got, want, 1e-14) {
				t.Fatalf("element %d of %d: got %v, want %v", j, n, got, want)
			}
		}
	}
}

// BenchmarkAddProduct times the three products of a layer, given its samples, inputs and units.
func BenchmarkAddProduct(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, size := range [][3]int{{100, 64, 32}, {100, 784, 128}, {128, 64, 10}} {
		x, w := randomMatrix(random, size[0], size[1], false), randomMatrix(random, size[2], size[1], false)
		z := randomMatrix(random, size[0], size[2], false)
		for i, p := range [][3]Matrix{{z, x, w.T()}, {w, z.T(), x}, {x, z, w}} {
			b.Run(fmt.Sprint(size, []string{"forward", "weights", "backward"}[i]), func(b *testing.B) {
				c := randomMatrix(random, p[0].Rows, p[0].Columns, false)
				for b.Loop() {
					AddProduct(c, p[1], p[2])
				}
				b.ReportMetric(float64(2*size[0]*size[1]*size[2]*b.N)/float64(b.Elapsed()), "GFLOP/s")
			})
		}
	}
}
