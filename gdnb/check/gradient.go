package check

import "math"

// Gradient checks ∂J/∂θ[j] = 1/m Σ (h(X[i]) − y[i])·X[i][j], one entry for each j.
func Gradient(gradient func(X [][]float64, y, θ []float64) []float64) bool {
	return gradientExercise().Check(gradient)
}

type gradientFunc = func(X [][]float64, y, θ []float64) []float64

func gradientExercise() Exercise[gradientFunc] {
	mistakes := wrongGradients()
	mistakes["appended after make: The right numbers follow a run of zeros. make has filled the slice already, and append adds to its end."] = func(X [][]float64, y, θ []float64) []float64 {
		return append(make([]float64, len(θ)), rightGradient(X, y, θ)...)
	}
	return Exercise[gradientFunc]{
		Name:     "gradient(X, y, θ)",
		Inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ} }),
		Solution: rightGradient,
		Mistakes: mistakes,
	}
}

func rightGradient(X [][]float64, y, θ []float64) []float64 { return gradientWith(dot, X, y, θ) }

func gradientWith(h hypothesisFunc, X [][]float64, y, θ []float64) []float64 {
	g := make([]float64, len(θ))
	for i, x := range X {
		for j := range g {
			g[j] += (h(x, θ) - y[i]) * x[j] / count(X)
		}
	}
	return g
}

const flippedSign = "flipped sign: Every entry has the wrong sign. A residual is the prediction minus y, not y minus the prediction."

func wrongGradients() map[string]gradientFunc {
	scaled := func(factor func(m, n float64) float64) gradientFunc {
		return func(X [][]float64, y, θ []float64) []float64 {
			return times(factor(count(X), count(θ)), rightGradient(X, y, θ))
		}
	}
	only := func(rows func(m int) (from, to int)) gradientFunc {
		return func(X [][]float64, y, θ []float64) []float64 {
			from, to := rows(len(X))
			return times(float64(to-from)/count(X), rightGradient(X[from:to], y[from:to], θ))
		}
	}
	edited := func(edit func(g []float64, j int)) gradientFunc {
		return func(X [][]float64, y, θ []float64) []float64 {
			g := rightGradient(X, y, θ)
			for j := 1; j < len(g); j++ {
				edit(g, j)
			}
			return g
		}
	}
	gradients := map[string]gradientFunc{
		noMean:      scaled(func(m, _ float64) float64 { return m }),
		flippedSign: scaled(func(_, _ float64) float64 { return -1 }),
		"no ½: The gradient is twice too large. The 2 that comes down from the square cancels the ½ in J.": scaled(func(_, _ float64) float64 { return 2 }),
		"½ kept: The gradient is half its size. The ½ in J cancels the 2 that comes down from the square.": scaled(func(_, _ float64) float64 { return 0.5 }),
		oneRowFewer:     scaled(func(m, _ float64) float64 { return m / (m - 1) }),
		widthForRows:    scaled(func(m, n float64) float64 { return m / n }),
		integerDivision: scaled(func(m, _ float64) float64 { return math.Floor(1 / m) }),
		lastRowSkipped:  only(allButLast),
		firstRowSkipped: only(allButFirst),
		lastRowOnly:     only(justLast),
		firstRowOnly:    only(justFirst),
		"flipped sign and no 1/m: The gradient has the wrong sign, and it is a sum over the rows where it should be their mean.": scaled(func(m, _ float64) float64 { return -m }),
		"parentheses missing: Only y is multiplied by x_j, and the whole residual should be. Go multiplies before it subtracts.": func(X [][]float64, y, θ []float64) []float64 {
			g := make([]float64, len(θ))
			for i, x := range X {
				for j := range g {
					g[j] += (dot(x, θ) - y[i]*x[j]) / count(X)
				}
			}
			return g
		},
		dividedInLoop: func(X [][]float64, y, θ []float64) []float64 {
			g := make([]float64, len(θ))
			for i, x := range X {
				g = times(1/count(X), moved(g, y[i]-dot(x, θ), x))
			}
			return g
		},
		"residual not multiplied by x_j: Every entry of the gradient is the mean residual. By the chain rule, entry j also depends on feature j.": edited(func(g []float64, j int) { g[j] = g[0] }),
		"no gradient for the bias: Entry 0 of the gradient stays 0, so the intercept could never move. θ[0] is a parameter like the others.":      edited(func(g []float64, _ int) { g[0] = 0 }),
		"sum not reset: Each entry of the gradient also holds the entries before it. The sum must start again from 0 for each j.":                 edited(func(g []float64, j int) { g[j] += g[j-1] }),
	}
	for mistake, h := range wrongHypotheses() {
		gradients[mistake] = func(X [][]float64, y, θ []float64) []float64 { return gradientWith(h, X, y, θ) }
	}
	return gradients
}
