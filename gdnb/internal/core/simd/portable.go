//go:build !amd64 || purego

package simd

// Being constant, this removes every call of the functions below.
const hasAVX2 = false

var (
	dotAVX2          func(a, b []float64) float64
	standardiseAVX2  func(dst *float64, step int, values *float64, width int, rows []int32, centre, factor []float64)
	addGradientsAVX2 func(sum, θ, values []float64, rows []int32, factor float64)

	scoresAVX2      func(scores []float64, targets *float64, θ, centre, block []float64, n int)
	logLossAVX2     func(parts *float64, scores []float64, targets *float64)
	addWeightedAVX2 func(sums, weights, centre, block []float64, n int)

	addPanel4AVX2                 func(c, a, b *float64, mask *int64, rows, depth, cRow, aRow, aColumn, bRow int)
	addPanel8AVX2, addPanel12AVX2 = addPanel4AVX2, addPanel4AVX2

	transposeAVX2         func(to, from *float64, count, toRow, fromRow int)
	keepWherePositiveAVX2 func(values, signs []float64)
	expAVX2               func(values []float64)
	adamAVX2              func(θ, m, v, gradient []float64, factors *[6]float64)
)
