package probe

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

type vector = []float64

func asFunction(f any) Function {
	return func(input []reflect.Value) (results []reflect.Value, ended bool) {
		defer func() {
			if recover() != nil {
				ended = true
			}
		}()
		return reflect.ValueOf(f).Call(input), true
	}
}

// exercise returns a function that makes the Case of a wrong answer.
func exercise[F any](parameters string, solution F, inputs ...[]any) func(answer F) Case {
	c := Case{Parameters: strings.Fields(parameters), Solution: asFunction(solution)}
	for _, arguments := range inputs {
		var input []reflect.Value
		for k, argument := range arguments {
			input = append(input, reflect.ValueOf(argument).Convert(reflect.TypeFor[F]().In(k)))
		}
		c.Inputs = append(c.Inputs, input)
		c.Expected = append(c.Expected, reflect.ValueOf(solution).Call(input))
	}
	return func(answer F) Case {
		c.Answer = asFunction(answer)
		return c
	}
}

func rmse(y, p vector) float64 { return floats.Distance(y, p, 2) / math.Sqrt(float64(len(y))) }

func shrink(θ, α float64, steps int) float64 { return θ * math.Pow(1-α, float64(steps)) }

func rowLoss(p, y float64) float64 { return -y*math.Log(p) - (1-y)*math.Log(1-p) }

func columnSums(X [][]float64) vector {
	sums := make(vector, len(X[0]))
	for _, row := range X {
		floats.Add(sums, row)
	}
	return sums
}

func damped(m, s, t float64) float64 { return m * t / (1 + t) / (math.Sqrt(s) + 1e-8) }

var (
	ofRMSE = exercise("y p", rmse,
		[]any{vector{1, 2, 6}, vector{2, 2, 4}}, []any{vector{3, -1}, vector{0, 2.5}},
		[]any{vector{5, 7, -9, 4, 1}, vector{5.5, 6, -7, 3, 4}})
	ofShrink  = exercise("θ α steps", shrink, []any{8, 0.25, 3}, []any{-3, 0.4, 2}, []any{5, 0.1, 7})
	ofRowLoss = exercise("p y", rowLoss, []any{0.8, 1}, []any{0.8, 0}, []any{0.1, 1}, []any{0.35, 0})
	ofScaled  = exercise("θ λ", func(θ vector, λ float64) vector { return times(λ, θ) },
		[]any{vector{2, 3, -4}, 0.1}, []any{vector{-1, 5}, 3}, []any{vector{7, 1, 2, -6}, 0.5})
	ofSpread = exercise("x", func(x vector) float64 { return stat.PopVariance(x, nil) },
		[]any{vector{1, 2, 6}}, []any{vector{3, -1}}, []any{vector{5, 7, -9, 4}})
	ofSums = exercise("X", columnSums,
		[]any{[][]float64{{2, 3}, {4, 5}, {6, 8}}}, []any{[][]float64{{-1, 2, 5, 3}, {7, 4, -2, 6}}})
	ofDamped = exercise("m s t", damped,
		[]any{0.3, 0.04, 1}, []any{-0.5, 0.09, 2}, []any{1.5, 2, 10}, []any{2e-9, 4e-19, 3})
	ofPlace = exercise("name names", func(name string, names []string) int { return slices.Index(names, name) },
		[]any{"b", []string{"a", "b", "c"}}, []any{"c", []string{"a", "b", "c", "d"}}, []any{"x", []string{"x", "y"}})
	ofExcess = exercise("x limit", func(x, limit float64) float64 { return max(0, x-limit) },
		[]any{5, 2}, []any{1, 3}, []any{-2, 0.5}, []any{9, 1})
	ofLine = exercise("a b", func(a, b float64) (float64, float64) { return a + b, a * b },
		[]any{2, 3}, []any{-1, 4}, []any{0.5, 7})
)

func TestEachProbeNamesItsMistake(t *testing.T) {
	for _, c := range []struct {
		probe, label, says string
		wrong              Case
	}{
		{"bestGuess, of two results", "results swapped", "wrong order",
			ofLine(func(a, b float64) (float64, float64) { return a * b, a + b })},
		{"alwaysZero", "always 0", "always 0", ofRMSE(func(_, _ vector) float64 { return 0 })},
		{"wrongFactor", "wrong divisor", "division by len(y) under a root",
			ofRMSE(func(y, p vector) float64 { return floats.Distance(y, p, 2) })},
		{"wrongFactor, in the change", "constant factor", "the change to θ is twice what it should be",
			ofShrink(func(θ, α float64, steps int) float64 { return 2*shrink(θ, α, steps) - θ })},
		{"bestGuess, of the result", "wrong power", "left out a square root",
			ofRMSE(func(y, p vector) float64 { return rmse(y, p) * rmse(y, p) })},
		{"bestGuess, of an argument", "off by one", "would be right if steps were 4",
			ofShrink(func(θ, α float64, steps int) float64 { return shrink(θ, α, steps+1) })},
		{"bestGuess, with two causes", "sign of y", "Or the same may have happened to p.",
			ofRMSE(func(y, p vector) float64 { return rmse(y, times(-1, p)) })},
		{"extraTerm", "extra term", "off by 1", ofRMSE(func(y, p vector) float64 { return 1 + rmse(y, p) })},
		{"extraTerm, of a step", "θ updated", "an updated θ",
			exercise("x θ", func(x, θ vector) vector { return times(floats.Dot(x, θ), x) },
				[]any{vector{2, 3}, vector{1, -4}}, []any{vector{-1, 5, 2}, vector{3, 2, 7}})(func(x, θ vector) vector {
				return minus(θ, times(0.1*floats.Dot(x, θ), x))
			})},
		{"explainSimpleCase, of a part", "flipped sign", "In entry 0 of the result",
			ofScaled(func(θ vector, λ float64) vector { return append(vector{-λ * θ[0]}, times(λ, θ[1:])...) })},
		{"bestGuess, of a loop", "first entry skipped", "starts at entry 1", ofRMSE(func(y, p vector) float64 {
			return floats.Distance(y[1:], p[1:], 2) / math.Sqrt(float64(len(y)))
		})},
		{"unusedArgument", "α has no effect", "or cancels out",
			ofShrink(func(θ, _ float64, steps int) float64 { return shrink(θ, 0.01, steps) })},
		{"nearlyRight, but for ε", "wrong for tiny numbers", "small constant",
			ofDamped(func(m, s, t float64) float64 { return m * t / (1 + t) / math.Sqrt(s) })},
		{"alwaysZero, or nearly", "far too small", "1e8",
			ofDamped(func(m, s, t float64) float64 { return m * t / (1 + t) / (math.Sqrt(s) + 1e8) })},
		{"explainSimpleCase", "flipped sign", "In the term that counts when y is 0",
			ofRowLoss(func(p, y float64) float64 { return -y*math.Log(p) + (1-y)*math.Log(1-p) })},
		{"nearlyRight", "nearly right", "within 5%",
			ofRowLoss(func(p, y float64) float64 { return rowLoss(math.Min(p+1e-4, 1), y) })},
		{"wrongPower", "wrong power", "Doubling x should multiply the result by 4. Yours is multiplied by 2.",
			ofSpread(func(x vector) float64 { return floats.Norm(minus(x, vector{mean(x)}), 1) })},
		{"partWithOneArgument", "part with t", "changes with t",
			ofDamped(func(m, s, t float64) float64 { return damped(m, s, t) * (2 + t) })},
		{"rightInSimpleCase, of a loop", "right only with a single step", "computed only once",
			ofShrink(func(θ, α float64, steps int) float64 { return θ - float64(steps)*α*θ })},
		{"rightInSimpleCase, of a mean", "right only when the mean of x is 0", "subtract the mean",
			ofSpread(func(x vector) float64 { return floats.Dot(x, x) / float64(len(x)) })},
		{"notZeroAtZero", "not 0 when λ is 0", "+ for *",
			ofScaled(func(θ vector, λ float64) vector { return minus(θ, vector{-λ}) })},
		{"straightLine", "function left out", "logarithm",
			ofRowLoss(func(p, y float64) float64 { return -y*p - (1-y)*(1-p) })},
		{"bestGuess, with a factor", "wrong power", "You may also have left out a division by len(y)",
			ofRMSE(func(y, p vector) float64 { return math.Pow(floats.Distance(y, p, 2), 2) })},
		{"bestGuess, of a list of strings", "wrong index", "if names were [c a b]",
			ofPlace(func(name string, names []string) int { return (slices.Index(names, name) + 1) % len(names) })},
		{"extraTerm, in a denominator", "wrong denominator", "a term too many or too few",
			ofRMSE(func(y, p vector) float64 { return 1 / (1 + 1/rmse(y, p)) })},
		{"rightInSimpleCase, of an intercept", "right only when θ[0] is 0", "how θ[0] is used",
			ofScaled(func(θ vector, λ float64) vector { return times(λ+θ[0]*θ[0]*λ*λ, θ) })},
		{"rightInSimpleCase, of a branch", "right only where it should not be 0", "a result that should be 0",
			ofExcess(func(x, limit float64) float64 { return math.Max(x-limit, math.Min(0, x-limit)*x*x) })},
		{"rightInPart", "right only in entry 0", "not reset after the first entry", ofSums(func(X [][]float64) vector {
			return append(columnSums(X)[:1], each(columnSums(X)[1:], math.Sin)...)
		})},
		{"partWithTwoArguments", "part with s and t", "changes with s and t",
			ofDamped(func(m, s, t float64) float64 { return damped(m, s, t) * (1 + math.Exp(s*t)) })},
	} {
		found := Investigate(c.wrong)
		if found.Label != c.label || !strings.Contains(found.Cause+" "+found.Evidence, c.says) {
			t.Errorf("%s: want %q and %q, got %+v", c.probe, c.label, c.says, found)
			continue
		}
		if !strings.Contains(strings.ToLower(found.Cause), "you may ") {
			t.Errorf("%s states its guess as a fact: %s", c.probe, found.Cause)
		}
		got, _ := c.wrong.Answer(found.Input)
		want, _ := c.wrong.Solution(found.Input)
		if !reflect.DeepEqual(each(got, arrayOf), each(found.Got, arrayOf)) || !reflect.DeepEqual(each(want, arrayOf), each(found.Want, arrayOf)) {
			t.Errorf("%s shows results that are not those of its input: %+v", c.probe, found)
		}
		if slices.EqualFunc(each(got, arrayOf), each(want, arrayOf), array.equal) {
			t.Errorf("%s shows an input on which the answer is right: %v", c.probe, each(found.Input, arrayOf))
		}
	}
}

func TestAPanicOnAllButSquareTablesIsNamed(t *testing.T) {
	found := Investigate(ofSums(func(X [][]float64) vector { _ = X[0][len(X)-1]; return columnSums(X) }))
	if found.Label != "rows and columns mixed up" || !strings.Contains(found.Evidence, "len(X) equals len(X[0])") {
		t.Errorf("got %+v", found)
	}
}

func TestTheSameAnswerGetsTheSameCalls(t *testing.T) {
	inputs := func() (seen []vector) {
		Investigate(ofRMSE(func(y, p vector) float64 {
			seen = append(seen, slices.Concat(y, p))
			return math.Cos(y[0]) + math.Sin(p[0])
		}))
		return seen
	}
	first := inputs()
	if len(first) < 30 || len(first) > maxCalls || !reflect.DeepEqual(first, inputs()) {
		t.Errorf("two searches differ, or %d calls is out of range", len(first))
	}
}

func TestTheSearchEndsWithACallThatNeverEnds(t *testing.T) {
	c, calls := ofRMSE(func(y, p vector) float64 { return 2 * rmse(y, p) }), 0
	answer := c.Answer
	c.Answer = func(input []reflect.Value) ([]reflect.Value, bool) {
		if calls++; calls == 10 {
			return nil, false
		}
		return answer(input)
	}
	if found := Investigate(c); found.Label != "" || calls != 10 {
		t.Errorf("got %+v after %d calls", found, calls)
	}
}

func TestTheAnswerGetsOnlySensibleInputs(t *testing.T) {
	type F = func(x vector, p, y float64, size int) float64
	solution := func(x vector, p, y float64, size int) float64 { return floats.Sum(x) * rowLoss(p, y) / float64(size) }
	Investigate(exercise[F]("x p y size", solution,
		[]any{vector{1, 2}, 0.8, 1, 2}, []any{vector{1, -3, 4}, 0.3, 0, 9}, []any{vector{1, 5, 2, 7}, 0.95, 0, 1},
	)(func(x vector, p, y float64, size int) float64 {
		if x[0] != 1 || p <= 0 || p >= 1 || y != 0 && y != 1 || size < 1 {
			t.Errorf("the answer got %v, %v, %v, %v", x, p, y, size)
		}
		return math.Sin(floats.Sum(x) + p + y + float64(size))
	}))
}

func TestAlongRewritesRowsOrColumns(t *testing.T) {
	table := arrayOf(reflect.ValueOf([][]float64{{1, 2, 3}, {4, 5, 6}}))
	dropFirst := func(line []float64) []float64 { return line[1:] }
	for d, want := range [][][]float64{{{4, 5, 6}}, {{2, 3}, {5, 6}}} {
		if got := table.along(d, dropFirst).value(reflect.TypeOf(want)).Interface(); !reflect.DeepEqual(got, want) {
			t.Errorf("along dimension %d: got %v, want %v", d, got, want)
		}
	}
}
