package check

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

const correct = student("")

type (
	hypothesisFunc      = func(x, θ []float64) float64
	lossFunc            = func(X [][]float64, y, θ []float64) float64
	gradientFunc        = func(X [][]float64, y, θ []float64) []float64
	stepFunc            = func(X [][]float64, y, θ []float64, α float64) []float64
	loopFunc            = func(X [][]float64, y, θ []float64, α float64, n int) []float64
	zscoreFunc          = func(X [][]float64) [][]float64
	sigmoidFunc         = func(z float64) float64
	penaltyFunc         = func(θ []float64, λ float64) float64
	penaltyGradientFunc = func(θ []float64, λ float64) []float64
)

func dense(X [][]float64) *mat.Dense { return mat.NewDense(len(X), len(X[0]), slices.Concat(X...)) }

func residuals(X [][]float64, y, θ []float64) *mat.VecDense {
	var r mat.VecDense
	r.MulVec(dense(X), mat.NewVecDense(len(θ), θ))
	r.SubVec(&r, mat.NewVecDense(len(y), y))
	return &r
}

func matrixGradient(X [][]float64, y, θ []float64) []float64 {
	var g mat.VecDense
	g.MulVec(dense(X).T(), residuals(X, y, θ))
	g.ScaleVec(1/float64(len(y)), &g)
	return g.RawVector().Data
}

func matrixStep(X [][]float64, y, θ []float64, α float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(θ)), θ, -α, matrixGradient(X, y, θ))
}

func numericGradient(X [][]float64, y, θ []float64) []float64 {
	return fd.Gradient(nil, func(θ []float64) float64 { return correct.loss(X, y, θ) }, θ, &fd.Settings{Formula: fd.Central})
}

func rowByRowStep(X [][]float64, y, θ []float64, α float64) []float64 {
	next := slices.Clone(θ)
	for i, x := range slices.Backward(X) {
		floats.AddScaled(next, α*(y[i]-floats.Dot(x, θ))/float64(len(y)), x)
	}
	return next
}

func recursiveDescent(X [][]float64, y, θ []float64, α float64, steps int) []float64 {
	if steps == 0 {
		return θ
	}
	return recursiveDescent(X, y, rowByRowStep(X, y, θ, α), α, steps-1)
}

func recursiveEpoch(X [][]float64, y, θ []float64, α float64, size int) []float64 {
	if len(X) <= size {
		return rowByRowStep(X, y, θ, α)
	}
	return recursiveEpoch(X[size:], y[size:], rowByRowStep(X[:size], y[:size], θ, α), α, size)
}

func byColumn(spread func(column []float64) (mean, deviation float64)) zscoreFunc {
	return func(X [][]float64) [][]float64 {
		Z := make([][]float64, len(X))
		for j := range X[0] {
			mean, deviation := spread(mat.Col(nil, j, dense(X)))
			for i := range X {
				Z[i] = append(Z[i], X[i][j]/deviation-mean/deviation)
			}
		}
		return Z
	}
}

func allPass[F any](t *testing.T, e interface{ judge(any) verdict }, answers ...F) {
	t.Helper()
	for i, answer := range answers {
		if v := e.judge(answer); !v.passed() {
			t.Errorf("correct answer %d failed:\n%s", i, v.text())
		}
	}
}

func TestDifferentlyWrittenCorrectAnswersPass(t *testing.T) {
	allPass(t, hypothesisCheck, correct.hypothesis, floats.Dot,
		func(x, θ []float64) float64 { return θ[0] + floats.Dot(θ[1:], x[1:]) },
		func(θ, x []float64) float64 { return correct.hypothesis(x, θ) })

	allPass(t, lossCheck, correct.loss,
		func(X [][]float64, y, θ []float64) float64 {
			return 0.5 * mat.Dot(residuals(X, y, θ), residuals(X, y, θ)) / float64(len(X))
		},
		func(X [][]float64, y, θ []float64) float64 {
			mean, variance := stat.PopMeanVariance(residuals(X, y, θ).RawVector().Data, nil)
			return (mean*mean + variance) / 2
		})

	var reused []float64
	allPass(t, gradientCheck, correct.gradient, matrixGradient, numericGradient,
		func(X [][]float64, y, θ []float64) []float64 {
			reused = append(reused[:0], matrixGradient(X, y, θ)...)
			return reused
		})

	allPass(t, stepCheck, correct.step, matrixStep, rowByRowStep)

	allPass(t, descentCheck, correct.descend, recursiveDescent,
		func(X [][]float64, y, start []float64, α float64, steps int) []float64 {
			θ := append([]float64{}, start...)
			for ; steps > 0; steps-- {
				floats.AddScaled(θ, -α, numericGradient(X, y, θ))
			}
			return θ
		})

	allPass(t, epochCheck, correct.epoch, recursiveEpoch,
		func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			for batch := range slices.Chunk(X, size) {
				θ, y = matrixStep(batch, y[:len(batch)], θ, α), y[len(batch):]
			}
			return θ
		})

	allPass(t, zscoreCheck, correct.zscore,
		byColumn(func(column []float64) (float64, float64) { return stat.PopMeanStdDev(column, nil) }),
		byColumn(func(column []float64) (float64, float64) {
			mean := stat.Mean(column, nil)
			return mean, math.Sqrt(floats.Dot(column, column)/float64(len(column)) - mean*mean)
		}))
}

// meanLogLoss takes the loss of a row from z = θ·x and its label.
func meanLogLoss(of func(z, y float64) float64) lossFunc {
	return func(X [][]float64, y, θ []float64) (mean float64) {
		for i, x := range X {
			mean += (of(floats.Dot(x, θ), y[i]) - mean) / float64(i+1)
		}
		return mean
	}
}

func TestCorrectLogisticAndRidgeAnswersPass(t *testing.T) {
	byTanh := func(z float64) float64 { return (1 + math.Tanh(z/2)) / 2 }
	allPass(t, sigmoidCheck, correct.sigmoid, byTanh, func(z float64) float64 { return 1 / (1 + math.Pow(math.E, -z)) })

	stable := meanLogLoss(func(z, y float64) float64 { return floats.LogSumExp([]float64{0, z}) - y*z })
	allPass(t, logLossCheck, correct.logLoss, stable,
		meanLogLoss(func(z, y float64) float64 { return -math.Log(1 - math.Abs(y-min(max(byTanh(z), 1e-7), 1-1e-7))) }),
		meanLogLoss(func(z, y float64) float64 { return -y*math.Log(byTanh(z)+1e-7) - (1-y)*math.Log(1-byTanh(z)+1e-7) }))
	for caution, answer := range map[bool]lossFunc{true: correct.logLoss, false: stable} {
		if v := logLossCheck.judge(answer); strings.Contains(v.text(), "log(0)") != caution {
			t.Errorf("a caution is due: %v, but got:\n%s", caution, v.text())
		}
	}

	central := &fd.Settings{Formula: fd.Central}
	allPass(t, logLossGradientCheck, correct.logLossGradient, func(X [][]float64, y, θ []float64) []float64 {
		return fd.Gradient(nil, func(θ []float64) float64 { return stable(X, y, θ) }, θ, central)
	})

	byNorm := func(θ []float64, λ float64) float64 { return λ * math.Pow(floats.Norm(θ[1:], 2), 2) / 2 }
	allPass(t, penaltyCheck, correct.penalty, byNorm,
		func(θ []float64, λ float64) float64 { return λ / 2 * (floats.Dot(θ, θ) - θ[0]*θ[0]) })
	allPass(t, penaltyGradientCheck, correct.penaltyGradient, func(θ []float64, λ float64) []float64 {
		return fd.Gradient(nil, func(θ []float64) float64 { return byNorm(θ, λ) }, θ, central)
	})
}
