package check

// Hypothesis checks h(x) = Σ θ[j]·x[j], the prediction for one sample x.
func Hypothesis(hypothesis func(x, θ []float64) float64) bool {
	return hypothesisExercise().Check(hypothesis)
}

type hypothesisFunc = func(x, θ []float64) float64

func hypothesisExercise() Exercise[hypothesisFunc] {
	mistakes := wrongHypotheses()
	mistakes["sum overwritten: Only the last term counts. Each term should add to the sum (+=), not replace it (=)."] = func(x, θ []float64) float64 {
		return x[len(x)-1] * θ[len(x)-1]
	}
	return Exercise[hypothesisFunc]{
		Name:     "hypothesis(x, θ)",
		Inputs:   inputs(func(p problem) []any { return []any{p.X[2], p.θ} }),
		Solution: dot,
		Mistakes: mistakes,
	}
}

// wrongHypotheses are known to the later checks too: students build on their own code.
func wrongHypotheses() map[string]hypothesisFunc {
	return map[string]hypothesisFunc{
		"no bias term: θ[0] is missing from the prediction. Each row begins with x0 = 1, so j starts at 0.": func(x, θ []float64) float64 {
			return dot(x[1:], θ[1:])
		},
		"bias counted twice: θ[0] is in the prediction twice. Each row already begins with x0 = 1, which brings it in once.": func(x, θ []float64) float64 {
			return θ[0] + dot(x, θ)
		},
		"last feature skipped: The prediction's sum stops one term early.": func(x, θ []float64) float64 {
			return dot(x[:len(x)-1], θ)
		},
		"one feature only: The prediction is right for one feature, and ignores any others. A row can have any length.": func(x, θ []float64) float64 {
			return dot(x[:2], θ)
		},
	}
}
