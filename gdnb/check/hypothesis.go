package check

import "math"

// Hypothesis checks h(x) = Σ θ[j]·x[j], the prediction for one sample x.
func Hypothesis(hypothesis func(x, θ []float64) float64) bool {
	return hypothesisCheck.check(hypothesis)
}

var hypothesisCheck = readyMade{
	call:     "hypothesis(x, θ)",
	function: func(f *formula) any { return f.hypothesis },
	inputs:   inputs(func(p problem) []any { return []any{p.X[2], p.θ} }),
	steps:    []workedStep{allValues("θ[j] × x[j], for each j", "term"), oneValue("their sum", "θ·x")},
	variants: append(predictionVariants, variant{"sum overwritten", "Only the last term counts. " +
		"You may be replacing the sum (=) where you should add to it (+=).", setting("θ·x so far", 0)}),
}

func (f *formula) hypothesis(x, θ []float64) float64 {
	f.x, f.θ, f.n = x, θ, count(θ)
	sum := f.stage("start of θ·x", 0)
	for f.j = f.index("first term", 0); f.j < f.index("end of the terms", len(θ)); f.j++ {
		sum = f.stage("θ·x so far", sum) + f.stage("term", θ[f.j]*x[f.j])
	}
	return f.stage("θ·x", sum)
}

var lastTermSkipped = at("end of the terms", func(f *formula) float64 { return f.n - 1 })

// swapped gives 1 for 0, and 0 for 1.
func swapped(j int) int {
	if j < 2 {
		return 1 - j
	}
	return j
}

// predictionVariants are the mistakes in θ·x.
var predictionVariants = []variant{
	{"no bias term", "You may have left θ[0] out of the prediction. Each row begins with x0 = 1, so j starts at 0.",
		setting("first term", 1)},
	{"bias counted twice", "You may be adding θ[0] to the prediction twice. " +
		"Each row begins with x0 = 1, so the sum holds θ[0] already.",
		at("start of θ·x", func(f *formula) float64 { return f.θ[0] })},
	{"one feature only", "Your prediction may use only θ[0] and θ[1]. A row can have any length, so use a loop.",
		setting("end of the terms", 2)},
	{"last feature skipped", "The loop in your prediction may stop one term early.", lastTermSkipped},
	{"features shifted", "Your prediction may multiply θ[1] by x[0], and so on. " +
		"Each row begins with x0 = 1 already, so θ[j] belongs with x[j].",
		at("term", func(f *formula) float64 { return f.θ[f.j] * f.x[max(0, f.j-1)] })},
	{"slope and intercept swapped", "You may have swapped θ[0] and θ[1] in the prediction. " +
		"θ[0] is the intercept, and θ[1] multiplies x[1].",
		at("term", func(f *formula) float64 { return f.θ[swapped(f.j)] * f.x[f.j] })},
	{"x left out", "Your prediction may add up θ without the features, or use x[0], which is 1, for all of them.",
		at("term", func(f *formula) float64 { return f.θ[f.j] })},
	{"x[1] for every feature", "Your prediction may use x[1] for every feature. θ[j] belongs with x[j].",
		at("term", func(f *formula) float64 { return f.θ[f.j] * f.x[min(f.j, 1)] })},
	{"prediction not in parentheses", "You may have written y − θ[0] + θ[1]·x, or the like. " +
		"To subtract a prediction, put all of it in parentheses.",
		at("term", func(f *formula) float64 { return math.Copysign(1, 0.5-float64(f.j)) * f.right })},
	{"bias added for each feature", "You may be adding θ[0] inside the loop over the features. Add it once.",
		at("start of θ·x", func(f *formula) float64 { return (f.n - 2) * f.θ[0] })},
	{"plus for times", "You may be adding θ[j] and x[j] in the prediction. Multiply them.",
		at("term", func(f *formula) float64 { return f.θ[f.j] + f.x[f.j] })},
	{"powers of x", "You may be raising x to the power j. The prediction uses each x[j] as it is.",
		at("term", func(f *formula) float64 { return f.θ[f.j] * math.Pow(f.x[min(f.j, 1)], float64(f.j)) })},
}
