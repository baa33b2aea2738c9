package check

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// ZScore checks (x − mean)/deviation, column by column, with the population standard deviation.
// Here the rows of X hold features alone, with no leading 1, and no column is constant.
func ZScore(zscore func(X [][]float64) [][]float64) bool { return zscoreCheck.check(zscore) }

var zscoreCheck = readyMade{
	call:     "zscore(X)",
	function: func(f *formula) any { return f.zscore },
	inputs: inputs(func(p problem) []any { return []any{transposed(append(transposed(p.X)[1:], p.y))} },
		[][]float64{{1, 10}, {1, 40}, {5, 20}, {5, 50}}),
	variants: slices.Concat(deviationVariants, scoreVariants, columnVariants),
	hint:     wrongStatistic,
	steps: []workedStep{
		oneValue("{round}: mean", "mean"), allValues("  x − mean", "distance"),
		oneValue("  the mean of their squares", "variance"), oneValue("  deviation, the root of that", "deviation"),
	},
}

func (f *formula) zscore(X [][]float64) [][]float64 {
	columns := transposed(X)
	if f.has("by rows") {
		columns = X
	}
	scaled := make([][]float64, len(columns))
	for j, column := range columns {
		f.round, f.roundName, f.n = j, fmt.Sprint("column ", j), count(columns)
		f.values = columns[f.index("column", j)]
		if f.has("whole table") {
			f.values = slices.Concat(columns...)
		}
		f.measure()
		for _, f.value = range column {
			scaled[j] = append(scaled[j], f.stage("score", (f.value-f.mean)/f.deviation))
		}
	}
	if f.has("by rows") || f.has("transposed") {
		return scaled
	}
	return transposed(scaled)
}

// measure finds the mean and the deviation of the values.
func (f *formula) measure() {
	f.m = count(f.values)
	f.mean = f.stage("mean", average(f.values))
	f.sum = f.stage("start of the sum", 0)
	for _, f.value = range f.values {
		distance := f.stage("distance", f.value-f.mean)
		f.sum = f.stage("sum so far", f.sum) + f.stage("square", distance*distance)
	}
	variance := f.stage("variance", f.sum/f.stage("divisor", f.m))
	f.deviation = f.stage("deviation", math.Sqrt(variance))
}

// wrongStatistic finds the mean and the deviation that would give a column of the result.
// A wrong mean spoils the deviation too, so it is named first.
func wrongStatistic(input []reflect.Value, got outcome) (label, advice, evidence string) {
	X, Z := input[0].Interface().([][]float64), got.results[0].Interface().([][]float64)
	if got.shape() != (outcome{results: input}).shape() {
		return "", "", ""
	}
	equal := func(a, b any) bool { return same(reflect.ValueOf(a), reflect.ValueOf(b)) }
	for j, x := range transposed(X) {
		z := transposed(Z)[j]
		deviation := (slices.Max(x) - slices.Min(x)) / (slices.Max(z) - slices.Min(z))
		mean := average(x) - deviation*average(z)
		distances := each(x, func(x float64) float64 { return x - mean })
		rightDeviation := math.Sqrt(dot(distances, distances) / count(x))
		const used = "Your column %d is what a %s of %.7g would give. The right one is %.7g."
		switch {
		case !equal(z, times(1/deviation, distances)):
			return "", "", ""
		case math.Abs(mean-average(x)) > 1e-6*deviation:
			advice = "You may be computing the mean wrongly. Look at its loop, and at what you divide by."
			rounded := math.Round(mean*1e9)/1e9 + 0 // adding 0 turns −0 into 0
			return "wrong mean", advice, fmt.Sprintf(used, j, "mean", rounded, average(x))
		case !equal(deviation, rightDeviation):
			advice = "You may be computing the deviation wrongly. " +
				"Look at what you square, at what you divide by, and at anything that you add."
			return "wrong deviation", advice, fmt.Sprintf(used, j, "deviation", deviation, rightDeviation)
		}
	}
	return "", "", ""
}

var deviationVariants = []variant{
	{"m − 1 for m", "You may be using the sample deviation, which divides by m − 1. Divide by all {m} rows.",
		at("divisor", func(f *formula) float64 { return f.m - 1 })},
	{"variance for deviation", "You may be dividing by the variance. The deviation is its square root.",
		applying("deviation", square)},
	{"no 1/m", "You may have forgotten to divide the sum of the squares by m, before you take its root.",
		setting("divisor", 1)},
	{"root before the mean", "You may be taking the root first and dividing by m afterwards. Divide first.",
		at("deviation", func(f *formula) float64 { return f.right / math.Sqrt(f.m) })},
	{"n for m", "You may be dividing the sum of the squares by the number of columns. Divide by the {m} rows.",
		at("divisor", func(f *formula) float64 { return f.n })},
	{"sum overwritten", "You may be replacing the sum of the squares (=) where you should add to it (+=).",
		setting("sum so far", 0)},
	{"mean left out of the squares", "You may be squaring the values themselves. Square their distances from the mean.",
		at("distance", func(f *formula) float64 { return f.value })},
	{"absolute value for square", "You may be adding the distances from the mean without squaring them.",
		applying("square", math.Sqrt)},
	{"squares not reset", "Your sum of squares may still hold the column before. Start it from 0 for each column.",
		at("start of the sum", func(f *formula) float64 { return f.sum })},
}

func (f *formula) valueRange() float64 { return slices.Max(f.values) - slices.Min(f.values) }

const scoreFormula = " A z-score is (x - mean) / deviation."

var scoreVariants = []variant{
	{"mean not subtracted", "You may have forgotten to subtract the mean." + scoreFormula,
		at("score", func(f *formula) float64 { return f.value / f.deviation })},
	{"not divided by the deviation", "You may have forgotten to divide by the deviation." + scoreFormula,
		at("score", func(f *formula) float64 { return f.value - f.mean })},
	{"flipped sign", "You may be subtracting x from the mean." + scoreFormula, scaling("score", -1)},
	{"parentheses missing", "You may have written x - mean / deviation, which divides only the mean." + scoreFormula,
		at("score", func(f *formula) float64 { return f.value - f.mean/f.deviation })},
	{"mean added", "You may be adding the mean." + scoreFormula,
		at("score", func(f *formula) float64 { return (f.value + f.mean) / f.deviation })},
	{"multiplied by the deviation", "You may be multiplying by the deviation." + scoreFormula,
		applying("deviation", reciprocal)},
	{"mean and deviation swapped", "You may have swapped the mean and the deviation." + scoreFormula,
		at("score", func(f *formula) float64 { return (f.value - f.deviation) / f.mean })},
	{"divided by the mean", "You may be dividing by the mean." + scoreFormula,
		at("deviation", func(f *formula) float64 { return f.mean })},
	{"range for deviation", "You may be dividing by the largest value minus the smallest." + scoreFormula,
		at("deviation", (*formula).valueRange)},
	{"min-max scaling", "You may be scaling each column to run from 0 to 1, which is another method." + scoreFormula,
		at("score", func(f *formula) float64 { return (f.value - slices.Min(f.values)) / f.valueRange() })},
	{"divided by the largest value", "You may be dividing by the column's largest value." + scoreFormula,
		at("score", func(f *formula) float64 { return f.value / slices.Max(f.values) })},
	{"integer division", "Your deviation may be 0. Go drops the remainder when it divides whole numbers, " +
		"so 1/m and 1/2 are both 0. Or the sum of the squares is never added to.",
		at("score", func(f *formula) float64 { return math.Inf(1) * f.value })},
}

// columnVariants are the mistakes in the mean, and in which values make a column.
var columnVariants = []variant{
	{"sum for mean", "You may have forgotten to divide the column's sum by m, to get its mean.",
		at("mean", func(f *formula) float64 { return total(f.values) })},
	{"mean over n", "You may be dividing the column's sum by the number of columns. Divide by the {m} rows.",
		at("mean", func(f *formula) float64 { return total(f.values) / f.n })},
	{"mean overwritten", "You may be replacing the mean's sum (=) where you should add to it (+=).",
		at("mean", func(f *formula) float64 { return f.values[len(f.values)-1] / f.m })},
	{"divided inside the loop", "You may be dividing the mean's sum after every row. Divide once, after the loop.",
		at("mean", func(f *formula) (mean float64) {
			for _, x := range f.values {
				mean = (mean + x) / f.m
			}
			return mean
		})},
	{"mean not reset", "Your sum for the mean may still hold the column before. Start it from 0 for each column.",
		at("mean", func(f *formula) float64 { return f.right + f.mean/f.m })},
	{"one mean for the whole table", "You may be using one mean and one deviation for the whole table. " +
		"Each column has its own.", always("whole table")},
	{"first column for all", "You may be using the mean and the deviation of column 0 for every column.",
		setting("column", 0)},
	{"last column for all", "You may be using the mean and the deviation of the last column for every column.",
		at("column", func(f *formula) float64 { return f.n - 1 })},
	{"rows scaled for columns", "You may be scaling each row. " +
		"A row is a sample: scale each column, which is a feature.", always("by rows")},
	{"result transposed", "You may be returning a row for each feature. The result has the shape of X.",
		always("transposed")},
}
