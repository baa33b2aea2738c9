package gdnb_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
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
