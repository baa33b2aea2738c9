package check

import (
	"math"
	"slices"
)

// RidgePenalty checks λ/2 Σ θ[j]², over every j but 0: the intercept is not penalised.
func RidgePenalty(penalty func(θ []float64, λ float64) float64) bool {
	return penaltyCheck.check(penalty)
}

// RidgePenaltyGradient checks the gradient of that penalty alone: 0 for θ[0], and λ·θ[j] for the others.
func RidgePenaltyGradient(penaltyGradient func(θ []float64, λ float64) []float64) bool {
	return penaltyGradientCheck.check(penaltyGradient)
}

var penaltyCheck = readyMade{
	call:     "penalty(θ, λ)",
	function: func(f *formula) any { return f.penalty },
	inputs: inputs(func(p problem) []any { return []any{p.θ, math.Round(p.α*1000) / 100 * float64(p.size)} },
		[]float64{2, 3, -4}, 0.1),
	variants: slices.Concat(ridgeVariants, penaltyVariants),
	steps: []workedStep{
		allValues("θ[j]², from j = 1", "term"),
		oneValue("their sum", "sum"),
		oneValue("λ/2 × sum", "penalty"),
	},
}

var penaltyGradientCheck = readyMade{
	call:     "penaltyGradient(θ, λ)",
	function: func(f *formula) any { return f.penaltyGradient },
	inputs:   penaltyCheck.inputs,
	variants: slices.Concat(ridgeVariants, penaltyGradientVariants),
	steps: []workedStep{
		oneValue("for the intercept", "intercept"),
		allValues("λ × θ[j], from j = 1", "gradient"),
	},
}

// penalised gives the terms of the parameters that count, and what each is multiplied by.
func (f *formula) penalised(θ []float64, λ float64, term func(θ float64) float64) (terms []float64, weight float64) {
	f.θ, f.n = θ, count(θ)
	for f.j = f.index("first term", 1); f.j < f.index("end of the terms", len(θ)); f.j++ {
		f.value = f.stage("term", term(θ[f.j]))
		terms = append(terms, f.value)
	}
	return terms, f.stage("factor", 1) * f.stage("λ", λ)
}

func (f *formula) penalty(θ []float64, λ float64) float64 {
	terms, weight := f.penalised(θ, λ, square)
	return f.stage("penalty", weight/2*f.stage("sum", total(terms)))
}

func (f *formula) penaltyGradient(θ []float64, λ float64) []float64 {
	terms, weight := f.penalised(θ, λ, func(θ float64) float64 { return θ })
	if f.has("one sum") {
		terms = slices.Repeat([]float64{total(terms)}, len(terms))
	}
	g := make([]float64, len(θ))
	g[0] = f.stage("intercept", 0)
	copy(g[f.index("first term", 1):], f.entries("gradient", times(weight, terms)))
	return g
}

var ridgeVariants = []variant{
	{"intercept penalised", "You may be including θ[0]. The penalty leaves out the intercept, so start at j = 1.",
		setting("first term", 0)},
	{"θ[1] spared too", "You may be starting at θ[2]. Go counts from 0, so the intercept is θ[0] alone.",
		setting("first term", 2)},
	{"last parameter skipped", "Your loop may stop one parameter early.", lastTermSkipped},
	{"λ left out", "You may have forgotten to multiply by λ.", setting("λ", 1)},
	{"divided by len(θ)", "You may be dividing by the number of parameters. This formula has no such division.",
		at("λ", func(f *formula) float64 { return f.right / f.n })},
	{"flipped sign", "You may have a minus too many, which would reward large parameters.", scaling("factor", -1)},
}

var termNotSquared = at("term", func(f *formula) float64 { return f.θ[f.j] })

var penaltyVariants = []variant{
	{"no ½", "You may have left out the ½. The penalty is λ/2 times the sum.", scaling("factor", 2)},
	{"2 for ½", "You may be multiplying by 2 where you should divide.", scaling("factor", 4)},
	{"penalty not squared", "You may be adding the parameters without squaring them.", termNotSquared},
	{"times 2 for square", "You may be multiplying θ[j] by 2. Its square is θ[j] * θ[j].",
		both(termNotSquared, scaling("term", 2))},
	{"absolute value for square", "You may be adding absolute values, as the lasso does. Ridge adds squares.",
		applying("term", math.Sqrt)},
	{"sum squared", "You may be adding the parameters first and squaring the total. Square each one, then add.",
		both(termNotSquared, applying("sum", square))},
	{"root taken", "You may be taking a square root, or using the length of θ. The penalty has no root.",
		applying("sum", math.Sqrt)},
	{"sum overwritten", "You may be replacing the sum (=) where you should add to it (+=).",
		at("sum", func(f *formula) float64 { return f.value })},
	{"integer division", "You may have written 1/2, which Go computes as 0. Write 0.5.", setting("factor", 0)},
}

var penaltyGradientVariants = []variant{
	{"no ½", "You may have a factor of 2 too many. The 2 that comes down from the square cancels the penalty's ½.",
		scaling("factor", 2)},
	{"½ kept", "You may have kept the penalty's ½. It cancels the 2 that comes down from the square.",
		scaling("factor", 0.5)},
	{"square kept", "You may still be squaring θ[j], as the penalty does. The derivative of θ[j]²/2 is θ[j].",
		applying("term", square)},
	{"absolute value", "You may be dropping the sign of θ[j], so that a negative parameter would grow.",
		applying("term", math.Abs)},
	{"sign for value", "You may be using only the sign of θ[j], as the lasso does. Ridge uses θ[j] itself.",
		applying("term", func(θ float64) float64 { return math.Copysign(1, θ) })},
	{"one sum for all entries", "You may be adding up the parameters. " +
		"The gradient has no sum: entry j uses θ[j] alone.", always("one sum")},
	{"intercept copied", "You may be starting from a copy of θ, and leaving θ[0] in it. Entry 0 of this gradient is 0.",
		at("intercept", func(f *formula) float64 { return f.θ[0] })},
}
