package check

import "slices"

// Step checks one update, θ − α·gradient, returned as a new slice.
func Step(step func(X [][]float64, y, θ []float64, α float64) []float64) bool {
	return stepCheck.check(step)
}

var stepCheck = readyMade{
	call:     "step(X, y, θ, α)",
	function: func(f *formula) any { return f.step },
	inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ, p.α} }),
	variants: slices.Concat(directionVariants[:1], updateVariants, directionVariants[1:]),
	steps: slices.Concat(gradientCheck.steps, []workedStep{
		allValues("α × gradient", "move"), allValues("θ − α × gradient", "new θ"),
	}),
}

func (f *formula) step(X [][]float64, y, θ []float64, α float64) []float64 {
	θ = f.entries("θ of the step", θ)
	updated := func() []float64 {
		next := f.gradient(X, y, f.entries("θ of the gradient", θ))
		f.α = f.stage("α", α)
		for f.j, f.g = range next {
			f.oldθ = f.stage("old θ", θ[f.j])
			next[f.j] = f.stage("new θ", f.oldθ-f.stage("move", f.α*f.g))
		}
		return next
	}
	switch {
	case f.has("row by row"):
		f.firstTurn = f.index("first row", 0)
		for f.turn = f.firstTurn; f.turn < f.index("end of the rows", len(X)); f.turn++ {
			θ = updated()
		}
	case f.has("entry by entry"):
		for j := range θ {
			θ[j] = updated()[j]
		}
	default:
		θ = updated()
	}
	return θ
}

// directionVariants are the mistakes of the gradient, in the words of a step.
var directionVariants = reworded(gradientCheck.variants, map[string]string{
	"no 1/m": "You may have forgotten to divide the gradient by the number of rows. " +
		"Or you may be applying the whole update once for every row.",
	"flipped sign": "You may be moving θ uphill: adding α·gradient where you should subtract it, " +
		"or computing y minus the prediction.",
})

// carrying makes each gradient hold a share of the one before it.
func carrying(share func(f *formula) float64) edits {
	return at("mean", func(f *formula) float64 {
		if f.lastMeans == nil {
			return f.right
		}
		return f.right + share(f)*f.lastMeans[f.j]
	})
}

const (
	parentheses = "parentheses in the update"
	rightUpdate = " The update is θ[j] - α*gradient[j]."
	insideLoop  = "You may be updating θ inside the loop over the rows. Finish the sum, then move θ once."
)

var updateVariants = []variant{
	{"parameters updated one after the other", "You may be updating θ[1] with a gradient that uses the new θ[0]. " +
		"Compute the whole gradient from the old θ, then update.", always("entry by entry")},
	{"updated after each row", insideLoop, always("row by row")},
	{"updated after each row", insideLoop,
		both(always("row by row"), carrying(func(f *formula) float64 { return min(1, float64(f.turn-f.firstTurn)) }))},
	{"α left out", "You may have forgotten to multiply the gradient by α.", setting("α", 1)},
	{"α applied twice", "You may be multiplying by α in two places.", applying("α", square)},
	{"old θ dropped", "You may be keeping only the change to θ. The new θ is the old one minus α·gradient.",
		setting("old θ", 0)},
	{"θ replaced by the move", "You may have written θ = α*gradient, or θ -= θ - α*gradient." + rightUpdate,
		at("new θ", func(f *formula) float64 { return f.α * f.g })},
	{"θ unchanged", "You may be returning the θ that came in. " +
		"Return the new one, and see that := inside a loop has not made a second variable of the same name.",
		at("new θ", func(f *formula) float64 { return f.oldθ })},
	{"θ counted twice", "You may have written θ += θ - α*gradient, which counts the old θ twice." + rightUpdate,
		at("new θ", func(f *formula) float64 { return 2*f.oldθ - f.α*f.g })},
	{"gradient returned", "You may be returning the gradient, and not the new θ." + rightUpdate,
		at("new θ", func(f *formula) float64 { return f.g })},
	{parentheses, "You may be dividing the old θ by m too. Only the gradient's sum is divided by m.",
		at("new θ", func(f *formula) float64 { return f.oldθ/f.m - f.α*f.g })},
	{parentheses, "You may have written (θ - α) * gradient." + rightUpdate,
		at("new θ", func(f *formula) float64 { return (f.oldθ - f.α) * f.g })},
	{parentheses, "You may have written (θ - α/m) * sum." + rightUpdate,
		at("new θ", func(f *formula) float64 { return (f.oldθ*f.m - f.α) * f.g })},
	{parentheses, "You may have written α * (θ - gradient)." + rightUpdate,
		at("new θ", func(f *formula) float64 { return f.α * (f.oldθ - f.g) })},
	{"θ[0] for θ[j]", "You may be starting every new θ[j] from θ[0]." + rightUpdate,
		at("new θ", func(f *formula) float64 { return f.θ[0] - f.α*f.g })},
}
