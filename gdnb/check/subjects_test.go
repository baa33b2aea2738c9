package check

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A subject is an exercise, and the same one with more inputs, which neither the check nor the probes have seen.
type subject struct {
	*trials
	thorough *trials
}

// A draw holds random arguments of every kind, whose sizes fit one another.
type draw struct {
	problem
	labels, other []float64
	x             [4]float64 // of either sign
	share         float64    // between 0 and 1
}

// An exercise is a ready-made one, or a teacher's.
type exercise interface{ withInputs(more [][]any) *trials }

func (r readyMade) withInputs(more [][]any) *trials {
	r.inputs = slices.Concat(r.inputs, more)
	return r.prepare()
}

func (e Exercise[F]) withInputs(more [][]any) *trials {
	e.Inputs = slices.Concat(e.Inputs, more)
	return e.prepare()
}

func subjectOf(e exercise, arguments func(d draw) []any) subject {
	var unseen [][]any
	random := rand.New(rand.NewPCG(5, 6))
	numbers := func(n int) (v []float64) {
		for range n {
			v = append(v, 3*random.Float64()-1.5)
		}
		return v
	}
	for range 24 {
		m, n := 3+random.IntN(7), 2+random.IntN(4)
		d := draw{problem{y: numbers(m), θ: numbers(n), α: 0.01 + random.Float64()/10, size: 1 + random.IntN(m), steps: 1 + random.IntN(6)},
			nil, numbers(m), [4]float64(numbers(4)), 0.05 + 0.9*random.Float64()}
		for range m {
			d.X, d.labels = append(d.X, append([]float64{1}, numbers(n-1)...)), append(d.labels, float64(random.IntN(2)))
		}
		unseen = append(unseen, arguments(d))
	}
	return subject{e.withInputs(nil), e.withInputs(unseen)}
}

// own is a teacher's exercise: a solution, and no known mistakes.
func own[F any](name string, solution F, inputs ...[]any) Exercise[F] {
	return Exercise[F]{Name: name, Solution: solution, Inputs: inputs}
}

func list(numbers ...float64) []float64 { return numbers }

// subjects holds the ready-made checks, and exercises like those of the notebooks.
func subjects() map[string]subject {
	rows := func(d draw) []any { return []any{d.X, d.y, d.θ} }
	labelled := func(d draw) []any { return []any{d.X, d.labels, d.θ} }
	penalised := func(d draw) []any { return []any{d.θ, 3 * d.share} }
	scored := func(d draw) []any { return []any{d.y, d.other} }
	scores := [][]any{{list(1, 2, 6), list(2, 2, 4)}, {list(10, 20, 30, 50), list(12, 17, 30, 44)}, {list(3, -1), list(0, 2.5)}, {list(5, 7, -9, 4, 1), list(5.5, 6, -7, 3, 4)}}
	return map[string]subject{
		"hypothesis":      subjectOf(hypothesisCheck, func(d draw) []any { return []any{d.X[0], d.θ} }),
		"loss":            subjectOf(lossCheck, rows),
		"gradient":        subjectOf(gradientCheck, rows),
		"step":            subjectOf(stepCheck, func(d draw) []any { return append(rows(d), d.α) }),
		"descend":         subjectOf(descentCheck, func(d draw) []any { return append(rows(d), d.α, d.steps) }),
		"epoch":           subjectOf(epochCheck, func(d draw) []any { return append(rows(d), d.α, d.size) }),
		"zscore":          subjectOf(zscoreCheck, func(d draw) []any { return []any{transposed(append(transposed(d.X)[1:], d.y))} }),
		"sigmoid":         subjectOf(sigmoidCheck, func(d draw) []any { return []any{4 * d.x[0]} }),
		"logLoss":         subjectOf(logLossCheck, labelled),
		"logLossGradient": subjectOf(logLossGradientCheck, labelled),
		"penalty":         subjectOf(penaltyCheck, penalised),
		"penaltyGradient": subjectOf(penaltyGradientCheck, penalised),

		"bowl": subjectOf(own("bowl(θ, λ, α, steps)", func(θ, λ, α float64, steps int) float64 { return θ * math.Pow(1-α*λ, float64(steps)) },
			[]any{8, 2, 0.125, 3}, []any{3, 4, 0.4, 2}, []any{-1, 10, 0.25, 5}, []any{5, 0.5, 0.1, 20}),
			func(d draw) []any { return []any{d.x[0], 5 * d.share, d.α, d.steps} }),
		"limit": subjectOf(own("limit(x)", func(x []float64) float64 { return 2 / stat.MomentAbout(2, x, 0, nil) },
			[]any{list(1, 3)}, []any{list(2, 2, 5)}, []any{list(0.5, -1, 4, 2)}, []any{list(1, -2, 3, -4, 5)}),
			func(d draw) []any { return []any{d.y} }),
		"unscale": subjectOf(own("unscale(θ0, θ1, mean, deviation)", func(θ0, θ1, mean, deviation float64) (float64, float64) {
			return θ0 - θ1*mean/deviation, θ1 / deviation
		}, []any{10, 6, 4, 2}, []any{1, -3, 10, 5}, []any{-2, 0.5, -7, 0.25}),
			func(d draw) []any { return []any{d.x[0], d.x[1], d.x[2], 4 * d.share} }),
		"decayed": subjectOf(own("decayed(α, t, halfAt)", func(α float64, t, halfAt int) float64 { return α * float64(halfAt) / float64(halfAt+t) },
			[]any{0.6, 50, 100}, []any{0.1, 0, 10}, []any{1, 10, 10}, []any{0.5, 70, 20}),
			func(d draw) []any { return []any{d.α, 7 * d.steps, 5 * d.size} }),
		"rowLoss": subjectOf(own("logLoss(p, y)", func(p, y float64) float64 { return -math.Log(1 - math.Abs(y-p)) },
			[]any{0.8, 1}, []any{0.8, 0}, []any{0.1, 1}, []any{0.35, 0}, []any{0.6, 1}, []any{0.95, 0}),
			func(d draw) []any { return []any{d.share, d.labels[0]} }),
		"rowGradient": subjectOf(own("rowGradient(x, y, θ)", func(x []float64, y float64, θ []float64) []float64 { return times(sigmoid(dot(x, θ))-y, x) },
			[]any{list(1, 2), 1, list(0.5, 0.25)}, []any{list(1, -3), 0, list(1, 0.5)}, []any{list(1, 0.5, -2), 0, list(-1, 2, -0.75)}, []any{list(1, 3, -1, 2), 1, list(0.2, -0.5, 0.4, 0.3)}),
			func(d draw) []any { return []any{d.X[0], d.labels[0], d.θ} }),
		"momentum": subjectOf(own("momentum(θ, v, g, α, β)", func(θ, v, g, α, β float64) (float64, float64) { return θ - α*(β*v+g), β*v + g },
			[]any{10, 4, 3, 0.1, 0.8}, []any{1, 0, -3, 0.2, 0.9}, []any{-2, -1.5, 0.5, 0.05, 0.7}, []any{0.5, 2, -6, 0.3, 0.4}),
			func(d draw) []any { return []any{d.x[0], d.x[1], d.x[2], d.α, d.share} }),
		"adamMove": subjectOf(own("adamMove(m, s, α, t)", func(m, s, α float64, t int) float64 {
			return α * m / (1 - math.Pow(0.9, float64(t))) / (math.Sqrt(s/(1-math.Pow(0.999, float64(t)))) + 1e-8)
		}, []any{0.3, 0.004, 0.1, 1}, []any{-0.5, 0.09, 0.01, 2}, []any{1.5, 2, 0.3, 10}, []any{0.7, 0.2, 0.05, 4}, []any{2e-9, 4e-19, 0.1, 1}, []any{-3e-8, 5e-17, 0.5, 3}),
			func(d draw) []any { return []any{d.x[0], d.share, d.α, d.steps} }),
		"oneHot": subjectOf(own("oneHot(value, levels)", func(value string, levels []string) []float64 {
			features := make([]float64, len(levels))
			features[slices.Index(levels, value)] = 1
			return features[1:]
		}, []any{"good", []string{"fair", "good", "excellent"}}, []any{"fair", []string{"fair", "good", "excellent"}}, []any{"west", []string{"north", "east", "south", "west"}}),
			func(d draw) []any {
				return []any{string(rune('a' + d.size - 1)), strings.Split("abcdefghi"[:len(d.y)], "")}
			}),
		"powers": subjectOf(own("powers(x, degree)", func(x float64, degree int) []float64 {
			return floats.CumProd(make([]float64, degree), slices.Repeat([]float64{x}, degree))
		}, []any{2, 3}, []any{5, 1}, []any{-3, 4}, []any{0.5, 2}), func(d draw) []any { return []any{d.x[0], d.steps} }),
		"soft": subjectOf(own("soft(θ, amount)", func(θ, amount float64) float64 { return θ - min(max(θ, -amount), amount) },
			[]any{5, 2}, []any{-5, 2}, []any{0.5, 2}, []any{-0.25, 1}, []any{1.5, 0.125}, []any{-1.25, 1}, []any{3.25, 3}), func(d draw) []any { return []any{d.x[0], d.share} }),
		"rmse": subjectOf(own("rmse(y, predicted)", func(y, p []float64) float64 { return floats.Distance(y, p, 2) / math.Sqrt(count(y)) }, scores...), scored),
		"r2":   subjectOf(own("r2(y, predicted)", func(y, p []float64) float64 { return stat.RSquaredFrom(p, y, nil) }, scores...), scored),
	}
}
