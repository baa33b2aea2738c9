package gdnb_test

import (
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb"
)

func TestDescentReproducesTheArticle(t *testing.T) {
	// θ0, θ1 and the mean squared error, from NumPy.
	table := map[int][]float64{
		1:  {0.010816666666666667, 1.3137666666666667, 7610.564084508795},
		2:  {0.0147355175, 1.7971322202777777, 1218.051165262835},
		3:  {0.016116503234333335, 1.9749740578546713, 352.7131457176973},
		11: {0.016205966063523963, 2.078464450644907, 217.23244031793408},
	}
	for _, problem := range []gdnb.Problem{gdnb.Linear(houses), byFormulas(houses)} {
		run := gdnb.Descend(problem, articleSettings)
		for step, want := range table {
			point := run.History[step]
			requireClose(t, "θ and MSE", 1e-12, append(point.Theta, 2*point.Loss), want)
		}
	}
	optimum := list(-15.04793342961283, 2.203631112028058, 188.22758636499108)
	oneStep := gdnb.Descend(gdnb.Linear(houses.ZScore()), gdnb.Settings{Alpha: 1, Steps: 1})
	for _, m := range []gdnb.Model{gdnb.Exact(houses), gdnb.Exact(houses.ZScore()), oneStep.Model(), gdnb.Fit(houses).Model()} {
		requireClose(t, "optimum", 1e-12, list(m.Intercept(), m.Coefficients()[0], m.Score(houses).MSE), optimum)
	}
}

func TestRulesMatchOptax(t *testing.T) {
	// From optax 0.2.9 in float64, on the same loss.
	for _, c := range []struct {
		α    float64
		rule gdnb.Rule
		want map[int][]float64
	}{
		{5e-5, gdnb.Momentum{Beta: 0.9}, map[int][]float64{1: {0.010816666666666665, 1.3137666666666667}, 2: {0.024470517499999997, 2.979522220277778}, 50: {-0.022077117718193102, 2.0954005609993187}}},
		{0.1, gdnb.Adam{}, map[int][]float64{1: {0.0999999999953775, 0.09999999999996195}, 2: {0.19983759149073627, 0.19983957608930197}, 50: {2.0950406094533025, 2.1577438146514254}}},
		{0.1, gdnb.Adam{Beta1: 0.5, Beta2: 0.9, Epsilon: 1e-3}, map[int][]float64{1: {0.09999953775252195, 0.09999999619414929}, 2: {0.1992618695410317, 0.19927068129942516}, 50: {1.9139871281256702, 2.0624773142232593}}},
	} {
		run := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: c.α, Steps: 50, Rule: c.rule})
		for step, want := range c.want {
			requireClose(t, "θ", 1e-11, run.History[step].Theta, want)
		}
	}
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	random := seeded(1)
	for n := 1; n < 8; n++ {
		d := gdnb.NewData(randomTable(random, 20, n, 2, 1))
		θ := randomVector(random, n+1)
		measured := fd.Gradient(nil, func(θ []float64) float64 { return gdnb.Loss(d.X(), d.Y(), θ) }, θ, &fd.Settings{Formula: fd.Central})
		requireNear(t, "gradient", 1e-7, gdnb.Gradient(d.X(), d.Y(), θ), measured)
	}
}

func TestExactAndFitMatchQR(t *testing.T) {
	random := seeded(2)
	for n := 1; n < 12; n++ {
		d := gdnb.NewData(randomTable(random, 3*n+5, n, 10*float64(n), 1))
		var θ mat.VecDense
		if err := θ.SolveVec(mat.NewDense(d.Len(), n+1, slices.Concat(d.X()...)), mat.NewVecDense(d.Len(), d.Y())); err != nil {
			t.Fatal(err)
		}
		for _, m := range []gdnb.Model{gdnb.Exact(d), gdnb.Fit(d).Model()} {
			requireClose(t, "θ", 1e-8, append(list(m.Intercept()), m.Coefficients()...), θ.RawVector().Data)
		}
	}
}

func TestEachReasonToStop(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		settings gdnb.Settings
		stop     gdnb.Stop
		steps    int
	}{
		{gdnb.Settings{Alpha: 5e-5}, gdnb.StopSteps, 1000},
		{gdnb.Settings{Alpha: 5e-5, Epochs: 3, Batch: 4}, gdnb.StopSteps, 6},
		{gdnb.Settings{Alpha: 5e-5, LossBelow: 200}, gdnb.StopLoss, 3},
		{gdnb.Settings{Alpha: 5e-5, LossBelow: 1e9}, gdnb.StopLoss, 0},
		{gdnb.Settings{Alpha: 5e-5, Tolerance: 0.01}, gdnb.StopConverged, 5}, // 0.368⁵ < 0.01
		{gdnb.Settings{Alpha: 0.01}, gdnb.StopDiverged, 4},
		{gdnb.Settings{Alpha: 1e300}, gdnb.StopDiverged, 1},
		{gdnb.Settings{Alpha: 5e-5, Context: cancelled}, gdnb.StopInterrupted, 0},
	} {
		run := gdnb.Descend(gdnb.Linear(houses), c.settings)
		if last := run.History[len(run.History)-1]; run.Stop != c.stop || run.Steps != c.steps || last.Step != c.steps {
			t.Errorf("%+v: %v, want %q after %d", c.settings, run, c.stop, c.steps)
		}
	}
}

func TestLossThresholdStopsAtTheFirstStepBelowIt(t *testing.T) {
	run := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: 1e6, LossBelow: 100})
	before := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: run.Steps - 1})
	if run.Steps < 10_000 || run.Loss >= 100 || before.Loss < 100 {
		t.Errorf("stopped at %v; a step earlier: %v", run, before)
	}
}

func TestWatchSeesProgressAndCancellingKeepsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen gdnb.Run
	run := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: math.MaxInt, Context: ctx,
		Watch: func(r gdnb.Run) { seen = r; cancel() }})
	if run.Stop != gdnb.StopInterrupted || seen.Steps == 0 || seen.Stop != "" || run.Steps < seen.Steps {
		t.Errorf("saw %v, got %v", seen, run)
	}
}

func TestLongRunsKeepLittleAndAllocateNothingInAStep(t *testing.T) {
	var run gdnb.Run
	allocations := testing.AllocsPerRun(1, func() {
		run = gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: 1e6})
	})
	if len(run.History) > 2200 || run.History[400].Step != 400 || allocations > 4*float64(len(run.History)) {
		t.Errorf("%d points, %v allocations", len(run.History), allocations)
	}
}

func TestAnEpochVisitsEachSampleOnce(t *testing.T) {
	var visited []float64
	spy := gdnb.PerRow(houses,
		func([]float64, float64, []float64) float64 { return 1 },
		func(x []float64, _ float64, _ []float64) []float64 {
			visited = append(visited, x[1])
			return list(0, 0)
		})
	run := gdnb.Descend(spy, gdnb.Settings{Alpha: 1, Batch: 4, Epochs: 2, Seed: 3})
	first, second := visited[:6], visited[6:]
	if slices.Equal(first, second) {
		t.Errorf("both epochs went %v", first)
	}
	for _, epoch := range [][]float64{first, second} {
		requireClose(t, "samples", 0, slices.Sorted(slices.Values(epoch)), houses.Column("area"))
	}
	for step, want := range []int{0, 4, 6, 10, 12} {
		if rows := run.History[step].Rows; rows != want {
			t.Errorf("%d rows seen after step %d, want %d", rows, step, want)
		}
	}
}

func TestScheduledMiniBatchesFollowTheFormulas(t *testing.T) {
	X, y, θ := houses.X(), houses.Y(), list(0, 0)
	for step, span := range [][2]int{{0, 4}, {4, 6}, {0, 4}} {
		for j, slope := range gdnb.Gradient(X[span[0]:span[1]], y[span[0]:span[1]], θ) {
			θ[j] -= 5e-5 / (1 + float64(step)/2) * slope
		}
	}
	run := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: 3, Batch: 4, InOrder: true, Schedule: gdnb.Decay(2)})
	requireClose(t, "θ", 1e-12, run.Theta, θ)
}

func TestSameSeedSameRun(t *testing.T) {
	start := list(1, 1)
	history := func(seed uint64) []gdnb.Point {
		return gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 1e-5, Batch: 1, Seed: seed, Start: start}).History
	}
	if first := history(1); !reflect.DeepEqual(first, history(1)) || reflect.DeepEqual(first, history(2)) {
		t.Error("the seed alone should decide the run")
	}
	requireClose(t, "the caller's Start", 0, start, list(1, 1))
}

func TestCheckGradientCopesWithAnyScale(t *testing.T) {
	for _, scale := range list(1e-9, 1, 1e5) {
		loss := func(θ []float64) float64 { return 7 + math.Sin(scale*θ[0]) + θ[1]*θ[1] }
		for factor, want := range map[float64]bool{1: true, 1.01: false, -1: false, math.NaN(): false} {
			p := gdnb.Function(loss, func(θ []float64) []float64 { return list(factor*scale*math.Cos(scale*θ[0]), 2*θ[1]) })
			if check := gdnb.CheckGradient(p, list(0.5/scale, 0)); check.OK != want {
				t.Errorf("scale %g, factor %g: %v", scale, factor, check)
			}
		}
	}
}

func TestHistorySeesEveryPhaseOfAZigzag(t *testing.T) {
	history := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: 20_000}).History
	for period := 2; period <= 6; period++ {
		for window := range slices.Chunk(history[:len(history)/60*60], 60) {
			phases := map[int]bool{}
			for _, point := range window {
				phases[point.Step%period] = true
			}
			if len(phases) < period {
				t.Errorf("from step %d, it sees %d phases of %d", window[0].Step, len(phases), period)
			}
		}
	}
}

func TestSolveLeavesTheCallersSettingsAlone(t *testing.T) {
	all := []gdnb.Settings{{Steps: 1}, {Steps: 2}}
	if run := gdnb.Solve(gdnb.Linear(houses), all[:1]...); run.Steps != 1 || all[1].Steps != 2 {
		t.Errorf("after %d steps, the settings are %+v", run.Steps, all)
	}
}
