package check

import (
	"fmt"
	"slices"
)

// Epoch checks one pass of mini-batch descent: θ after one step on each batch of size rows, taken
// in order. The last batch holds the rows that remain.
func Epoch(epoch func(X [][]float64, y, θ []float64, α float64, size int) []float64) bool {
	return epochCheck.check(epoch)
}

var epochCheck = readyMade{
	call:     "epoch(X, y, θ, α, size)",
	function: func(f *formula) any { return f.epoch },
	inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ, p.α, p.size} }),
	variants: slices.Concat(startVariants, boundVariants, batchVariants, loopVariants, batchStepVariants),
	steps:    descentCheck.steps,
}

func (f *formula) epoch(X [][]float64, y, θ []float64, α float64, size int) []float64 {
	f.start, f.allRows, f.size = θ, len(X), size
	f.size = f.index("size", size)
	limit, stride := f.index("limit", len(X)), f.index("stride", f.size)
	for f.batch = f.index("first batch", 0); f.batch < limit; f.batch += stride {
		from, to := f.index("from", f.batch), f.index("to", min(f.batch+f.size, len(X)))
		f.roundName = fmt.Sprintf("X[%d:%d]", from, to)
		rows, targets := X[f.index("from in X", from):], y[f.index("from in y", from):]
		θ = f.step(rows[:to-from], targets[:to-from], θ, α)
		f.round++
	}
	return θ
}

func (f *formula) batchCount() int { return (f.allRows + f.size - 1) / f.size }

// The usual advice counts the rows of X, which is not the m of a batch.
var batchStepVariants = reworded(stepCheck.variants, map[string]string{
	"last row skipped": "You may be leaving out the last row of each batch.",
	"m − 1 for m":      "You may be dividing by one less than the number of rows in the batch.",
	"n for m":          "You may be dividing by the length of a row, not by the rows in the batch.",
})

const (
	byNumber = "You may be starting batch number b at row b. It starts at row b * size."
	slicing  = " X[from:from+size] holds size rows, because a slice leaves out its end."
	ownRows  = " Divide by the number of rows in the batch."
)

// startVariants are the mistakes in the loop over the batches.
var startVariants = []variant{
	{"last partial batch dropped", "You may be leaving out the rows after the last full batch. " +
		"They make one more, smaller batch.", at("limit", func(f *formula) int { return f.allRows - f.size + 1 })},
	{"last batch dropped", "Your loop may stop one batch early. Go on while the batch's first row is below len(X).",
		at("limit", func(f *formula) int { return f.allRows - f.size })},
	{"first batch skipped", "Your loop may start at the second batch. The first begins at row 0.",
		at("first batch", func(f *formula) int { return f.size })},
	{"first batch only", "Only the first batch counts. You may have a return inside the loop, " +
		"or end every batch at row size, and not at from + size.", setting("limit", 1)},
	{"empty last batch", "Your loop may run once more, on a batch of no rows, and divide 0 by 0. " +
		"That happens when size divides the number of rows.",
		at("limit", func(f *formula) int { return f.allRows + 1 })},
	{"batches overlap", "You may be starting a batch at every row. Each begins where the one before it ended.",
		setting("stride", 1)},
	{"rows skipped between batches", "You may be moving on by size + 1. Each batch begins where the last one ended.",
		at("stride", func(f *formula) int { return f.size + 1 })},
	{"batch number for row", byNumber, both(setting("stride", 1), at("limit", (*formula).batchCount))},
	{"batch number for row", byNumber,
		both(setting("stride", 1), at("limit", func(f *formula) int { return f.allRows / f.size }))},
}

var endingAtSize = at("to", func(f *formula) int { return min(f.size, f.allRows) })

var endingAtTheLastRow = at("to", func(f *formula) int { return f.allRows })

// boundVariants are the mistakes in the rows of one batch.
var boundVariants = []variant{
	{"last batch runs past the end", "Your last batch may ask for size rows when fewer remain. End it at len(X).",
		at("to", func(f *formula) int { return f.batch + f.size })},
	{"always the first batch", "You may be using the first rows for every batch. Each begins where the last ended.",
		both(setting("from in X", 0), setting("from in y", 0))},
	{"always the first batch", "You may be using X[:size] for every batch. Each begins where the last ended.",
		both(setting("from", 0), endingAtSize)},
	{"batch one row too long", "Your batches may be one row too long." + slicing,
		at("to", func(f *formula) int { return min(f.batch+f.size+1, f.allRows) })},
	{"batch one row too short", "Your batches may be one row too short." + slicing,
		at("to", func(f *formula) int { return min(f.batch+f.size-1, f.allRows) })},
	{"batch ends at size", "You may be ending every batch at row size. It ends at from + size.", endingAtSize},
	{"batches start at row 0", "Your batches may all start at row 0. Each begins where the last one ended.",
		setting("from", 0)},
	{"batches run to the end", "Your batches may all run to the last row. Each ends after size rows.",
		endingAtTheLastRow},
	{"whole data for each batch", "You may be passing all {m} rows to every step. Pass only the rows of the batch.",
		both(setting("from", 0), endingAtTheLastRow)},
	{"y not sliced", "You may be pairing every batch of X with the first rows of y. Take the same rows of both.",
		setting("from in y", 0)},
	{"X not sliced", "You may be pairing every batch of y with the first rows of X. Take the same rows of both.",
		setting("from in X", 0)},
}

var batchVariants = []variant{
	{"last partial batch wrongly averaged", "You may be dividing the last, smaller batch by size too." + ownRows,
		at("divisor", func(f *formula) int { return f.size })},
	{"batch divided by m", "You may be dividing each batch's sum by all {m} rows." + ownRows,
		at("divisor", func(f *formula) int { return f.allRows })},
	{"divided by the number of batches", "You may be dividing each sum by the number of batches." + ownRows,
		at("divisor", (*formula).batchCount)},
	{"size ignored", "You may be taking one step on all the rows, or using a fixed size. Take a step for each batch.",
		at("size", func(f *formula) int { return f.allRows })},
	{"one row at a time", "You may be taking a step for every row, whatever size is.", setting("size", 1)},
	{"size taken for the number of batches", "You may be making size batches. size is the number of rows in each.",
		at("size", (*formula).batchCount)},
	{"θ not carried on", "You may be starting every batch from the θ that came in, so that only the last counts. " +
		"Each begins where the one before it ended.", fromTheStart("θ of the step")},
	{"old θ in every gradient", "You may be computing every gradient from the θ that came in, " +
		"or updating only after the last batch. Update θ after each batch.", fromTheStart("θ of the gradient")},
}
