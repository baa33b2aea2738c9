// Package simd holds the inner loops of least squares, the log loss and networks, in AVX2 where
// the processor has it and in Go elsewhere or under the build tag purego.
package simd

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg simd

// Stride rounds a row's width up to whole vectors.
func Stride(width int) int { return (width + 3) &^ 3 }

// Dot returns Σ a[j]·b[j] over the length of a.
func Dot(a, b []float64) (sum float64) {
	if len(a) >= 8 {
		return longDot(a, b)
	}
	for j, x := range a {
		sum += x * b[j]
	}
	return sum
}

func longDot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	if hasAVX2 {
		return dotAVX2(a, b)
	}
	var odd float64
	for ; len(a) >= 2 && len(b) >= 2; a, b = a[2:], b[2:] {
		sum += a[0] * b[0]
		odd += a[1] * b[1]
	}
	if len(a) > 0 {
		sum += a[0] * b[0]
	}
	return sum + odd
}

// AddGradients adds factor·(θ·x − y)·x to sum for each of the rows in turn, where a
// row of values is x without its leading 1, and then y. If sum is θ itself, that is
// stochastic descent. Row numbers are trusted, and those in the spare capacity of
// rows are fetched ahead.
func AddGradients(sum, θ, values []float64, rows []int32, factor float64) {
	if hasAVX2 {
		addGradientsAVX2(sum[:len(θ)], θ, values, rows, factor)
		return
	}
	n := len(θ) - 1
	slopeSums := sum[1:][:n]
	for _, i := range rows {
		row := values[int(i)*(n+1):][:n+1]
		weight := factor * (θ[0] - row[n] + longDot(θ[1:], row))
		sum[0] += weight
		for j, x := range row[:n] {
			slopeSums[j] += weight * x
		}
	}
}
