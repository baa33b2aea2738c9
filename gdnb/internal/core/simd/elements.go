package simd

import "math"

// inVectors returns how many of the values the AVX2 loops take.
func inVectors(values []float64) int {
	if !hasAVX2 {
		return 0
	}
	return len(values) &^ 3
}

// Standardise writes (x − centre)·factor into dst, for one or more of the rows of values, which
// have that width. It writes as many columns as centre has. Row numbers are trusted.
func Standardise(dst Matrix, values []float64, width int, rows []int32, centre, factor []float64) {
	if hasAVX2 {
		standardiseAVX2(&dst.Values[0], dst.RowStep, &values[0], width, rows, centre, factor)
		return
	}
	factor = factor[:len(centre)]
	for i, row := range rows {
		z, x := dst.Values[i*dst.RowStep:][:len(centre)], values[int(row)*width:][:len(centre)]
		for j, mean := range centre {
			z[j] = (x[j] - mean) * factor[j]
		}
	}
}

// KeepWherePositive sets each value to 0 where signs is 0 or less.
func KeepWherePositive(values, signs []float64) {
	done := inVectors(values)
	if done > 0 {
		keepWherePositiveAVX2(values, signs[:done])
	}
	for j := done; j < len(values); j++ {
		if signs[j] <= 0 {
			values[j] = 0
		}
	}
}

// Exp replaces each value x, which is 0 or less, by eˣ. Under e⁻⁷⁰⁰ that may be 0.
func Exp(values []float64) {
	done := inVectors(values)
	if done > 0 {
		expAVX2(values)
	}
	for j := done; j < len(values); j++ {
		values[j] = math.Exp(values[j])
	}
}

// Adam updates both averages, and subtracts α·m/(√v + ε) from θ.
func Adam(θ, m, v, gradient []float64, β1, β2, α, ε float64) {
	done := inVectors(θ)
	if done > 0 {
		adamAVX2(θ, m[:done], v[:done], gradient[:done], &[6]float64{β1, 1 - β1, β2, 1 - β2, α, ε})
	}
	for j := done; j < len(θ); j++ {
		m[j] = β1*m[j] + (1-β1)*gradient[j]
		v[j] = β2*v[j] + (1-β2)*gradient[j]*gradient[j]
		θ[j] -= α * m[j] / (math.Sqrt(v[j]) + ε)
	}
}
