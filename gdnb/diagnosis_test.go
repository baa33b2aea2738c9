package gdnb_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

func diagnose(d gdnb.Data, s gdnb.Settings) gdnb.Diagnosis {
	return gdnb.Descend(gdnb.Linear(d), s).Diagnose()
}

func requireVerdict(t *testing.T, d gdnb.Diagnosis, want gdnb.Verdict) {
	t.Helper()
	if d.Verdict != want {
		t.Errorf("want %s:\n%v", want, d)
	}
}

func TestDiagnosisOfTheArticle(t *testing.T) {
	d := diagnose(houses, articleSettings)
	requireVerdict(t, d, gdnb.NotConverged)
	requireClose(t, "condition and α", 1e-5, list(d.Condition, d.MaxAlpha, d.BestAlpha), list(98912, 1.58209e-4, 2/(0.127806+12641.54)))
	requireClose(t, "steps", 1e-4, list(d.StepsTo99), list(720_600))
	if d.BadlyScaled != "area" || d.AtNoiseFloor || d.Warnings != nil {
		t.Errorf("%#v", d)
	}

	optimum := gdnb.Exact(houses).Theta()
	now := gdnb.Descend(gdnb.Linear(houses), articleSettings).Theta
	later := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Start: now, Steps: int(d.StepsTo99)}).Theta
	requireClose(t, "error left", 1e-4, list(floats.Distance(later, optimum, 2)/floats.Distance(now, optimum, 2)), list(0.01))
}

func TestForecastsComeTrue(t *testing.T) {
	random := seeded(9)
	tables := []gdnb.Data{houses, sixFlats("double", func(area float64) float64 { return 2 * area }).ZScore()}
	for n := 1; n <= 8; n++ {
		tables = append(tables, gdnb.NewData(randomTable(random, 30, n, 2*random.Float64(), 1)))
	}
	for _, data := range tables {
		for _, rule := range []gdnb.Rule{nil, gdnb.Momentum{Beta: 0.2}} {
			limit := diagnose(data, gdnb.Settings{Alpha: 1e-9, Steps: 1, Rule: rule}).MaxAlpha
			if run := gdnb.Descend(gdnb.Linear(data), gdnb.Settings{Alpha: 1.01 * limit, Steps: 5000, Rule: rule}); run.Stop != gdnb.StopDiverged {
				t.Errorf("just above the limit: %v", run)
			}
			if run := gdnb.Descend(gdnb.Linear(data), gdnb.Settings{Alpha: 0.99 * limit, Steps: 5000, Rule: rule}); run.Loss > run.History[0].Loss {
				t.Errorf("just below the limit: %v", run)
			}

			s := gdnb.Settings{Alpha: limit / 10, Steps: 10, Rule: rule}
			needed := diagnose(data, s).StepsNeeded
			s.Steps = 10 + int(needed*1.01) + 1
			requireVerdict(t, diagnose(data, s), gdnb.Converged)
			s.Steps = 10 + int(needed*0.99) - 2
			requireVerdict(t, diagnose(data, s), gdnb.NotConverged)
		}
	}
}

func TestBestAlphaBeatsItsNeighbours(t *testing.T) {
	data := sixFlats("", nil).ZScore()
	best := diagnose(data, articleSettings).BestAlpha
	loss := func(α float64) float64 {
		return gdnb.Descend(gdnb.Linear(data), gdnb.Settings{Alpha: α, Steps: 150}).Loss
	}
	if loss(best) > loss(0.85*best) || loss(best) > loss(1.02*best) {
		t.Errorf("α = %v is not the best", best)
	}
}

func TestFailuresAreNamed(t *testing.T) {
	flats := sixFlats("", nil)
	for _, c := range []struct {
		data     gdnb.Data
		settings gdnb.Settings
		verdict  gdnb.Verdict
		says     string
	}{
		{flats, gdnb.Settings{Alpha: 0.01}, gdnb.Diverged, "largest stable α, 6.6"},
		{flats, gdnb.Settings{Alpha: 1e308}, gdnb.Diverged, "overflowed"},
		{flats.ZScore(), gdnb.Settings{Alpha: 2.1, Steps: 100}, gdnb.Diverged, "Lower α"},
		{flats.ZScore(), gdnb.Settings{Alpha: 1.1, Steps: 5}, gdnb.Diverged, "the loss is lower"},
		{flats.ZScore(), gdnb.Settings{Alpha: 1e-9, Steps: 1000}, gdnb.NotConverged, "Raise α"},
		{flats.ZScore(), gdnb.Settings{Alpha: 1.05, Steps: 20}, gdnb.NotConverged, "zigzags"},
		{houses.ZScore(), gdnb.Settings{Alpha: 2, Steps: 20}, gdnb.NotConverged, "for ever"},
		{houses.ZScore(), gdnb.Settings{Alpha: 1.8, Batch: 1}, gdnb.Diverged, "a batch of 1"},
		{houses.ZScore(), gdnb.Settings{Alpha: 0.1, Rule: gdnb.Adam{}, Steps: 5}, gdnb.NotConverged, "more steps"},
	} {
		d := diagnose(c.data, c.settings)
		requireVerdict(t, d, c.verdict)
		requireText(t, d, c.says)
	}
}

func TestNoiseFloor(t *testing.T) {
	data := gdnb.NewData(randomTable(seeded(10), 200, 3, 0, 1)).ZScore()
	for seed := range uint64(10) {
		for _, c := range []struct {
			settings gdnb.Settings
			want     bool
		}{
			{gdnb.Settings{Alpha: 0.05, Epochs: 10}, true},
			{gdnb.Settings{Alpha: 0.01, Epochs: 10, Rule: gdnb.Momentum{Beta: 0.9}}, true},
			{gdnb.Settings{Alpha: 0.05, Epochs: 20, Rule: gdnb.Adam{}}, true},
			{gdnb.Settings{Alpha: 0.1, Epochs: 10, Schedule: gdnb.Decay(100)}, true},
			{gdnb.Settings{Alpha: 1e-4, Epochs: 10}, false},
			{gdnb.Settings{Alpha: 1e-4, Epochs: 10, Rule: gdnb.Adam{}}, false},
			{gdnb.Settings{Alpha: 0.05, Steps: 10}, false},
		} {
			c.settings.Batch, c.settings.Seed = 1, seed
			if d := diagnose(data, c.settings); d.AtNoiseFloor != c.want || d.Verdict != gdnb.NotConverged {
				t.Errorf("%+v:\n%v", c.settings, d)
			}
		}
	}
}

func TestConstantAndCollinearColumnsAreNamed(t *testing.T) {
	constant := gdnb.Fit(sixFlats("tax", func(float64) float64 { return 0.1 }))
	requireNear(t, "coefficients", 1e-11, constant.Model().Coefficients(), list(0.2, 10, 0))
	if d := constant.Diagnose(); d.Verdict != gdnb.Converged || !slices.Equal(d.Constant, []string{"tax"}) || d.Collinear != nil {
		t.Errorf("%#v", d)
	}
	for says, twin := range map[string]func(float64) float64{
		"are collinear":        func(area float64) float64 { return 2*area + 1 },
		"are nearly collinear": func(area float64) float64 { return math.Round(area * 0.0929) },
	} {
		data := sixFlats("twin", twin)
		run := gdnb.Fit(data)
		requireClose(t, "predictions", 1e-9, run.Model().Predictions(data), data.Y())
		d := run.Diagnose()
		requireVerdict(t, d, gdnb.Converged)
		requireText(t, d.Warnings, `"area" and "twin" `+says)
		if !reflect.DeepEqual(d.Collinear, [][]string{{"area", "twin"}}) {
			t.Errorf("collinear: %v", d.Collinear)
		}
	}
}

func TestFitConvergesAtAnyScaleAndShape(t *testing.T) {
	random := seeded(11)
	for range 300 {
		m, n := 1+random.IntN(25), 1+random.IntN(8)
		X, y := randomTable(random, m, n, math.Pow(10, float64(random.IntN(7))), float64(random.IntN(2)))
		units, targetUnit := randomVector(random, n), math.Pow(10, 10*random.NormFloat64())
		for i := range X {
			y[i] *= targetUnit
			for j := range units {
				X[i][j] *= math.Pow(10, 10*units[j])
			}
		}
		requireVerdict(t, gdnb.Fit(gdnb.NewData(X, y)).Diagnose(), gdnb.Converged)
	}
	requireText(t, gdnb.Fit(gdnb.XY(list(1, 2, 3), list(0, 0, 0))).Diagnose(), "Converged", `"y" is constant`)
	requireText(t, gdnb.Fit(gdnb.XY(list(1, 2), list(5, 9))).Diagnose(), "says nothing about new samples")
}

func TestTunedMiniBatchesGetClose(t *testing.T) {
	flats := sixFlats("", nil).ZScore()
	requireVerdict(t, diagnose(flats, gdnb.Tune(flats, gdnb.Settings{Batch: 2})), gdnb.Converged)

	noisy := gdnb.NewData(randomTable(seeded(12), 500, 4, 0, 1)).ZScore()
	run := gdnb.Descend(gdnb.Linear(noisy), gdnb.Tune(noisy, gdnb.Settings{Batch: 1}))
	requireNear(t, "θ", 0.01, run.Theta, gdnb.Exact(noisy).Theta())
}

func TestAnOptimumThatFloat64CannotFindIsNeverReached(t *testing.T) {
	powers := func(centre float64) gdnb.Data {
		X, y := make([][]float64, 80), make([]float64, 80)
		for i := range X {
			x := 3 + float64(i)/15
			for power := range 10 {
				X[i] = append(X[i], math.Pow(x-centre, float64(power+1)))
			}
			y[i] = math.Sin(3 * x)
		}
		return gdnb.NewData(X, y).ZScore()
	}
	for centre, want := range map[float64]gdnb.Verdict{0: gdnb.NotConverged, 5.6: gdnb.Converged} {
		d := powers(centre)
		run := gdnb.Descend(gdnb.Linear(d), gdnb.Settings{Alpha: 1e-3, Steps: 1, Start: gdnb.Exact(d).Theta()})
		if got := run.Diagnose(); got.Verdict != want {
			t.Errorf("powers of x − %v:\n%v", centre, got)
		}
	}
}

// bigOptimum solves the normal equations by elimination, with 500 bits.
func bigOptimum(d gdnb.Data) (θ []float64) {
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(500) }
	X, y := d.X(), d.Y()
	system := make([][]*big.Float, len(X[0]))
	for j := range system {
		for k := range len(system) + 1 {
			sum := number(0)
			for i, x := range X {
				sum.Add(sum, number(0).Mul(number(x[j]), number(append(x, y[i])[k])))
			}
			system[j] = append(system[j], sum)
		}
	}
	for j, pivot := range system {
		for i, row := range system {
			factor := number(0).Quo(row[j], pivot[j])
			for k := 0; i != j && k < len(row); k++ {
				row[k].Sub(row[k], number(0).Mul(factor, pivot[k]))
			}
		}
	}
	for j, row := range system {
		x, _ := number(0).Quo(row[len(system)], row[j]).Float64()
		θ = append(θ, x)
	}
	return θ
}

func TestConvergedIsTrueWhenTheSignalIsATinyDifference(t *testing.T) {
	random, counts := seeded(40), map[gdnb.Verdict]int{}
	for trial := range 300 {
		X, y := make([][]float64, 8+random.IntN(60)), []float64(nil)
		span, noise := math.Pow(10, 1+12*random.Float64()), float64(trial%2)
		for i := range X {
			start, lasts := math.Round(1.7e9+span*random.Float64()), float64(1+random.IntN(60))
			X[i] = append(list(start, start+lasts), randomVector(random, trial%3)...)
			y = append(y, 2+3*lasts+noise*random.NormFloat64())
		}
		raw := gdnb.NewData(X, y)
		// Starting at gdnb's own optimum tests the judge without millions of steps.
		run := gdnb.Solve(gdnb.Linear(raw.ZScore()), gdnb.Settings{Steps: 20, Start: gdnb.Exact(raw.ZScore()).Theta()})
		d := run.Diagnose()
		if counts[d.Verdict]++; d.Verdict == gdnb.Converged {
			requireClose(t, "coefficients", 1e-4, run.Model().Coefficients()[:2], bigOptimum(raw)[1:3])
		} else if span > 1e9 {
			requireRemedy(t, d, remedy.UseDifference)
		}
	}
	if counts[gdnb.Converged] < 100 || counts[gdnb.NotConverged] < 100 {
		t.Errorf("verdicts: %v", counts)
	}
}

func TestVerdictsOnRunsOfAnyLengthAgreeWithHighPrecision(t *testing.T) {
	random := seeded(41)
	for range 300 {
		raw := gdnb.NewData(randomTable(random, 12+random.IntN(30), 1+random.IntN(5), math.Pow(10, float64(random.IntN(4))), 1))
		run := gdnb.Solve(gdnb.Linear(raw.ZScore()), gdnb.Settings{Steps: 1 + random.IntN(30)})
		worst, found := 0.0, append(list(run.Model().Intercept()), run.Model().Coefficients()...)
		for j, want := range bigOptimum(raw) {
			worst = max(worst, math.Abs(found[j]-want)/max(math.Abs(want), 0.01))
		}
		if d := run.Diagnose(); d.Verdict == gdnb.Converged && worst > 1e-4 || d.Verdict != gdnb.Converged && worst < 1e-5 {
			t.Errorf("the worst error is %v:\n%v", worst, d)
		}
	}
}

func TestARunThatIsBlowingUpIsNotAtItsNoiseFloor(t *testing.T) {
	random, blewUp := seeded(42), 0
	for range 400 {
		d := gdnb.NewData(randomTable(random, 20+random.IntN(100), 1+random.IntN(6), 0, 3*random.Float64())).ZScore()
		s := gdnb.Settings{Alpha: 0.1 + 1.5*random.Float64(), Batch: 1 + random.IntN(3), Steps: 5000, Seed: random.Uint64()}
		if gdnb.Descend(gdnb.Linear(d), s).Stop != gdnb.StopDiverged {
			continue
		}
		blewUp, s.Steps = blewUp+1, 2+random.IntN(40)
		early := diagnose(d, s)
		if requireRemedy(t, early, remedy.LowerAlpha); early.AtNoiseFloor {
			t.Errorf("%+v:\n%v", s, early)
		}
	}
	if blewUp < 100 {
		t.Errorf("only %d runs blew up", blewUp)
	}
}

func shops(random *rand.Rand, m int) (X [][]float64, y []float64) {
	for range m {
		area, staff := 50+100*random.Float64(), float64(2+random.IntN(8))
		X, y = append(X, list(area, staff)), append(y, 400+3*area+20*staff+30*random.NormFloat64())
	}
	return X, y
}

func TestRowsThatDecideTheFitAreNamed(t *testing.T) {
	random := seeded(60)
	for name, spoil := range map[string]func(X [][]float64, y []float64){
		"a code for missing": func(X [][]float64, _ []float64) { X[7][1] = 999 },
		"a lost point":       func(_ [][]float64, y []float64) { y[7] *= 100 },
		"a total": func(X [][]float64, y []float64) {
			total := list(0, 0)
			for _, x := range X {
				floats.Add(total, x)
			}
			X[7], y[7] = total, floats.Sum(y)
		},
	} {
		for _, m := range []int{12, 60, 2000} {
			X, y := shops(random, m)
			spoil(X, y)
			d := gdnb.Fit(gdnb.NewData(X, y)).Diagnose()
			if !slices.Equal(d.DecidingRows, []int{8}) {
				t.Errorf("%s among %d rows: %v", name, m, d)
			}
			others := gdnb.NewData(slices.Delete(X, 7, 8), slices.Delete(y, 7, 8))
			requireText(t, d, "decided by sample 8", fmt.Sprintf("R² would be %.3f", gdnb.Exact(others).Score(others).R2))
		}
	}

	x, y := randomVector(random, 200), make([]float64, 200)
	for i := range y {
		y[i] = max(0, math.Copysign(1, x[i]+random.NormFloat64()))
	}
	x[3] = 999
	for class, want := range [][]int{{4}, nil} { // on its own side, a far value changes nothing
		y[3] = float64(class)
		if d := gdnb.Solve(gdnb.Logistic(gdnb.XY(x, y).ZScore())).Diagnose(); !slices.Equal(d.DecidingRows, want) {
			t.Errorf("999 in class %d: %v", class, d)
		}
	}
}

func TestOrdinaryTablesHaveNoDecidingRows(t *testing.T) {
	random := seeded(61)
	draws := []func() float64{
		random.NormFloat64, random.Float64, random.ExpFloat64,
		func() float64 { return math.Exp(0.7 * random.NormFloat64()) },
		func() float64 { return float64(random.IntN(5)) },
		func() float64 { return math.Floor(random.Float64() + 0.05) },
	}
	for table := range 1500 {
		m, slopes := 8+random.IntN(200), randomVector(random, 1+random.IntN(4))
		X, y := make([][]float64, m), make([]float64, m)
		for i := range X {
			for j := range slopes {
				X[i] = append(X[i], draws[(table+j)%len(draws)]())
			}
			y[i] = floats.Dot(X[i], slopes) + random.NormFloat64()
		}
		if d := gdnb.Fit(gdnb.NewData(X, y)).Diagnose(); d.DecidingRows != nil {
			t.Errorf("table %d of %d rows: %v", table, m, d)
		}
	}
}

func TestSeparationNamesItsCause(t *testing.T) {
	X, y := randomClasses(seeded(62), 80, 1)
	// jobs gives the first rows of class 1 the rare job, and the others the two common ones in turn.
	jobs := func(rare, count int) gdnb.Diagnosis {
		var values []float64
		for i := range y {
			level := (rare + 1 + i%2) % 3
			if y[i] == 1 && count > 0 {
				level, count = rare, count-1
			}
			values = append(values, X[i][0], float64(level%2), float64(level/2), y[i])
		}
		inputs := []dataset.Input{{Name: "age"}, {Name: "job", Levels: []string{"a", "b", "c"}}}
		d := gdnb.Data(dataset.New(dataset.Schema{Target: "y", Inputs: inputs}, values).Handle())
		return gdnb.Solve(gdnb.Logistic(d.ZScore())).Diagnose()
	}
	requireText(t, jobs(2, 1), `separable by "job=c"`, "only 1 row", `nothing for "job=c".`, `still be read for "age" and "job=b"`)
	requireText(t, jobs(0, 3), `"job=a" has 3 rows, all of class "1"`, `nothing for "job=b" and "job=c"`, `still be read for "age":`)

	apart := gdnb.NewData([][]float64{{1, 5}, {2, 3}, {3, 4}, {4, 4}}, list(0, 0, 1, 1))
	requireText(t, gdnb.Solve(gdnb.Logistic(apart)).Diagnose(), `separable by "x1",`, "4 of the 4", "No coefficient can be read")
	slanted := gdnb.NewData([][]float64{{1, 2}, {3, 4}, {2, 1}, {4, 3}}, list(0, 0, 1, 1))
	requireText(t, gdnb.Solve(gdnb.Logistic(slanted)).Diagnose(), "No one column")
}
