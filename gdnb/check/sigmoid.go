package check

import (
	"math"
	"slices"
)

// Sigmoid checks σ(z) = 1/(1 + e⁻ᶻ).
func Sigmoid(sigmoid func(z float64) float64) bool { return sigmoidCheck.check(sigmoid) }

var sigmoidCheck = readyMade{
	call:     "sigmoid(z)",
	function: func(f *formula) any { return f.sigmoid },
	inputs:   [][]any{{2}, {0}, {-0.5}, {-6}, {3.5}, {0.25}},
	steps: []workedStep{
		oneValue("exp(−z)", "power"),
		oneValue("1 + exp(−z)", "denominator"),
		oneValue("1 / (1 + exp(−z))", "sigmoid"),
	},
	variants: slices.Concat([]variant{
		{"flipped sign", "You may have the wrong sign in the exponent, or e⁻ᶻ on top of the fraction. " +
			"The sigmoid rises with z.", scaling("exponent", -1)},
	}, fractionVariants, powerVariants),
	extreme: []any{800},
	caution: "For z = 800 it gives no number, because the exponential overflows. " +
		"Arrange it so that a large z makes the exponential small.",
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func (f *formula) sigmoid(z float64) float64 {
	f.exponent = f.stage("exponent", -z)
	f.power = f.stage("power", math.Exp(f.exponent))
	return f.stage("sigmoid", 1/f.stage("denominator", 1+f.power))
}

const sigmoidFormula = " The sigmoid is 1 / (1 + math.Exp(-z))."

var fractionVariants = []variant{
	{"parentheses missing", "You may have left out the parentheses around the denominator, or the division." +
		sigmoidFormula, applying("sigmoid", reciprocal)},
	{"minus for plus", "You may be subtracting the exponential from 1." + sigmoidFormula,
		at("denominator", func(f *formula) float64 { return 1 - f.power })},
	{"no fraction", "You may be returning the exponential alone." + sigmoidFormula,
		at("sigmoid", func(f *formula) float64 { return f.power })},
	{"no 1 +", "You may have left the 1 + out of the denominator." + sigmoidFormula,
		at("denominator", func(f *formula) float64 { return f.power })},
}

var powerVariants = []variant{
	{"exponential left out", "You may have left out math.Exp." + sigmoidFormula,
		at("power", func(f *formula) float64 { return f.exponent })},
	{"times e", "You may be multiplying by e, where a power of e belongs." + sigmoidFormula,
		at("power", func(f *formula) float64 { return math.E * f.exponent })},
	{"wrong base", "You may be raising 10 to a power, and not e." + sigmoidFormula, scaling("exponent", math.Ln10)},
	{"wrong base", "You may be raising 2 to a power, and not e." + sigmoidFormula, scaling("exponent", math.Ln2)},
	{"1 inside the power", "You may have closed a parenthesis too late, so that 1 is in the exponent." + sigmoidFormula,
		at("power", func(f *formula) float64 { return math.Exp(1+f.exponent) - 1 })},
	{"1 inside the power", "You may be raising 1 + e to the power, and not e alone." + sigmoidFormula,
		at("power", func(f *formula) float64 { return math.Pow(1+math.E, f.exponent) - 1 })},
	{"math.Pow the wrong way round", "You may be raising −z to the power e." + sigmoidFormula,
		at("power", func(f *formula) float64 { return math.Pow(f.exponent, math.E) })},
}
