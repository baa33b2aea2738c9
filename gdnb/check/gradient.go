package check

import (
	"math"
	"slices"
)

// Gradient checks ∂J/∂θ[j] = 1/m Σ (h(X[i]) − y[i])·X[i][j], one entry for each j.
func Gradient(gradient func(X [][]float64, y, θ []float64) []float64) bool {
	return gradientCheck.check(gradient)
}

var gradientCheck = readyMade{
	call:     "gradient(X, y, θ)",
	function: func(f *formula) any { return f.gradient },
	inputs:   lossCheck.inputs,
	steps: []workedStep{
		allValues("h = θ·x, for each row", "h"), allValues("h − y", "residual"), allValues("(h − y) × x[{j}]", "slope"),
		allValues("the sum for each j", "sum"), allValues("gradient = sums / {m}", "mean"),
	},
	variants: slices.Concat(gradientVariants, linearVariants, []variant{
		{"loss for gradient", "You may be using the loss where its gradient belongs. " +
			"The gradient has no square, and multiplies each residual by x[j].",
			at("slope", func(f *formula) float64 { return square(f.residual) / 2 })},
		{"prediction not finished", "You may be using the residual inside the loop that computes the prediction. " +
			"Finish the prediction first.",
			forEachTerm("slope", func(f *formula, k int) float64 {
				residual := f.residualOf(dot(f.θ[:k+1], f.x))
				return residual * f.stage("feature", f.x[f.j])
			})},
	}),
}

func (f *formula) gradient(X [][]float64, y, θ []float64) []float64 {
	f.lastMeans = f.means(X, y, θ, len(θ), 1, func() float64 {
		f.residual = f.stage("residual of the entry", f.residual)
		f.feature = f.stage("feature", f.x[f.j])
		return f.stage("slope", f.residual*f.feature)
	})
	f.lastM = f.m
	return f.entries("gradient", f.lastMeans)
}

// gradientVariants are the mistakes that the linear and the logistic gradient share.
var gradientVariants = slices.Concat([]variant{
	{"flipped sign", "You may be computing y minus the prediction, or have a minus too many. " +
		"The residual is the prediction minus y.", scaling("factor", -1)},
	{"no ½", "You may have a factor of 2 too many. The 2 that comes down from the square cancels the ½ in J.",
		scaling("factor", 2)},
	{"½ kept", "You may have kept the ½ of J. It cancels the 2 that comes down from the square.",
		scaling("factor", 0.5)},
	{"flipped sign and no 1/m", "You may have the sign wrong, and have forgotten to divide by m as well. " +
		"The residual is the prediction minus y.", both(scaling("factor", -1), setting("divisor", 1))},
}, meanVariants, featureVariants, slopeVariants, entryVariants, residualVariants)

const (
	summedFirst = "You may be adding up the residuals first, and multiplying by the features afterwards. " +
		"Multiply each residual by its own X[i][j], then add."
	oneRow = "You may be multiplying every residual by the features of one row, perhaps after the loop. " +
		"Each residual belongs with its own X[i][j]."
	mixedUp = "You may be using the gradient's j inside the prediction. " +
		"The prediction needs its own loop, with one index for both θ and x."
	notReset = "Your sum for one entry of the gradient may still hold the entry before it. " +
		"Start it again from 0 for each j."
)

// featureVariants multiply the residual by something other than X[i][j].
var featureVariants = []variant{
	{"residual not multiplied by x_j", "You may have forgotten to multiply the residual by X[i][j], " +
		"or be using the gradient of θ[0] for every entry.", setting("feature", 1)},
	{"θ_j for x_j", "You may be multiplying the residual by θ[j]. The slope of θ[j]·x[j] along θ[j] is x[j].",
		at("feature", func(f *formula) float64 { return f.θ[f.j] })},
	{"x[1] for x_j", "You may be multiplying by X[i][1] for every entry of the gradient. Entry j needs X[i][j].",
		at("feature", func(f *formula) float64 { return f.x[1] })},
	{"summed before multiplying", summedFirst,
		at("feature", func(f *formula) float64 { return total(transposed(f.X)[f.j]) })},
	{"summed before multiplying", summedFirst,
		at("feature", func(f *formula) float64 { return average(transposed(f.X)[f.j]) })},
	{"one row's x for all", oneRow, at("feature", func(f *formula) float64 { return f.X[len(f.X)-1][f.j] })},
	{"one row's x for all", oneRow, at("feature", func(f *formula) float64 { return f.X[0][f.j] })},
	{"one row's x for all", oneRow, at("feature", func(f *formula) float64 { return f.X[min(1, len(f.X)-1)][f.j] })},
	{"one sum for all entries", "You may be adding all the entries of the gradient into one number. " +
		"Each θ[j] needs its own sum.", at("feature", func(f *formula) float64 { return total(f.x) })},
	{"x_j shifted", "You may be multiplying by X[i][j-1]. Each row begins with x0 = 1, so entry j needs X[i][j].",
		at("feature", func(f *formula) float64 { return f.x[max(0, f.j-1)] })},
	{"x_j twice", "You may be multiplying by X[i][j] twice. The residual is multiplied by it once.",
		applying("feature", square)},
	{"y for x_j", "You may be multiplying the residual by y. It is multiplied by X[i][j].",
		at("feature", func(f *formula) float64 { return f.y })},
	{"prediction for x_j", "You may be multiplying the residual by the prediction. It is multiplied by X[i][j].",
		at("feature", func(f *formula) float64 { return f.h })},
}

// predictingFrom gives each entry of the gradient a θ·x of its own.
func predictingFrom(z func(f *formula) float64) edits {
	return at("residual of the entry", func(f *formula) float64 { return f.residualOf(f.link(z(f))) })
}

// slopeVariants are the other mistakes in one row's term.
var slopeVariants = []variant{
	{"parentheses missing", "You may have written h - y * x, so that only y is multiplied by x[j]. " +
		"Put h - y in parentheses.", at("slope", func(f *formula) float64 { return f.h - f.y*f.feature })},
	{"only h multiplied", "You may be multiplying only the prediction by x[j]. Subtract y first, then multiply.",
		at("slope", func(f *formula) float64 { return f.h*f.feature - f.y })},
	{"residual squared", "You may be squaring the residuals. The gradient uses each as it is, with its sign.",
		at("slope", func(f *formula) float64 { return square(f.residual) * f.feature })},
	{"absolute residual", "You may be taking the absolute value of the residuals. Their signs say which way to go.",
		at("slope", func(f *formula) float64 { return math.Abs(f.residual) * f.feature })},
	{"one term for the prediction", "You may be predicting from θ[j]·x[j] alone. " +
		"Every entry of the gradient needs the whole prediction.",
		predictingFrom(func(f *formula) float64 { return f.θ[f.j] * f.x[f.j] })},
	{"indexes mixed up", mixedUp, predictingFrom(func(f *formula) float64 { return total(f.θ) * f.x[f.j] })},
	{"indexes mixed up", mixedUp, predictingFrom(func(f *formula) float64 { return f.θ[f.j] * total(f.x) })},
}

func leftAtZero(condition func(j int) bool) edits {
	return at("gradient", func(f *formula) float64 {
		if condition(f.j) {
			return 0
		}
		return f.right
	})
}

// entryVariants are the mistakes in the loop over j.
var entryVariants = []variant{
	{"sum not reset", notReset, at("gradient", func(f *formula) float64 { return f.right + f.previous })},
	{"sum not reset", notReset, at("gradient", func(f *formula) float64 { return f.right + f.previous/f.m })},
	{"no gradient for the bias", "Your loop over j may start at 1, so that θ[0] never moves. " +
		"It is a parameter like the others.", leftAtZero(func(j int) bool { return j == 0 })},
	{"two parameters only", "You may be handling only θ[0] and θ[1]. θ can have any length, so loop over all of it.",
		leftAtZero(func(j int) bool { return j > 1 })},
	{"entries swapped", "You may have swapped the gradients of θ[0] and θ[1]. Entry j belongs to θ[j].",
		at("gradient", func(f *formula) float64 { return f.lastMeans[swapped(f.j)] })},
	{"first parameter only", "Only θ[0] gets a gradient. You may have a return inside the loop over j.",
		leftAtZero(func(j int) bool { return j > 0 })},
}
