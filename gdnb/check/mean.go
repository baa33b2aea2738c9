package check

import (
	"math"
	"slices"
)

// means averages a term over the rows, for each j below width, and divides by extra as well.
// The losses and the gradients share it, because students build each function on their earlier ones.
func (f *formula) means(X [][]float64, y, θ []float64, width int, extra float64, term func() float64) []float64 {
	f.X, f.targets, f.θ, f.m, f.n = X, y, θ, count(X), count(θ)
	f.predictions, f.z = make([]float64, len(X)), 0
	for i, x := range X {
		f.predictions[i] = f.link(f.hypothesis(x, θ))
	}
	divisor := extra * f.stage("divisor", f.m)
	sums := make([]float64, width)
	for f.i = f.index("first row", 0); f.i < f.index("end of the rows", len(X)); f.i++ {
		if f.has("row by row") && f.i != f.turn {
			continue
		}
		f.x = X[f.i]
		partners := y[f.i : f.i+1]
		if f.has("every y") {
			partners = y
		}
		for _, f.y = range partners {
			f.residual = f.residualOf(f.predictions[f.i])
			for f.j = range sums {
				sums[f.j] = f.stage("sum so far", sums[f.j]) + term()
			}
		}
		if f.has("divided in the loop") {
			sums = times(1/divisor, sums)
		}
	}
	if f.has("divided in the loop") {
		divisor = 1
	}
	divided := func(sum float64) float64 { return f.stage("factor", 1) * sum / divisor }
	return f.entries("mean", each(f.entries("sum", sums), divided))
}

// link makes a prediction from θ·x.
func (f *formula) link(z float64) float64 {
	f.z = z
	if f.isLogistic {
		return f.stage("h", f.sigmoid(z))
	}
	return f.stage("h", z)
}

func (f *formula) residualOf(h float64) float64 {
	f.h = h
	return f.stage("residual", h-f.y)
}

const wholeNumbers = "You may be dividing whole numbers: Go drops the remainder, so 1/m and 1/2 are both 0. " +
	"Convert with float64 before you divide. Any other factor of 0 has the same effect."

// meanVariants are the mistakes of any mean over the rows of predictions.
var meanVariants = slices.Concat([]variant{
	{"no 1/m", "You may have forgotten to divide the sum by m, the number of rows.", setting("divisor", 1)},
	{"multiplied by m", "You may be multiplying by m where you should divide. " +
		"Go reads a / 2 * m as (a / 2) * m, so put the whole divisor in parentheses.",
		at("divisor", func(f *formula) float64 { return 1 / f.m })},
	{"m − 1 for m", "You may be dividing by one less than the number of rows. There are {m} rows.",
		at("divisor", func(f *formula) float64 { return f.m - 1 })},
	{"n for m", "You may be dividing by the length of a row. m is the number of rows, {m} here.",
		at("divisor", func(f *formula) float64 { return f.n })},
	{"divided by m twice", "You may be dividing by m twice: inside the loop and after it, or inside a square.",
		at("divisor", func(f *formula) float64 { return f.m * f.m })},
	{"integer division", wholeNumbers, at("divisor", func(f *formula) float64 { return 1 / math.Floor(1/f.m) })},
	{"last row skipped", "Your loop over the rows may stop one row early. All {m} rows count.",
		at("end of the rows", func(f *formula) float64 { return f.right - 1 })},
	{"first row skipped", "Your loop over the rows may start at 1. Formulas count from 1, but Go counts from 0.",
		setting("first row", 1)},
	{"sum overwritten", "Only the last row counts. " +
		"You may be replacing the sum (=) where you should add to it (+=), or adding after the loop has ended.",
		at("first row", func(f *formula) float64 { return f.m - 1 })},
	{"first row only", "Only the first row counts. You may have a return or a break inside the loop over the rows.",
		setting("end of the rows", 1)},
	{"divided inside the loop", "You may be dividing the running sum after every row. Divide once, after the loop.",
		always("divided in the loop")},
	{"sum added to itself", "You may have written sum += sum + …, which doubles the sum in every round.",
		scaling("sum so far", 2)},
	{"every prediction with every y", "You may be comparing every prediction with every y. " +
		"Each belongs with its own: use one index for both.", always("every y")},
	{"prediction not reset", "Your θ·x for one row may still hold those of the rows before it. " +
		"Start that sum again from 0 for each row.", at("θ·x", func(f *formula) float64 { return f.z + f.right })},
	{"last term only", "Your prediction may hold only the last term of θ·x. " +
		"Add each term to it (+=), and do not replace it (=).", setting("θ·x so far", 0)},
}, predictionVariants)

// residualVariants are the mistakes in h − y.
var residualVariants = []variant{
	{"y added", "You may be adding y to the prediction. The residual is the prediction minus y.",
		at("residual", func(f *formula) float64 { return f.h + f.y })},
	{"y left out", "You may have forgotten to subtract y from the prediction.",
		at("residual", func(f *formula) float64 { return f.h })},
	{"residual not reset", "Your residual for one row may still hold those of the rows before it. " +
		"Each row has its own.",
		at("residual", func(f *formula) float64 { return total(f.predictions[:f.i+1]) - total(f.targets[:f.i+1]) })},
}

// linearVariants are the mistakes that need a prediction with no sigmoid.
var linearVariants = []variant{
	{"y subtracted for each feature", "You may be subtracting y inside the loop over the features. " +
		"Finish the prediction, then subtract y once.",
		at("residual", func(f *formula) float64 { return f.h - f.n*f.y })},
	{"y inside the prediction", "You may be computing θ·(x − y). Finish θ·x first, then subtract y.",
		at("residual", func(f *formula) float64 { return f.h - total(f.θ)*f.y })},
	{"extra sigmoid", "You may be passing the prediction through a sigmoid. Linear regression uses θ·x as it is.",
		applying("h", sigmoid)},
}
