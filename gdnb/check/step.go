package check

import (
	"maps"
	"slices"
)

// Step checks one update, θ − α·gradient, returned as a new slice.
func Step(step func(X [][]float64, y, θ []float64, α float64) []float64) bool {
	return stepExercise().Check(step)
}

type stepFunc = func(X [][]float64, y, θ []float64, α float64) []float64

func stepExercise() Exercise[stepFunc] {
	return Exercise[stepFunc]{
		Name:     "step(X, y, θ, α)",
		Inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ, p.α} }),
		Solution: rightStep,
		Mistakes: wrongSteps(),
	}
}

func rightStep(X [][]float64, y, θ []float64, α float64) []float64 {
	return moved(θ, α, rightGradient(X, y, θ))
}

func moved(θ []float64, α float64, g []float64) []float64 {
	next := slices.Clone(θ)
	for j := range next {
		next[j] -= α * g[j]
	}
	return next
}

// wrongSteps includes a right step along each wrong gradient: students build on their own code.
func wrongSteps() map[string]stepFunc {
	steps := map[string]stepFunc{}
	for mistake, gradient := range wrongGradients() {
		switch mistake {
		case noMean:
			mistake = "no 1/m: The gradient is a sum over its rows, so θ moves too far. It should be their mean."
		case flippedSign:
			mistake = "flipped sign: θ moves uphill. Either the update goes along the gradient instead of against it, or the gradient has the wrong sign."
		}
		steps[mistake] = func(X [][]float64, y, θ []float64, α float64) []float64 { return moved(θ, α, gradient(X, y, θ)) }
	}
	maps.Copy(steps, map[string]stepFunc{
		"α left out: θ moves by the whole gradient, whatever α is.": func(X [][]float64, y, θ []float64, _ float64) []float64 {
			return rightStep(X, y, θ, 1)
		},
		"α applied twice: θ moves by α² times the gradient. Look for a second place that multiplies by α.": func(X [][]float64, y, θ []float64, α float64) []float64 {
			return rightStep(X, y, θ, α*α)
		},
		"parameters updated one after the other: θ[1] is updated with a gradient that already uses the new θ[0]. Every entry of the gradient must come from the old θ.": func(X [][]float64, y, θ []float64, α float64) []float64 {
			θ = slices.Clone(θ)
			for j := range θ {
				θ[j] -= α * rightGradient(X, y, θ)[j]
			}
			return θ
		},
		"old θ dropped: The result is only the change to θ. The new θ starts from the old one.": func(X [][]float64, y, θ []float64, α float64) []float64 {
			return times(-α, rightGradient(X, y, θ))
		},
		"θ unchanged: The result is the θ that came in. If you compute a new one, return that.": func(_ [][]float64, _, θ []float64, _ float64) []float64 {
			return θ
		},
	})
	return steps
}
