package probe

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A slip spoils one array, which may be an argument or the result. Its cause continues "you may",
// with {it} for the array.
type slip struct {
	label, cause string
	apply        func(t *trial, a array) array
}

const noEffect = "{it} has no effect"

func toEach(f func(x float64) float64) func(*trial, array) array {
	return func(_ *trial, a array) array { return array{shape: a.shape, numbers: each(a.numbers, f)} }
}

func oneMinus(x float64) float64 { return 1 - x }

func replacedBy(x float64) func(*trial, array) array {
	return toEach(func(float64) float64 { return x })
}

// wrongValues are for an argument only. In the result, a factor is measured and not guessed.
var wrongValues = []slip{
	{noEffect, "have left out {it}, or have written a fixed number in its place.", replacedBy(1)},
	{noEffect, "have left out the term with {it}, or have overwritten {it} with 0.", replacedBy(0)},
	{"sign of {it}", "have + and − mixed up beside {it}.", toEach(func(x float64) float64 { return -x })},
	{"{it} doubled", "be counting {it} twice, or have left out a ½ beside it.",
		toEach(func(x float64) float64 { return 2 * x })},
	{"{it} halved", "have a ½ beside {it} that does not belong.", toEach(func(x float64) float64 { return x / 2 })},
}

var wrongLabels = []slip{
	{noEffect, "be using the formula for {it} = 1 whatever {it} is. Look at the term for {it} = 0.", replacedBy(1)},
	{"1 minus", "have {it} and 1 − {it} mixed up.", toEach(oneMinus)},
}

var wrongCounts = []slip{
	{noEffect, "have left out {it}. If it counts the rounds of a loop, look for a return inside it.", replacedBy(1)},
	{"off by one", "be counting one too many for {it}. Look for <= where < belongs, or a + 1.",
		toEach(func(n float64) float64 { return n + 1 })},
	{"off by one", "be counting one too few for {it}. Look for a loop that starts at 1, or a − 1.",
		toEach(func(n float64) float64 { return n - 1 })},
	{"{it} halved", "be counting only half of {it}. Look for a counter that goes up twice in each round.",
		toEach(func(n float64) float64 { return math.Ceil(n / 2) })},
}

var wrongOperations = []slip{
	{"wrong power", "have left out a square root, or be squaring {it} once too often.",
		toEach(func(x float64) float64 { return x * x })},
	{"wrong power", "be taking a square root of {it} once too often, or have left out a square.", toEach(math.Sqrt)},
	{"upside down", "have {it} upside down: look for * and / mixed up, or a fraction the wrong way up.",
		toEach(func(x float64) float64 { return 1 / x })},
	{"sign lost", "be dropping the sign of {it}, with math.Abs or in one branch of an if.", toEach(math.Abs)},
	{"1 minus", "have left out a “1 −” in front of {it}, or have one too many.", toEach(oneMinus)},
	{"rounded", "be cutting {it} to a whole number. int(x) drops the fraction, and so does dividing two ints.",
		toEach(math.Trunc)},
	{"rounded", "be rounding {it}, or turning it into 0 or 1 with a threshold.", toEach(math.Round)},
	{"clipped", "be cutting {it} off at 0. It can be negative here.",
		toEach(func(x float64) float64 { return max(0, x) })},
	{"extra sigmoid", "be passing {it} through a sigmoid once too often.",
		toEach(func(x float64) float64 { return 1 / (1 + math.Exp(-x)) })},
}

// mixUps are the ways in which another single number can get into the term of one of the same kind.
func mixUps(other parameter) []slip {
	name := other.name
	with := func(f func(x, other float64) float64) func(*trial, array) array {
		return func(t *trial, a array) array { return scalar(f(a.numbers[0], other.number(t))) }
	}
	if other.kind == count {
		return []slip{{"integer division", "be dividing {it} by " + name + " as whole numbers, " +
			"which drops the remainder. Convert each with float64, then divide.",
			with(func(n, other float64) float64 { return n - math.Mod(n, max(1, other)) })}}
	}
	const weight, look = "wrong factor on {it}", ". Look at the parentheses."
	return []slip{
		{noEffect, "have written " + name + " where {it} belongs.",
			with(func(_, other float64) float64 { return other })},
		{weight, "be multiplying {it} by " + name + " where you should not" + look,
			with(func(x, other float64) float64 { return x * other })},
		{weight, "be dividing {it} by " + name + ", or not multiplying it by " + name + look,
			with(func(x, other float64) float64 { return x / other })},
		{weight, "be multiplying {it} by 1 − " + name + ", as another version of the formula does.",
			with(func(x, other float64) float64 { return x * (1 - other) })},
	}
}

// shortLoops visit only some of the items. %s is the word for one, such as "row".
var shortLoops = []struct {
	label, cause string
	visits       func(line []float64) []float64
}{
	{"last %s skipped", "have a loop that stops one %s early.",
		func(line []float64) []float64 { return line[:max(1, len(line)-1)] }},
	{"first %s skipped", "have a loop that starts at %s 1. Go counts from 0.", afterFirst},
	{"first %s only", "be using only the first %s. Look for a return or a break inside the loop.", onlyFirst},
	{"last %s only", "be replacing a sum (=) where you should add to it (+=), so only the last %s counts.", onlyLast},
}

// byEntry rewrites each entry of the lines that run along dimension d.
func byEntry(d int, entry func(line []float64, i int) float64) func(*trial, array) array {
	rewritten := func(line []float64) []float64 {
		return indexed(line, func(i int, _ float64) float64 { return entry(line, i) })
	}
	return func(_ *trial, a array) array { return a.along(d, rewritten) }
}

// entryAt gives 0 for a place outside the line.
func entryAt(line []float64, i int) float64 {
	if i < 0 || i >= len(line) {
		return 0
	}
	return line[i]
}

func withoutFirst(line []float64, i int) float64 { return line[i] * min(1, float64(i)) }

func reversed(line []float64, i int) float64 { return line[len(line)-1-i] }

const (
	wrongIndex = "wrong index"
	shifted    = "have shifted {it} by one place. Look for an index that is off by one."
)

// wrongIndexes lists those of an array like the given one.
func wrongIndexes(like array) (slips []slip) {
	for d := range like.shape {
		item := like.item(d)
		pooled := "be adding up {it} too early, or pairing every " + item + " with every other. " +
			"Each " + item + " belongs with its own partner."
		slips = append(slips, []slip{
			{wrongIndex, "be using " + item + " 0 of {it} in every place. " +
				"Look for a 0 where the loop's index belongs, or for a missing factor such as x[j].",
				byEntry(d, func(v []float64, _ int) float64 { return v[0] })},
			{wrongIndex, "be using " + item + " 1 of {it} in every place. Look for a 1 where the loop's index belongs.",
				byEntry(d, func(v []float64, _ int) float64 { return entryAt(v, 1) })},
			{wrongIndex, "be using the last " + item + " of {it} in every place. " +
				"Look for a variable that is used after its loop, or one slice that is shared by all.",
				byEntry(d, func(v []float64, _ int) float64 { return v[len(v)-1] })},
			{wrongIndex, "have {it} in the reverse order. Look for an index that counts from the wrong end.",
				byEntry(d, reversed)},
			{wrongIndex, shifted, byEntry(d, func(v []float64, i int) float64 { return entryAt(v, i-1) })},
			{wrongIndex, shifted, byEntry(d, func(v []float64, i int) float64 { return entryAt(v, i+1) })},
			{"sum not reset", "be keeping a running total of {it}. Start the sum again from 0 for each " + item + ".",
				byEntry(d, func(v []float64, i int) float64 { return floats.Sum(v[:i+1]) })},
			{"one sum for all", pooled, byEntry(d, func(v []float64, _ int) float64 { return floats.Sum(v) })},
			{"one sum for all", pooled, byEntry(d, func(v []float64, _ int) float64 { return mean(v) })},
			{"first " + item + " skipped", "have left out " + item + " 0 of {it}. Look for a loop that starts at 1.",
				byEntry(d, withoutFirst)},
			{"last " + item + " only", "be using only the last " + item + " of {it}. Look for = where += belongs.",
				byEntry(d, func(v []float64, i int) float64 { return v[i] * float64((i+1)/len(v)) })},
		}...)
	}
	return slips
}
