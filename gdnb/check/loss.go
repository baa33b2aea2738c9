package check

import (
	"math"
	"slices"
)

// Loss checks J(θ) = 1/(2m) Σ (h(X[i]) − y[i])².
func Loss(loss func(X [][]float64, y, θ []float64) float64) bool { return lossCheck.check(loss) }

var lossCheck = readyMade{
	call:     "loss(X, y, θ)",
	function: func(f *formula) any { return f.loss },
	inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ} }),
	variants: slices.Concat(meanVariants, squareVariants, residualVariants, linearVariants),
	steps: []workedStep{
		allValues("h = θ·x, for each row", "h"), allValues("h − y", "residual"), allValues("(h − y)²", "cost"),
		oneValue("their sum", "sum"), oneValue("sum / (2 × {m})", "mean"),
	},
}

func (f *formula) loss(X [][]float64, y, θ []float64) float64 {
	return f.means(X, y, θ, 1, 2, func() float64 { return f.stage("cost", square(f.residual)) })[0]
}

// forEachTerm adds up a value for each term k of θ·x, as a statement inside the loop over them would.
func forEachTerm(stage string, value func(f *formula, k int) float64) edits {
	return at(stage, func(f *formula) (sum float64) {
		for k := range f.θ {
			sum += value(f, k)
		}
		return sum
	})
}

var notSquared = at("cost", func(f *formula) float64 { return f.residual })

var squareVariants = []variant{
	{"no ½", "You may have left out the ½. J is half of the mean of the squares.", scaling("factor", 2)},
	{"no 1/(2m)", "You may be returning the plain sum of the squares. Divide it by 2m.",
		both(setting("divisor", 1), scaling("factor", 2))},
	{"2 for ½", "You may be multiplying by 2 where you should divide. Go reads a / m * 2 as (a / m) * 2.",
		scaling("factor", 4)},
	{"divided by 2m twice", "You may be dividing by 2m twice: inside the loop and after it, or inside the square.",
		at("divisor", func(f *formula) float64 { return 2 * f.m * f.m })},
	{"residual not squared", "You may be adding the residuals without squaring them, " +
		"so that errors above and below the line cancel.", notSquared},
	{"sum squared", "You may be adding the residuals first and squaring the total. Square each one, then add.",
		both(notSquared, applying("sum", square))},
	{"absolute value for square", "You may be adding the absolute values of the residuals. J uses their squares.",
		both(notSquared, applying("cost", math.Abs))},
	{"times 2 for square", "You may be multiplying the residual by 2. Its square is r * r, or math.Pow(r, 2).",
		both(notSquared, scaling("cost", 2))},
	{"^ for square", "You may have written r ^ 2, which in Go is not a power. Write r * r, or math.Pow(r, 2).",
		at("cost", func(f *formula) int { return int(f.residual) ^ 2 })},
	{"math.Pow the wrong way round", "You may have written math.Pow(2, r). The square of r is math.Pow(r, 2).",
		both(notSquared, applying("cost", math.Exp2))},
	{"squares subtracted", "You may be computing h² − y². Subtract first, then square the difference.",
		at("cost", func(f *formula) float64 { return f.h*f.h - f.y*f.y })},
	{"only y squared", "You may be computing h − y². The square belongs to the whole difference.",
		at("cost", func(f *formula) float64 { return f.h - f.y*f.y })},
	{"only h squared", "You may be computing h² − y. The square belongs to the whole difference.",
		at("cost", func(f *formula) float64 { return f.h*f.h - f.y })},
	{"parentheses missing", "You may have written h - y * h - y. Put each h - y in parentheses.",
		at("cost", func(f *formula) float64 { return f.h - f.y*f.h - f.y })},
	{"root taken", "You may be taking a square root of the sum, or using the length of the residuals. J has no root.",
		applying("sum", math.Sqrt)},
	{"each term compared with y", "You may be comparing each θ[j]·x[j] with y. " +
		"Add the terms up into one prediction, then subtract y.",
		forEachTerm("cost", func(f *formula, k int) float64 { return square(f.θ[k]*f.x[k] - f.y) })},
	{"prediction not finished", "You may be squaring the residual inside the loop over the features. " +
		"Finish the prediction first.",
		forEachTerm("cost", func(f *formula, k int) float64 { return square(dot(f.θ[:k+1], f.x) - f.y) })},
	{"multiplied by x", "You may be multiplying each square by a feature. That belongs to the gradient, not to J.",
		at("cost", func(f *formula) float64 { return square(f.residual) * f.x[1] })},
}
