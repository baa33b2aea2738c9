package gdnb_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

func measured(loss func(a, b float64) float64) gdnb.Problem {
	return gdnb.Function(func(θ []float64) float64 { return loss(θ[0], θ[1]) }, nil)
}

func TestSolveFindsALocalMinimumOfAnyLoss(t *testing.T) {
	classes := gdnb.NewData(randomClasses(seeded(30), 60, 2)).ZScore()
	for name, c := range map[string]struct {
		problem     gdnb.Problem
		start, want []float64
	}{
		"Rosenbrock":   {measured(func(a, b float64) float64 { return (1-a)*(1-a) + 100*(b-a*a)*(b-a*a) }), list(-1.2, 1), list(1, 1)},
		"two wells":    {measured(func(a, b float64) float64 { return (a*a-4)*(a*a-4) + b*b - 50 }), list(0.3, 1), list(2, 0)},
		"own lasso":    {gdnb.Lasso(measured(func(a, b float64) float64 { return ((a-3)*(a-3) + (b-0.5)*(b-0.5)) / 2 }), 1), list(1, 1), list(2, 0)},
		"own log loss": {gdnb.PerRow(classes, logLoss, nil), nil, gdnb.Solve(gdnb.Logistic(classes)).Theta},
	} {
		run := gdnb.Solve(c.problem, gdnb.Settings{Start: c.start})
		requireNear(t, name, 1e-6, run.Theta, c.want)
		if d := run.Diagnose(); d.Verdict != gdnb.Converged || !d.Estimated || d.Warnings != nil || run.Stop != gdnb.StopConverged {
			t.Errorf("%s: %v\n%v", name, run, d)
		}
	}
}

func TestAnyLossGetsAVerdictAndARemedy(t *testing.T) {
	X, y := randomClasses(seeded(31), 60, 2)
	for _, x := range X {
		x[0] = 60 + 20*x[0]
	}
	raw := gdnb.NewData(X, y)
	bowl := measured(func(a, b float64) float64 { return a*a + 3*b*b })
	wrong := gdnb.Function(bowl.Loss, func(θ []float64) []float64 { return list(2*θ[0], 6*θ[1]-1) })
	from := func(α, a, b float64) gdnb.Settings { return gdnb.Settings{Alpha: α, Start: list(a, b), Steps: 100} }
	for _, c := range []struct {
		problem  gdnb.Problem
		settings gdnb.Settings
		verdict  gdnb.Verdict
		remedy   remedy.Kind
		says     string
	}{
		{gdnb.Logistic(raw), gdnb.Settings{Alpha: 0.5}, gdnb.Diverged, remedy.LowerAlpha, `"x1" is most to blame`},
		{gdnb.Logistic(raw.ZScore()), gdnb.Settings{Alpha: 1e-3}, gdnb.NotConverged, remedy.RaiseAlpha, "Near the optimum"},
		{gdnb.Logistic(raw.ZScore()), gdnb.Settings{Alpha: 0.2, Batch: 1, Epochs: 50}, gdnb.NotConverged, remedy.DecayAlpha, "noise floor"},
		{bowl, from(0.34, 1, 1), gdnb.Diverged, remedy.LowerAlpha, "the loss grew"},
		{bowl, from(1e-4, 1, 1), gdnb.NotConverged, remedy.RaiseAlpha, "by an estimate"},
		{wrong, from(0.1, 1, 1), gdnb.NotConverged, remedy.MendGradient, "wrong for θ[1]"},
		{measured(func(a, b float64) float64 { return a*a + (b*b-1)*(b*b-1) }), from(0.1, 1, 0), gdnb.NotConverged, remedy.MoveStart, "saddle"},
		{measured(func(a, b float64) float64 { return -math.Exp(-a*a - b*b) }), from(0.1, 40, 40), gdnb.NotConverged, remedy.MoveStart, "plateau"},
		{measured(func(a, b float64) float64 { return a*a + b*b*b }), from(0.1, 1, 0), gdnb.NotConverged, remedy.MoreSteps, "lower nearby"},
		{measured(func(a, b float64) float64 { return -a*a - b*b }), from(100, 1, 1), gdnb.NotConverged, remedy.MendLoss, "without limit"},
	} {
		d := gdnb.Descend(c.problem, c.settings).Diagnose()
		if c.remedy != remedy.MendLoss {
			requireVerdict(t, d, c.verdict)
		}
		requireRemedy(t, d, c.remedy)
		requireText(t, d, c.says)
		t.Log(d)
	}
	requireText(t, gdnb.Descend(gdnb.Logistic(raw), gdnb.Settings{Alpha: 0.5}), "has grown from 0.693")
}

// The least absolute error is on a line through two of the samples.
func TestAMinimumAtACornerIsToldFromACrease(t *testing.T) {
	absolute := func(x []float64, y float64, θ []float64) float64 { return math.Abs(gdnb.Hypothesis(x, θ) - y) }
	random, counts := seeded(32), map[bool]int{}
	for range 10 {
		d := gdnb.NewData(randomTable(random, 9, 1, 0, 1))
		p, x, y := gdnb.PerRow(d, absolute, nil), d.Column("x1"), d.Y()
		var corners [][]float64
		for i := range x {
			for k := range i {
				slope := (y[i] - y[k]) / (x[i] - x[k])
				corners = append(corners, list(y[i]-slope*x[i], slope))
			}
		}
		best := slices.MinFunc(corners, func(a, b []float64) int { return cmp.Compare(p.Loss(a), p.Loss(b)) })
		for _, θ := range append(corners, gdnb.Solve(p).Theta) {
			got := gdnb.Descend(p, gdnb.Settings{Alpha: 1e-30, Steps: 1, Start: θ}).Diagnose()
			above := p.Loss(θ) - p.Loss(best)
			if counts[above == 0]++; above == 0 && got.Verdict != gdnb.Converged || above > 1e-4 && got.Verdict == gdnb.Converged {
				t.Errorf("%v above the least:\n%v", above, got)
			}
		}
	}
	if counts[true] < 10 {
		t.Errorf("minima and others: %v", counts)
	}
}

func TestConvergedIsNotSaidWhereThereIsNoMinimum(t *testing.T) {
	square := func(x float64) float64 { return x * x }
	for name, c := range map[string]struct {
		loss  func(θ []float64) float64
		start []float64
	}{
		"no minimum":        {func(θ []float64) float64 { return 1 + math.Exp(-θ[0]) }, list(0)},
		"none along one":    {func(θ []float64) float64 { return 1 + θ[0]*θ[0] + math.Exp(-θ[1]) }, list(1, 0)},
		"none along a mix":  {func(θ []float64) float64 { return 5 + square(θ[0]-θ[1]) + math.Exp(-θ[0]-θ[1]) }, list(1, 0)},
		"a slow approach":   {func(θ []float64) float64 { return 3 + 1/(1+θ[0]*θ[0]) }, list(1)},
		"saddle of order 3": {func(θ []float64) float64 { return square(θ[0]*θ[1]*θ[2]-1) + θ[3]*θ[3] }, list(0, 0, 0, 1)},
		"saddle of order 4": {func(θ []float64) float64 { return square(θ[0]*θ[1]*θ[2]*θ[3]-1) + θ[4]*θ[4] }, list(0, 0, 0, 0, 1)},
	} {
		d := gdnb.Solve(gdnb.Function(c.loss, nil), gdnb.Settings{Start: c.start}).Diagnose()
		if d.Verdict != gdnb.NotConverged {
			t.Errorf("%s: %v", name, d)
		}
		t.Log(name, d)
	}
	far := gdnb.Function(func(θ []float64) float64 { return 1 + math.Exp(-θ[0]) }, nil)
	for start := 15.0; start < 45; start += 0.25 {
		requireVerdict(t, gdnb.Descend(far, gdnb.Settings{Alpha: 1, Steps: 1, Start: list(start)}).Diagnose(), gdnb.NotConverged)
	}
}

func TestSolveStepsBackFromNaN(t *testing.T) {
	run := gdnb.Solve(gdnb.Function(func(θ []float64) float64 { return θ[0] - math.Log(θ[0]) }, nil), gdnb.Settings{Start: list(5)})
	requireClose(t, "θ", 1e-6, run.Theta, list(1))
	requireVerdict(t, run.Diagnose(), gdnb.Converged)
}

// The least absolute error is on a plane through three of the samples.
func TestAbsoluteErrorConvergesOnlyAtItsOptimum(t *testing.T) {
	absolute := func(x []float64, y float64, θ []float64) float64 { return math.Abs(gdnb.Hypothesis(x, θ) - y) }
	random := seeded(33)
	for range 12 {
		X, y := randomTable(random, 8, 2, 0, 0.1)
		for i := range y {
			X[i][1] += 3 * X[i][0]
			y[i] = 1e4 * (20 + y[i])
		}
		d := gdnb.NewData(X, y).ZScore()
		p, scaled := gdnb.PerRow(d, absolute, nil), d.X()
		var corners [][]float64
		for _, three := range combin.Combinations(len(y), 3) {
			a, b, c := three[0], three[1], three[2]
			through := gdnb.NewData([][]float64{scaled[a][1:], scaled[b][1:], scaled[c][1:]}, list(y[a], y[b], y[c]))
			corners = append(corners, gdnb.Exact(through).Theta())
		}
		best := slices.MinFunc(corners, func(a, b []float64) int { return cmp.Compare(p.Loss(a), p.Loss(b)) })
		// Where Solve stalls, θ is very near some creases and exactly on none.
		stalled := gdnb.Solve(p, gdnb.Settings{Steps: 2000}).Theta
		corners = append(corners, stalled)
		for k := range 40 {
			near := slices.Clone(corners[len(corners)-1-k*(k%2)])
			floats.AddScaled(near, 0.1, randomVector(random, 3))
			corners = append(corners, near)
		}
		for _, θ := range corners {
			got := gdnb.Descend(p, gdnb.Settings{Alpha: 1e-30, Steps: 1, Start: θ}).Diagnose()
			if off := floats.Distance(θ, best, math.Inf(1)) / best[0]; off == 0 && got.Verdict != gdnb.Converged ||
				off > 3e-4 && got.Verdict == gdnb.Converged {
				t.Errorf("%v from the optimum:\n%v", off, got)
			}
		}
	}
}

// wavy has 1,885 parameters, and a gradient whose sign is wrong for those named.
func wavy(losses *int, wrong ...int) (gdnb.Problem, []float64) {
	θ := make([]float64, 1885)
	for j := range θ {
		θ[j] = math.Sin(float64(j))
	}
	return gdnb.Function(func(θ []float64) (sum float64) {
		*losses++
		for _, x := range θ {
			sum += x * (1 + x*x)
		}
		return sum
	}, func(θ []float64) (slopes []float64) {
		for _, x := range θ {
			slopes = append(slopes, 1+3*x*x)
		}
		for _, j := range wrong {
			slopes[j] *= -1
		}
		return slopes
	}), θ
}

func TestCheckGradientSamplesManyParameters(t *testing.T) {
	losses := 0
	check := gdnb.CheckGradient(wavy(&losses))
	if !check.OK || losses > 700 || !strings.Contains(check.String(), "a sample of 50 of the 1,885 parameters") {
		t.Errorf("after %d losses: %v", losses, check)
	}
	for _, j := range []int{0, 3, 941, 1203, 1884} {
		if check := gdnb.CheckGradient(wavy(&losses, j)); !strings.Contains(check.String(), fmt.Sprintf("wrong for θ[%d]", j)) {
			t.Errorf("θ[%d] alone is wrong: %v", j, check)
		}
	}
	var many []int
	for j := 500; j < 1500; j++ {
		many = append(many, j)
	}
	if text := gdnb.CheckGradient(wavy(&losses, many...)).String(); len(text) > 300 || strings.Count(text, "gives") != 3 {
		t.Errorf("want the three worst: %s", text)
	}
}
