package check

import (
	"fmt"
	"math"
	"slices"
)

// Descent checks batch descent: θ after the given number of steps from a start.
func Descent(descend func(X [][]float64, y, start []float64, α float64, steps int) []float64) bool {
	return descentCheck.check(descend)
}

var descentCheck = readyMade{
	call:     "descend(X, y, start, α, steps)",
	function: func(f *formula) any { return f.descend },
	inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ, p.α, p.steps} }),
	variants: slices.Concat(loopVariants, descentVariants, stepCheck.variants),
	steps: []workedStep{
		allValues("{round}: h − y", "residual"),
		allValues("  gradient", "gradient"),
		allValues("  θ − α × gradient", "new θ"),
	},
}

func (f *formula) descend(X [][]float64, y, start []float64, α float64, steps int) []float64 {
	f.start = f.entries("start", start)
	θ := f.start
	for f.round = range steps + f.index("extra steps", 0) {
		f.roundName = fmt.Sprint("step ", f.round+1)
		θ = f.step(X, y, θ, α)
	}
	return θ
}

func fromTheStart(stage string) edits {
	return at(stage, func(f *formula) float64 { return f.start[f.j] })
}

const stillHeld = "Your gradient may still hold the one from the update before. " +
	"Make its slice, or set its sums to 0, inside the loop."

// loopVariants are the mistakes that a loop over steps and a loop over batches share.
var loopVariants = []variant{
	{"gradient not reset", stillHeld, carrying(func(*formula) float64 { return 1 })},
	{"gradient not reset", stillHeld, carrying(func(f *formula) float64 { return f.lastM / f.m })},
	{"gradient not reset", stillHeld, carrying(func(f *formula) float64 { return 1 / f.m })},
	{"update starts from the first θ", "You may be subtracting every move from the θ that came in. " +
		"Each update starts from the θ that the last one left.", fromTheStart("old θ")},
}

var descentVariants = []variant{
	{"one step too few", "Your loop may take one step too few. Look at where it starts and ends.",
		setting("extra steps", -1)},
	{"one step too many", "Your loop may take one step too many. Look at where it starts and ends.",
		setting("extra steps", 1)},
	{"one step only", "Only one step counts. You may start every step from the same θ, " +
		"have a return inside the loop, or update θ only after it.", fromTheStart("θ of the step")},
	{"gradient computed once", "You may be computing the gradient, or the predictions, only from the start. " +
		"They change as θ moves, so compute them in every step.", fromTheStart("θ of the gradient")},
	{"start ignored", "You may be starting from zeros, and not from start. copy(θ, start) copies into θ.",
		setting("start", 0)},
	{"new and old θ share a slice", "After θ = next, both names may be one slice, so that θ changes " +
		"while its gradient is computed. Make a new slice in every step.",
		at("entry by entry", func(f *formula) int { return min(1, f.round) })},
	{"α divided again and again", "You may be dividing α itself by m inside the loop, so that it shrinks every step.",
		at("α", func(f *formula) float64 { return f.right / math.Pow(f.m, float64(f.round)) })},
}
