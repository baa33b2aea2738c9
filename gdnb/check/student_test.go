package check

import (
	"math"
	"slices"
)

// A student writes every function the way a beginner would, with the one mistake that it is named
// after. It shares no code with the checks. Any other name gets everything right.
type student string

func (s student) hypothesis(x, θ []float64) float64 {
	h, from, to := 0.0, 0, len(θ)
	switch s {
	case "no bias term":
		from = 1
	case "bias counted twice":
		h = θ[0]
	case "last feature skipped":
		to--
	case "one feature only":
		return θ[0] + θ[1]*x[1]
	}
	for j := from; j < to; j++ {
		if s == "sum overwritten" {
			h = 0
		}
		h += θ[j] * x[j]
	}
	return h
}

func (s student) residual(x []float64, y float64, θ []float64) float64 {
	if s == "sum overwritten" {
		s = "" // it is the sum over the rows that has this mistake
	}
	return s.hypothesis(x, θ) - y
}

// sum adds term(i) over m rows.
func (s student) sum(m int, term func(i int) float64) (sum float64) {
	from, to := 0, m
	switch s {
	case "first row skipped":
		from = 1
	case "last row skipped":
		to = m - 1
	}
	for i := from; i < to; i++ {
		if s == "sum overwritten" {
			sum = term(i)
		} else {
			sum += term(i)
		}
		if s == "divided inside the loop" {
			sum /= float64(m)
		}
		if s == "first row only" {
			return sum
		}
	}
	return sum
}

func (s student) mean(sum float64, m, n int) float64 {
	switch s {
	case "no 1/m", "flipped sign and no 1/m", "divided inside the loop":
		return sum
	case "m − 1 for m":
		return sum / float64(m-1)
	case "n for m":
		return sum / float64(n)
	case "integer division":
		return float64(1/m) * sum
	}
	return sum / float64(m)
}

func (s student) loss(X [][]float64, y, θ []float64) float64 {
	m := len(y)
	if s == "divided inside the loop" {
		sum := 0.0
		for i := range m {
			sum += math.Pow(s.residual(X[i], y[i], θ), 2)
			sum /= 2 * float64(m)
		}
		return sum
	}
	sum := s.sum(m, func(i int) float64 {
		switch r := s.residual(X[i], y[i], θ); s {
		case "residual not squared", "sum squared":
			return r
		case "absolute value for square":
			return math.Abs(r)
		default:
			return r * r
		}
	})
	switch s {
	case "sum squared":
		sum *= sum
	case "no ½":
		return sum / float64(m)
	case "no 1/(2m)":
		return sum
	case "multiplied by m":
		return sum / 2 * float64(m)
	}
	return s.mean(sum, m, len(θ)) / 2
}

func (s student) gradient(X [][]float64, y, θ []float64) []float64 {
	g := make([]float64, len(θ))
	sum := 0.0
	for j := range θ {
		if s == "no gradient for the bias" && j == 0 {
			continue
		}
		if s != "sum not reset" {
			sum = 0
		}
		sum += s.sum(len(y), func(i int) float64 {
			switch r := s.residual(X[i], y[i], θ); s {
			case "flipped sign", "flipped sign and no 1/m":
				return -r * X[i][j]
			case "parentheses missing":
				return s.hypothesis(X[i], θ) - y[i]*X[i][j]
			case "no ½":
				return 2 * r * X[i][j]
			case "½ kept":
				return r * X[i][j] / 2
			case "residual not multiplied by x_j":
				return r
			default:
				return r * X[i][j]
			}
		})
		if mean := s.mean(sum, len(y), len(θ)); s == "appended after make" {
			g = append(g, mean)
		} else {
			g[j] = mean
		}
	}
	return g
}

func (s student) step(X [][]float64, y, θ []float64, α float64) []float64 {
	g, next := s.gradient(X, y, θ), slices.Clone(θ)
	for j := range θ {
		switch s {
		case "α left out":
			next[j] -= g[j]
		case "α applied twice":
			g[j] *= α
			next[j] -= α * g[j]
		case "parameters updated one after the other":
			next[j] -= α * s.gradient(X, y, next)[j]
		case "old θ dropped":
			next[j] = -α * g[j]
		default:
			next[j] -= α * g[j]
		}
	}
	switch s {
	case "θ unchanged":
		return θ
	case "caller's slice modified":
		copy(θ, next)
	}
	return next
}

func (s student) descend(X [][]float64, y, start []float64, α float64, steps int) []float64 {
	θ, first := start, s.gradient(X, y, start)
	switch s {
	case "one step too few":
		steps--
	case "one step too many":
		steps++
	case "start ignored":
		θ = make([]float64, len(start))
	}
	for range steps {
		switch s {
		case "one step only":
			θ = s.step(X, y, start, α)
		case "gradient computed once":
			θ = slices.Clone(θ)
			for j := range θ {
				θ[j] -= α * first[j]
			}
		default:
			θ = s.step(X, y, θ, α)
		}
	}
	return θ
}

func (s student) epoch(X [][]float64, y, start []float64, α float64, size int) []float64 {
	θ, m := start, len(y)
	switch s {
	case "size ignored":
		size = m
	case "one row at a time":
		size = 1
	}
	for i := 0; i < m; i += size {
		end, rate := min(i+size, m), α
		switch s {
		case "last partial batch dropped":
			if i+size > m {
				return θ
			}
		case "last partial batch wrongly averaged":
			rate *= float64(end-i) / float64(size)
		case "batch divided by m":
			rate *= float64(end-i) / float64(m)
		case "last batch runs past the end":
			end = i + size
		case "y not sliced":
			θ = s.step(X[i:end], y[:end-i], θ, α)
			continue
		case "batches overlap":
			for k := i; k < end; k++ {
				θ = s.step(X[k:min(k+size, m)], y[k:min(k+size, m)], θ, α)
			}
			continue
		case "θ not carried on":
			θ = start
		case "whole data for each batch":
			θ = s.step(X, y, θ, α)
			continue
		}
		θ = s.step(X[i:end], y[i:end], θ, rate)
	}
	return θ
}

func (s student) zscore(X [][]float64) [][]float64 {
	Z, T := make([][]float64, len(X)), make([][]float64, len(X[0]))
	for i := range X {
		for j, x := range X[i] {
			var peers []float64
			for k, row := range X {
				switch {
				case s == "one mean for the whole table", s == "rows scaled for columns" && k == i:
					peers = append(peers, row...)
				case s != "rows scaled for columns":
					peers = append(peers, row[j])
				}
			}
			z := s.score(x, peers)
			Z[i], T[j] = append(Z[i], z), append(T[j], z)
		}
	}
	if s == "result transposed" {
		return T
	}
	return Z
}

func (s student) score(x float64, peers []float64) float64 {
	m := len(peers)
	mean := s.sum(m, func(i int) float64 { return peers[i] }) / float64(m)
	if s == "integer division" {
		mean *= float64(m * (1 / m))
	}
	variance := s.mean(s.sum(m, func(i int) float64 { return (peers[i] - mean) * (peers[i] - mean) }), m, 0)
	switch deviation := math.Sqrt(variance); s {
	case "variance for deviation":
		return (x - mean) / variance
	case "mean not subtracted":
		return x / deviation
	case "not divided by the deviation":
		return x - mean
	case "flipped sign":
		return (mean - x) / deviation
	case "parentheses missing":
		return x - mean/deviation
	case "min-max scaling":
		return (x - slices.Min(peers)) / (slices.Max(peers) - slices.Min(peers))
	default:
		return (x - mean) / deviation
	}
}
