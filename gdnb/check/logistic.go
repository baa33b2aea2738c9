package check

import (
	"math"
	"slices"
)

// LogLoss checks J(θ) = −1/m Σ (y[i] ln p + (1 − y[i]) ln(1 − p)), where p = σ(θ·X[i]) and y[i] is
// 0 or 1. A function that is right until p rounds to 0 or 1 passes, with a caution.
func LogLoss(logLoss func(X [][]float64, y, θ []float64) float64) bool {
	return logLossCheck.check(logLoss)
}

// LogLossGradient checks ∂J/∂θ[j] = 1/m Σ (σ(θ·X[i]) − y[i])·X[i][j], one entry for each j.
func LogLossGradient(logLossGradient func(X [][]float64, y, θ []float64) []float64) bool {
	return logLossGradientCheck.check(logLossGradient)
}

var logLossCheck = readyMade{
	call:     "logLoss(X, y, θ)",
	function: func(f *formula) any { return f.logLoss },
	inputs:   labelledInputs,
	steps: []workedStep{
		allValues("θ·x, for each row", "θ·x"), allValues("p = σ(θ·x)", "h"),
		allValues("y × ln p", "term for 1"), allValues("(1 − y) × ln(1 − p)", "term for 0"),
		oneValue("the sum of all those", "sum"), oneValue("−sum / {m}", "log loss"),
	},
	variants: slices.Concat([]variant{
		{"flipped sign", "You may have left out the minus in front of the sum. " +
			"The logarithm of a probability is negative.", scaling("factor", -1)},
	}, meanVariants, linkVariants, logarithmVariants),
	extreme: []any{[][]float64{{1, 40}, {1, -800}}, []float64{1, 0}, []float64{0, 1}},
	caution: "When θ·x is as large as 40 it gives no number: p rounds to 1, and log(0) is −Inf. " +
		"Keep p a little away from 0 and 1, or work from θ·x itself.",
}

var logLossGradientCheck = readyMade{
	call:     "logLossGradient(X, y, θ)",
	function: func(f *formula) any { return f.logLossGradient },
	inputs:   labelledInputs,
	steps: []workedStep{
		allValues("θ·x, for each row", "θ·x"), allValues("p = σ(θ·x)", "h"),
		allValues("p − y", "residual"), allValues("(p − y) × x[{j}]", "slope"),
		allValues("the sum for each j", "sum"), allValues("gradient = sums / {m}", "mean"),
	},
	variants: slices.Concat(linkVariants, reworded(gradientVariants, map[string]string{
		"no ½":   "You may have a factor of 2 too many. Log loss has no square to bring one down.",
		"½ kept": "You may be dividing by 2m. Log loss has no ½.",
	}), inTheSigmoid(fractionVariants), probabilityVariants),
}

func (f *formula) logLoss(X [][]float64, y, θ []float64) float64 {
	f.isLogistic = true
	means := f.means(X, y, θ, 1, 1, func() float64 {
		terms := f.stage("term for 1", f.y*math.Log(f.h)) + f.stage("term for 0", (1-f.y)*math.Log(1-f.h))
		return f.stage("both terms", terms)
	})
	return f.stage("log loss", -means[0])
}

func (f *formula) logLossGradient(X [][]float64, y, θ []float64) []float64 {
	f.isLogistic = true
	return f.gradient(X, y, θ)
}

func rowLogLoss(p, y float64) float64 { return -y*math.Log(p) - (1-y)*math.Log(1-p) }

// labelledInputs keeps every p away from 0 and 1, so that clipping p does no harm. In the first,
// θ·x could pass for a probability, so that a missing sigmoid gives a number to know it by.
var labelledInputs = inputs(func(p problem) []any {
	labels := each(p.y, func(y float64) float64 { return max(0, math.Copysign(1, y)) })
	labels[0] = 1 - labels[1]
	return []any{p.X, labels, each(p.θ, func(θ float64) float64 { return math.Round(θ*20) / 100 })}
}, [][]float64{{1, 1}, {1, 2}, {1, 3}, {1, 5}}, []float64{0, 1, 1, 1}, []float64{0.25, 0.1})

func inTheSigmoid(variants []variant) (renamed []variant) {
	for _, v := range variants {
		renamed = append(renamed, variant{v.label + " in the sigmoid", v.advice, v.edits})
	}
	return renamed
}

var noSigmoid = at("h", func(f *formula) float64 { return f.z })

var linkVariants = []variant{
	{"sigmoid left out", "You may be using θ·x as the probability. It has to go through the sigmoid first.",
		noSigmoid},
	{"sigmoid of x", "You may be applying the sigmoid to each x[j], and θ afterwards. Apply it to the whole of θ·x.",
		both(noSigmoid, at("term", func(f *formula) float64 { return f.θ[f.j] * f.sigmoid(f.x[f.j]) }))},
	{"sigmoid applied twice", "You may be passing the probability through the sigmoid a second time.",
		applying("h", sigmoid)},
}

const secondTerm = " The second term is (1 - y) * math.Log(1 - p)."

var logarithmVariants = []variant{
	{"½ kept", "You may be dividing by 2m. The ½ belongs to the squared error, not to log loss.",
		scaling("factor", 0.5)},
	{"base 10", "You may be using math.Log10. ln is the natural logarithm, math.Log.", scaling("factor", 1/math.Ln10)},
	{"base 2", "You may be using math.Log2. ln is the natural logarithm, math.Log.", scaling("factor", 1/math.Ln2)},
	{"terms swapped", "You may have swapped y and 1 − y, or have the wrong sign in the sigmoid's exponent.",
		scaling("exponent", -1)},
	{"second term left out", "You may have left out the term for the rows whose y is 0." + secondTerm,
		setting("term for 0", 0)},
	{"sign of the second term", "You may have the wrong sign on the term for y = 0, or y − 1 for 1 − y. " +
		"The minus in front belongs to both terms.", scaling("term for 0", -1)},
	{"sign of the first term", "You may have the wrong sign on the term for y = 1. Both terms have the same sign.",
		scaling("term for 1", -1)},
	{"1 − log p", "You may have written 1 - math.Log(p)." + secondTerm,
		at("term for 0", func(f *formula) float64 { return (1 - f.y) * (1 - math.Log(f.h)) })},
	{"log p in both terms", "You may be using ln p in both terms." + secondTerm,
		at("term for 0", func(f *formula) float64 { return (1 - f.y) * math.Log(f.h) })},
	{"parentheses missing", "You may have left out the parentheses around 1 - y." + secondTerm,
		at("term for 0", func(f *formula) float64 { return 1 - f.y*math.Log(1-f.h) })},
	{"logarithm left out", "You may have left out the logarithms of p and 1 − p.",
		at("both terms", func(f *formula) float64 { return f.y*f.h + (1-f.y)*(1-f.h) })},
	{"squared error for log loss", "You may be computing the mean of (p − y)². Log loss uses logarithms.",
		at("both terms", func(f *formula) float64 { return -square(f.residual) })},
	{"log of a negative number", "You may be taking the logarithm of a negative number, or multiplying ln 0 by 0. " +
		"Print p and 1 − p: both must be between 0 and 1. If not, look at the sigmoid's parentheses and signs.",
		applying("sigmoid", reciprocal)},
	{"log of 0", "You may be taking the logarithm of 0. Look for y or 1 − y inside a logarithm, or a rounded p.",
		at("both terms", func(f *formula) float64 { return -rowLogLoss(f.y, f.h) })},
}

// probabilityVariants are the mistakes in p − y.
var probabilityVariants = []variant{
	{"falling sigmoid", "You may have the wrong sign in the sigmoid's exponent." + sigmoidFormula,
		scaling("exponent", -1)},
	{"sigmoid of each term", "You may be applying the sigmoid to each θ[j]·x[j]. Add them up first.",
		both(noSigmoid, applying("term", sigmoid))},
	{"sigmoid of x_j", "You may be taking the sigmoid of x[j]. The probability is the sigmoid of θ·x.",
		predictingFrom(func(f *formula) float64 { return f.x[f.j] })},
	{"prediction rounded", "You may be using the class, 0 or 1, in the residual. It needs the probability.",
		applying("h", math.Round)},
	{"y inside the sigmoid", "You may be computing σ(θ·x − y). Subtract y after the sigmoid.",
		at("residual", func(f *formula) float64 { return sigmoid(dot(f.θ, f.x) - f.y) })},
	{"squared error for log loss", "You may have a factor p(1 − p) left over. The logarithm's derivative cancels it.",
		at("residual", func(f *formula) float64 { return f.right * f.h * (1 - f.h) })},
	{"loss for residual", "You may be using the row's loss where the residual belongs. The residual is p − y.",
		at("residual", func(f *formula) float64 { return rowLogLoss(f.h, f.y) })},
}
