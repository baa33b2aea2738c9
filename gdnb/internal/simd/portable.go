//go:build !amd64 || purego

package simd

// Being constant, this removes every call of the functions below.
const hasAVX2 = false

var (
	dotAVX2          func(a, b []float64) float64
	shiftAVX2        func(block []float64, stride int, rows, shift []float64)
	addTileAVX2      func(sums *float64, sumsStride int, a, b *float64, rows, stride int)
	addGradientsAVX2 func(sum, θ, values []float64, rows []int32, factor float64)
)
