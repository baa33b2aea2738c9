package check

import "math"

// Loss checks J(θ) = 1/(2m) Σ (h(X[i]) − y[i])².
func Loss(loss func(X [][]float64, y, θ []float64) float64) bool {
	return lossExercise().Check(loss)
}

type lossFunc = func(X [][]float64, y, θ []float64) float64

func lossExercise() Exercise[lossFunc] {
	square := func(r float64) float64 { return r * r }
	halfMean := func(h hypothesisFunc, of func(residual float64) float64) lossFunc {
		return func(X [][]float64, y, θ []float64) (sum float64) {
			for i, x := range X {
				sum += of(h(x, θ) - y[i])
			}
			return sum / (2 * count(X))
		}
	}
	right := halfMean(dot, square)
	scaled := func(factor func(m, n float64) float64) lossFunc {
		return func(X [][]float64, y, θ []float64) float64 { return factor(count(X), count(θ)) * right(X, y, θ) }
	}
	only := func(rows func(m int) (from, to int)) lossFunc {
		return func(X [][]float64, y, θ []float64) float64 {
			from, to := rows(len(X))
			return right(X[from:to], y[from:to], θ) * float64(to-from) / count(X)
		}
	}
	e := Exercise[lossFunc]{
		Name:     "loss(X, y, θ)",
		Inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ} }),
		Solution: right,
		Mistakes: map[string]lossFunc{
			noMean: scaled(func(m, _ float64) float64 { return m }),
			"no ½: Twice too large. This is the mean squared error, and J is half of it.":                                     scaled(func(_, _ float64) float64 { return 2 }),
			"no 1/(2m): This is the plain sum of squares. J is half of their mean.":                                           scaled(func(m, _ float64) float64 { return 2 * m }),
			"multiplied by m: The sum is multiplied by m. Go reads a / 2 * m as (a / 2) * m: put the divisor in parentheses.": scaled(func(m, _ float64) float64 { return m * m }),
			oneRowFewer:     scaled(func(m, _ float64) float64 { return m / (m - 1) }),
			widthForRows:    scaled(func(m, n float64) float64 { return m / n }),
			integerDivision: scaled(func(_, _ float64) float64 { return 0 }),
			lastRowSkipped:  only(allButLast),
			firstRowSkipped: only(allButFirst),
			lastRowOnly:     only(justLast),
			firstRowOnly:    only(justFirst),
			dividedInLoop: func(X [][]float64, y, θ []float64) (sum float64) {
				for i, x := range X {
					sum = (sum + square(dot(x, θ)-y[i])) / (2 * count(X))
				}
				return sum
			},
			"residual not squared: The residuals are added as they are, so errors above and below the line cancel.": halfMean(dot, func(r float64) float64 { return r }),
			"absolute value for square: This adds up the sizes of the residuals. J uses their squares.":             halfMean(dot, math.Abs),
			"sum squared: The residuals are added first and the total is squared. Each needs its own square.": func(X [][]float64, y, θ []float64) float64 {
				return square(halfMean(dot, func(r float64) float64 { return r })(X, y, θ)) * 2 * count(X)
			},
		},
	}
	for mistake, h := range wrongHypotheses() {
		e.Mistakes[mistake] = halfMean(h, square)
	}
	return e
}

const noMean = "no 1/m: {m} times too large, and m is {m}: divide the sum by m."

func allButLast(m int) (from, to int)  { return 0, m - 1 }
func allButFirst(m int) (from, to int) { return 1, m }
func justFirst(int) (from, to int)     { return 0, 1 }
func justLast(m int) (from, to int)    { return m - 1, m }
