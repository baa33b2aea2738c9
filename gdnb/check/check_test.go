package check

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// diagnosesEach holds each known mistake to code that shares nothing with its formula:
// a student's in student_test.go, or an edit in testdata/beginners.txt, which TestMutants runs.
func diagnosesEach[F any](t *testing.T, e readyMade, written func(student) F) {
	t.Helper()
	edits, err := os.ReadFile("testdata/beginners.txt")
	if err != nil {
		t.Fatal(err)
	}
	trials := e.prepare()
	for _, m := range e.variants {
		v := trials.judge(reflect.ValueOf(written(student(m.label))))
		if v.mistake != m.label && strings.Contains(string(edits), " | "+m.label+" | ") {
			continue
		}
		if v.mistake != m.label || v.example == nil || v.advice == "" || strings.Contains(v.advice, "{m}") {
			t.Errorf("%s with the mistake %q:\n%s", e.call, m.label, v.text())
		}
	}
}

func TestEachKnownMistakeGetsItsOwnDiagnosis(t *testing.T) {
	diagnosesEach(t, hypothesisCheck, func(s student) hypothesisFunc { return s.hypothesis })
	diagnosesEach(t, lossCheck, func(s student) lossFunc { return s.loss })
	diagnosesEach(t, gradientCheck, func(s student) gradientFunc { return s.gradient })
	diagnosesEach(t, stepCheck, func(s student) stepFunc { return s.step })
	diagnosesEach(t, descentCheck, func(s student) loopFunc { return s.descend })
	diagnosesEach(t, epochCheck, func(s student) loopFunc { return s.epoch })
	diagnosesEach(t, zscoreCheck, func(s student) zscoreFunc { return s.zscore })
	diagnosesEach(t, sigmoidCheck, func(s student) sigmoidFunc { return s.sigmoid })
	diagnosesEach(t, logLossCheck, func(s student) lossFunc { return s.logLoss })
	diagnosesEach(t, logLossGradientCheck, func(s student) gradientFunc { return s.logLossGradient })
	diagnosesEach(t, penaltyCheck, func(s student) penaltyFunc { return s.penalty })
	diagnosesEach(t, penaltyGradientCheck, func(s student) penaltyGradientFunc { return s.penaltyGradient })
}

func TestFaultsThatAnyFunctionCanHave(t *testing.T) {
	// While the heap is large, garbage is left to lie, and would count against the later tests' answers.
	defer runtime.GC()
	var holding sync.WaitGroup
	defer holding.Wait()
	release := make(chan struct{})
	defer close(release)
	edited := func(edit func(g []float64) []float64) gradientFunc {
		return func(X [][]float64, y, θ []float64) []float64 { return edit(correct.gradient(X, y, θ)) }
	}
	calls := 0.0
	for _, c := range []struct {
		mistake, says string
		gradient      gradientFunc
	}{
		{"not attempted", "returns nothing", nil},
		{"not attempted", "in place of panic", edited(func([]float64) []float64 { panic("not attempted") })},
		{"not attempted", "returns nothing", edited(func([]float64) []float64 { return nil })},
		{"not attempted", "returns nothing", edited(func(g []float64) []float64 { return make([]float64, len(g)) })},
		{"panic past the end", "index out of range [2] with length 2", edited(func(g []float64) []float64 { g[len(g)]++; return g })},
		{"panic", "panic: oh", edited(func([]float64) []float64 { panic("oh") })},
		{"wrong length", "has length 1, and should have length 2", edited(func(g []float64) []float64 { return g[1:] })},
		{"wrong length", "… 982 more", edited(func(g []float64) []float64 { return append(g, make([]float64, 1000)...) })},
		{"not a finite number", "[NaN 9.5]", edited(func(g []float64) []float64 { g[0] = math.NaN(); return g })},
		{"result varies", "outside the function", edited(func(g []float64) []float64 { calls++; g[0] += calls; return g })},
		{"wrong length", "should have length 3", edited(func([]float64) []float64 { return []float64{1, 2} })},
		{"wrong length", "[1 ", edited(func([]float64) []float64 { return []float64{2.5, 9.5} })}, // right for the first input
		{"endless loop", "still running", edited(func(g []float64) []float64 { <-release; return g })},
		{"too much memory", "appends", edited(func(g []float64) []float64 {
			holding.Add(1)
			defer holding.Done()
			held := make([]byte, 2*memoryLimit)
			<-release
			runtime.KeepAlive(held)
			return g
		})},
		{"caller's slice modified", "y afterwards  [0 3 ", func(X [][]float64, y, θ []float64) []float64 {
			defer func() { y[0] = 0 }()
			return correct.gradient(X, y, θ)
		}},
	} {
		if v := gradientCheck.judge(c.gradient); v.mistake != c.mistake || !strings.Contains(v.text(), c.says) {
			t.Errorf("want %q and %q, got:\n%s", c.mistake, c.says, v.text())
		}
	}
	if v := stepCheck.judge(student("caller's slice modified").step); !strings.Contains(v.advice, "changes θ") {
		t.Errorf("a step in place got:\n%s", v.text())
	}
}

func TestAnUnknownFactorIsMeasured(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// On the first input alone, 6 is what a missing 1/m gives.
	for factor := 6.0; factor > 0.01; factor *= 0.5 + 0.4*random.Float64() {
		v := lossCheck.judge(func(X [][]float64, y, θ []float64) float64 { return factor * correct.loss(X, y, θ) })
		if v.mistake != "constant factor" || !strings.Contains(v.advice, fmt.Sprintf("multiplying by %.4g,", factor)) {
			t.Errorf("the loss times %v got:\n%s", factor, v.text())
		}
	}
}

func TestTwoKnownMistakesAreBothNamed(t *testing.T) {
	v := gradientCheck.judge(func(X [][]float64, y, θ []float64) []float64 {
		return times(count(X), student("no bias term").gradient(X, y, θ))
	})
	if v.mistake != "no 1/m" || !strings.HasPrefix(v.second, "Also (no bias term)") || !strings.Contains(v.html(), "Also") {
		t.Error(v.text())
	}
}

func TestAMistakeInThePredictionCombinesWithOneInTheSlope(t *testing.T) {
	// slopes makes a gradient from one row's term for one entry.
	slopes := func(slope func(θ, x, y float64) float64) gradientFunc {
		return func(X [][]float64, y, θ []float64) []float64 {
			g := make([]float64, len(θ))
			for i, x := range X {
				for j := range g {
					g[j] += slope(θ[j], x[j], y[i]) / count(X)
				}
			}
			return g
		}
	}
	v := gradientCheck.judge(slopes(func(θ, x, y float64) float64 { return (θ*x - y) * θ * x }))
	if v.mistake != "prediction for x_j" || !strings.Contains(v.second, "one term for the prediction") {
		t.Error(v.text())
	}
	v = logLossGradientCheck.judge(slopes(func(_, x, y float64) float64 { return square(sigmoid(x)-y) * x }))
	if !strings.Contains(v.text(), "residual squared") || !strings.Contains(v.text(), "sigmoid of x_j") {
		t.Error(v.text())
	}
}

func TestTheRightStepsShowAListOfOneAsAList(t *testing.T) {
	trials := penaltyCheck.prepare()
	got := trials.working([]reflect.Value{reflect.ValueOf(list(5, 3)), reflect.ValueOf(4.0)})
	want := []string{"θ[j]², from j = 1  [9]", "their sum          9", "λ/2 × sum          18"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnswersAloneStillGetTheProbesThatNeedNoSolution(t *testing.T) {
	e := Exercise[func(x, y float64) float64]{Name: "area(x, y)", Inputs: [][]any{{2, 3}, {5, 4}, {1.5, 7}}, Answers: []any{6, 20, 10.5}}
	for label, answer := range map[string]func(x, y float64) float64{
		"constant factor": func(x, y float64) float64 { return x * y / 2 },
		"y has no effect": func(x, _ float64) float64 { return x * x },
		"wrong result":    func(x, y float64) float64 { return x + y },
	} {
		if v := e.judge(answer); v.mistake != label {
			t.Errorf("want %q, got:\n%s", label, v.text())
		}
	}
}

func probesCope[F any](t *testing.T, e Exercise[F], answer F, says string) {
	t.Helper()
	trials := e.prepare()
	if v := trials.judge(reflect.ValueOf(answer)); trials.probeFault != nil || !strings.Contains(v.text(), says) {
		t.Errorf("want %q, got the fault %v and:\n%s", says, trials.probeFault, v.text())
	}
}

func TestTheProbesTakeAnyTypeOfExercise(t *testing.T) {
	type celsius float32
	probesCope(t, own("kelvin(c)", func(c celsius) celsius { return c + 273 }, []any{celsius(5)}, []any{celsius(-40)}),
		func(c celsius) celsius { return c + 272 }, "off by -1")
	probesCope(t, own("above(x, limit)", func(x, limit float64) bool { return x > limit }, []any{3, 2}, []any{-1, 5}, []any{0.5, 0.25}),
		func(x, limit float64) bool { return x < limit }, "wrong result")
	probesCope(t, own("largest(v)", slices.Max[[]int], []any{[]int{1, 5, 2}}, []any{[]int{7, 3}}, []any{[]int{0, 2, 4, 9}}),
		func(v []int) int { return v[0] }, "first entry only")
	probesCope(t, own("shout(s)", strings.ToUpper, []any{"a"}, []any{"bc"}), strings.ToLower, "wrong result")
	probesCope(t, own("joined(rows)", func(rows [][]float64) []float64 { return slices.Concat(rows...) }, []any{[][]float64{{1}, {2, 3}}}, []any{[][]float64{}}),
		func([][]float64) []float64 { return list(1) }, "✗")
	probesCope(t, own("total(v)", floats.Sum, []any{list()}, []any{list(1, 2)}, []any{list(4, -1, 8)}),
		func(v []float64) float64 { return floats.Sum(v) / count(v) }, "dividing by len(v)")
	probesCope(t, own("rows(n)", func(n int) [][]float64 { return slices.Repeat([][]float64{{1, 2}}, n) }, []any{2}, []any{3}),
		func(n int) [][]float64 { return [][]float64{{1}, {1, 2}} }, "wrong length")
}

func TestTheProbesGiveUpOnAStuckFunction(t *testing.T) {
	release, stdout := make(chan struct{}), os.Stdout
	defer close(release)
	v := lossCheck.judge(func(X [][]float64, y, θ []float64) float64 {
		if len(X) == 2 { // only the probes try so few rows
			<-release
		}
		return 7 * correct.loss(X, y, θ)
	})
	if v.mistake != "wrong result" || v.runaway || v.example == nil || v.working == nil || os.Stdout != stdout {
		t.Error(v.text())
	}
}

// BenchmarkFailingCheck times the longest search: every probe, on the check with the most mistakes.
func BenchmarkFailingCheck(b *testing.B) {
	for b.Loop() {
		descentCheck.judge(func(X [][]float64, y, θ []float64, α float64, steps int) []float64 {
			return correct.descend(X, times(1.7, y), times(0.3, θ), α, steps)
		})
	}
}

func TestAFaultyExerciseSaysWhatToChange(t *testing.T) {
	type F = func(x float64) float64
	for says, spoil := range map[string]func(*Exercise[F]){
		"write Name as a call":           func(e *Exercise[F]) { e.Name = "size" },
		"give it Inputs":                 func(e *Exercise[F]) { e.Inputs = nil },
		"Inputs[0] needs 1 values":       func(e *Exercise[F]) { e.Inputs[0] = []any{1, 2} },
		"must be a float64, not string":  func(e *Exercise[F]) { e.Inputs[0] = []any{"1"} },
		"either a Solution":              func(e *Exercise[F]) { e.Solution = nil },
		"a returned constant would pass": func(e *Exercise[F]) { e.Inputs[1] = []any{2} },
		"the right result is NaN":        func(e *Exercise[F]) { e.Solution = math.Sqrt },
		`the mistake "same" gives`:       func(e *Exercise[F]) { e.Mistakes = map[string]F{"same": math.Abs} },
		`"a" and "b" differ`:             func(e *Exercise[F]) { e.Mistakes = map[string]F{"a": math.Floor, "b": math.Ceil} },
	} {
		e := Exercise[F]{Name: "size(x)", Inputs: [][]any{{-2}, {3.0}}, Solution: math.Abs}
		spoil(&e)
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, says) {
					t.Errorf("want %q, got %q", says, got)
				}
			}()
			e.judge(math.Abs)
		}()
	}
}

func TestAnswersServeSeveralResults(t *testing.T) {
	e := Exercise[func([]float64) (float64, bool)]{
		Name:    "least(v)",
		Inputs:  [][]any{{[]float64{3, 1}}, {[]float64{0.5, 2}}},
		Answers: []any{[]any{1, false}, []any{0.5, true}},
	}
	allPass(t, e, func(v []float64) (float64, bool) { return slices.Min(v), slices.IsSorted(v) })
	if e.judge(func(v []float64) (float64, bool) { return slices.Min(v), true }).passed() {
		t.Error("a wrong second result passed")
	}
}

func TestAnInputMayHoldMissingValues(t *testing.T) {
	known := func(v []float64) []float64 { return slices.DeleteFunc(slices.Clone(v), math.IsNaN) }
	e := own("sumOfKnown(v)", func(v []float64) float64 { return total(known(v)) },
		[]any{list(1, math.NaN(), 2)}, []any{list(4, -1, 8, math.NaN())}, []any{list(5, 2)})
	allPass(t, e, e.Solution)
	probesCope(t, e, func(v []float64) float64 { return average(known(v)) }, "✗")
	probesCope(t, e, func(v []float64) float64 { return total(slices.DeleteFunc(v, math.IsNaN)) }, "changes v")
}

func TestAStudentsTextStaysText(t *testing.T) {
	page := lossCheck.judge(func([][]float64, []float64, []float64) float64 { panic("<script>") }).html()
	if strings.Contains(page, "<script>") || !strings.Contains(page, "&lt;script&gt;") {
		t.Error(page)
	}
}
