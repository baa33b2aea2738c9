package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Small whole numbers add up exactly in any order, so every comparison can be exact.
func wholeNumbers(random *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(random.IntN(19) - 9)
	}
	return values
}

func TestDotAtEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for width := 1; width <= 70; width++ {
		a, b, want := wholeNumbers(random, width), wholeNumbers(random, 3*width), 0.0
		for j := range width {
			want += a[j] * b[j]
		}
		if got := Dot(a, b); got != want {
			t.Fatalf("width %d: %v, want %v", width, got, want)
		}
	}
}

func TestAddSquareAtEveryStride(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	for stride := 4; stride <= 40; stride += 4 {
		for rows := 1; rows < 10; rows++ {
			block := wholeNumbers(random, rows*stride)
			sums := wholeNumbers(random, stride*stride)
			want := slices.Clone(sums)
			AddSquare(Dense(sums, stride, stride), Dense(block, rows, stride))
			for j := range stride {
				for k := j; k < stride; k++ {
					at := j*stride + k
					for i := range rows {
						want[at] += block[i*stride+j] * block[i*stride+k]
					}
					if sums[at] != want[at] {
						t.Fatalf("%d × %d: sum %d, %d is %v, want %v", rows, stride, j, k, sums[at], want[at])
					}
				}
			}
		}
	}
}

func TestAddGradientsAtEveryWidthAndCount(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	for n := 0; n <= 70; n++ {
		values, θ := wholeNumbers(random, 50*(n+1)), wholeNumbers(random, n+1)
		var order []int32
		for _, i := range random.Perm(50) {
			order = append(order, int32(i))
		}
		for count := range order {
			sum := wholeNumbers(random, n+2) // the last must stay as it is
			want := slices.Clone(sum)
			for _, i := range order[:count] {
				x := append([]float64{1}, values[int(i)*(n+1):][:n+1]...)
				residual := -x[n+1]
				for j := range θ {
					residual += θ[j] * x[j]
				}
				for j := range θ {
					want[j] += 0.5 * residual * x[j]
				}
			}
			if AddGradients(sum, θ, values, order[:count], 0.5); !slices.Equal(sum, want) {
				t.Fatalf("%d rows of %d: %v, want %v", count, n, sum, want)
			}
		}
	}
}
