package check

import "gonum.org/v1/gonum/floats"

func each[T, U any](list []T, f func(T) U) []U {
	results := make([]U, len(list))
	for k, x := range list {
		results[k] = f(x)
	}
	return results
}

func times(factor float64, v []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(v)), factor, v)
}

func total(v []float64) float64 { return floats.Sum(v) }

// dot stops at the end of a.
func dot(a, b []float64) float64 { return floats.Dot(a, b[:len(a)]) }

func average(v []float64) float64 { return total(v) / count(v) }

func transposed(X [][]float64) [][]float64 {
	T := make([][]float64, len(X[0]))
	for _, row := range X {
		for j, x := range row {
			T[j] = append(T[j], x)
		}
	}
	return T
}

func count[T any](rows []T) float64 { return float64(len(rows)) }

func square(x float64) float64 { return x * x }

func reciprocal(x float64) float64 { return 1 / x }
