package gdnb_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// randomClasses draws correlated features, and classes that overlap.
func randomClasses(random *rand.Rand, m, n int) (X [][]float64, y []float64) {
	X, y = randomTable(random, m, n, 0, 0)
	for i, x := range X {
		floats.CumSum(x, x)
		y[i] = math.Floor(random.Float64() + sigmoid((y[i]-2.5)/math.Sqrt(float64(n))))
	}
	return X, y
}

func logLoss(x []float64, y float64, θ []float64) float64 {
	h := sigmoid(floats.Dot(x, θ))
	return -y*math.Log(h) - (1-y)*math.Log(1-h)
}

func logLossGradient(x []float64, y float64, θ []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(x)), sigmoid(floats.Dot(x, θ))-y, x)
}

func requireRemedy(t *testing.T, d gdnb.Diagnosis, want remedy.Kind) {
	t.Helper()
	if got := remedy.Of(d); len(got) == 0 || got[0].Kind != want || len(got) != len(d.Advice) {
		t.Errorf("the remedies are %v, want %v first:\n%v", got, want, d)
	}
}

func TestLogisticFollowsItsFormulasWithEveryBatchAndRule(t *testing.T) {
	random := seeded(20)
	for _, n := range []int{1, 2, 3, 7, 8, 19} {
		d := gdnb.NewData(randomClasses(random, 45+n, n))
		if n%2 == 1 {
			d = d.ZScore()
		}
		for _, rule := range []gdnb.Rule{nil, gdnb.Momentum{Beta: 0.9}, gdnb.Adam{}} {
			for _, batch := range []int{0, 1, 8} {
				s := gdnb.Settings{Alpha: 0.02, Steps: 30, Batch: batch, Rule: rule}
				got, want := gdnb.Descend(gdnb.Logistic(d), s), gdnb.Descend(gdnb.PerRow(d, logLoss, logLossGradient), s)
				requireNear(t, "θ and loss", 1e-7, append(got.Theta, got.Loss), append(want.Theta, want.Loss))
			}
		}
	}
	extreme := gdnb.Logistic(gdnb.XY(list(-1, 1), list(1, 0)))
	requireClose(t, "far out", 1e-12, append(extreme.Gradient(list(0, 1e200))[1:], extreme.Loss(list(0, 1e200))), list(1, 1e200))
}

// The conditions are computed from the plain formulas, and hold only at the optimum.
func TestSolutionsMeetTheConditionsForAnOptimum(t *testing.T) {
	random, zeros := seeded(21), 0
	for trial := range 200 {
		m, n := 60+random.IntN(60), 1+random.IntN(8)
		ridge, lasso := float64(trial/2%2)*random.Float64(), float64(trial/4%2)*random.Float64()/5
		if ridge+lasso > 0 && trial%3 == 0 {
			m, n = 12, 20
		}
		d := gdnb.NewData(randomTable(random, m, n, 5, 1)).ZScore()
		p, formulas := gdnb.Linear(d), byFormulas(d)
		if trial%2 == 1 {
			d = gdnb.NewData(randomClasses(random, m, n)).ZScore()
			p, formulas = gdnb.Logistic(d), gdnb.PerRow(d, logLoss, logLossGradient)
		}
		run := gdnb.Solve(gdnb.Lasso(gdnb.Ridge(p, ridge), lasso))
		requireVerdict(t, run.Diagnose(), gdnb.Converged)
		for j, slope := range formulas.Gradient(run.Theta) {
			θ, allowed := run.Theta[j], 1e-9
			if j > 0 && θ == 0 {
				allowed, zeros = allowed+lasso, zeros+1
			} else if j > 0 {
				slope += ridge*θ + math.Copysign(lasso, θ)
			}
			if math.Abs(slope) > allowed {
				t.Fatalf("trial %d: θ[%d] = %v has the slope %v left: %v", trial, j, θ, slope, run)
			}
		}
		// The verdict must also see through a run that is cut short.
		short := gdnb.Solve(run.Problem, gdnb.Settings{Steps: 2})
		if floats.Distance(short.Theta, run.Theta, 2) > 0.01 {
			requireVerdict(t, short.Diagnose(), gdnb.NotConverged)
		}
	}
	if zeros < 100 {
		t.Errorf("only %d exact zeros", zeros)
	}
}

func TestEveryRuleFindsTheSameLassoWithExactZeros(t *testing.T) {
	p := gdnb.Lasso(gdnb.Linear(gdnb.NewData(randomTable(seeded(22), 80, 8, 0, 1)).ZScore()), 0.5)
	want := gdnb.Solve(p).Theta
	if !slices.Contains(want, 0) {
		t.Fatalf("no zero in %v", want)
	}
	for _, s := range []gdnb.Settings{{Alpha: 0.1}, {Alpha: 0.1, Rule: gdnb.Momentum{Beta: 0.9}}, {Alpha: 0.05, Rule: gdnb.Adam{}, Steps: 2000}} {
		requireClose(t, "θ", 1e-5, gdnb.Descend(p, s).Theta, want)
	}
	requireNear(t, "θ by batches", 0.01, gdnb.Solve(p, gdnb.Settings{Batch: 10}).Theta, want)
}

func TestNoPenaltyAndOtherUnitsChangeNothing(t *testing.T) {
	X, y := randomClasses(seeded(23), 100, 3)
	d := gdnb.NewData(X, y).ZScore()
	requireClose(t, "λ = 0", 0, gdnb.Solve(gdnb.Lasso(gdnb.Ridge(gdnb.Linear(d), 0), 0)).Theta, gdnb.Fit(d).Theta)
	fit := func() gdnb.Model {
		return gdnb.Solve(gdnb.Lasso(gdnb.Ridge(gdnb.Logistic(gdnb.NewData(X, y).Polynomial(2).ZScore()), 0.01), 0.01)).Model()
	}
	before := fit().Predictions(d)
	for _, x := range X {
		x[0], x[1] = 1e9*x[0]+1e11, x[1]/1e6
	}
	requireClose(t, "probabilities", 1e-8, fit().Predictions(gdnb.NewData(X, y)), before)
}

func TestLogOddsAndScoreOfATwoByTwoTable(t *testing.T) {
	d := gdnb.XY(list(0, 0, 0, 0, 10, 10, 10, 10, 10, 10), list(0, 0, 0, 1, 0, 1, 1, 1, 1, 1))
	model := gdnb.Solve(gdnb.Logistic(d.ZScore())).Model()
	score, loss := model.Score(d), -(3*math.Log(0.75)+math.Log(0.25)+math.Log(1.0/6)+5*math.Log(5.0/6))/10
	requireClose(t, "figures", 1e-10, list(model.Intercept(), model.Coefficients()[0], model.Predict(10), score.LogLoss, score.Accuracy, score.Baseline),
		list(math.Log(1.0/3), math.Log(15)/10, 5.0/6, loss, 0.8, 0.6))
	if score.Confusion != [2][2]int{{3, 1}, {1, 5}} {
		t.Errorf("confusion: %v", score.Confusion)
	}
}

func TestSeparableClassesHaveNoOptimum(t *testing.T) {
	random := seeded(24)
	for trial := range 60 {
		X, y := randomClasses(random, 40+random.IntN(200), 2+random.IntN(4))
		for i, x := range X {
			switch trial % 3 {
			case 0: // wholly
				y[i] = max(0, math.Copysign(1, x[0]-x[1]))
			case 1: // a category of one class
				if x[0] = 0; i < 3 {
					x[0], y[i] = 1, 1
				}
			case 2: // all but ties on the boundary
				if x[0] = math.Round(x[0]); x[0] != 0 {
					y[i] = max(0, math.Copysign(1, x[0]))
				}
			}
		}
		p := gdnb.Logistic(gdnb.NewData(X, y).ZScore())
		for _, run := range []gdnb.Run{gdnb.Solve(p), gdnb.Descend(p, gdnb.Settings{Alpha: 0.1, Steps: 3}), gdnb.Descend(p, gdnb.Settings{Alpha: 0.3, Rule: gdnb.Adam{}, Steps: 300})} {
			d := run.Diagnose()
			if requireRemedy(t, d, remedy.AddRidge); !d.Separable || d.Verdict != gdnb.NotConverged || run.Steps > 1000 {
				t.Fatalf("trial %d: %v\n%v", trial, run, d)
			}
		}
		requireVerdict(t, gdnb.Solve(gdnb.Ridge(p, 0.01)).Diagnose(), gdnb.Converged)
	}
	requireRemedy(t, gdnb.Solve(gdnb.Ridge(gdnb.Logistic(gdnb.XY(list(1, 2, 3), list(1, 1, 1)).ZScore()), 1)).Diagnose(), remedy.AddOtherClass)
	requireVerdict(t, gdnb.Solve(gdnb.Logistic(gdnb.XY(list(1, 2, 3, 3.001, 5, 6), list(0, 0, 1, 0, 1, 1)).ZScore())).Diagnose(), gdnb.Converged)
}

func TestCollinearAndConstantColumnsDoNotUpsetTheNewModels(t *testing.T) {
	X, y := randomClasses(seeded(25), 100, 2)
	for i, x := range X {
		X[i] = append(x, 3*x[0]+1, 7)
	}
	d := gdnb.NewData(X, y).ZScore()
	for _, p := range []gdnb.Problem{gdnb.Logistic(d), gdnb.Lasso(gdnb.Logistic(d), 0.01), gdnb.Lasso(gdnb.Linear(d), 0.01), gdnb.Ridge(gdnb.Linear(d), 1e-6)} {
		requireVerdict(t, gdnb.Solve(p).Diagnose(), gdnb.Converged)
	}
}

func TestRidgeForecastsAreExact(t *testing.T) {
	p := gdnb.Ridge(gdnb.Linear(gdnb.NewData(randomTable(seeded(26), 30, 4, 1, 1))), 0.3)
	d := gdnb.Descend(p, gdnb.Settings{Alpha: 0.05, Steps: 10}).Diagnose()
	for share, want := range map[float64]gdnb.Verdict{0.98: gdnb.NotConverged, 1.01: gdnb.Converged} {
		requireVerdict(t, gdnb.Descend(p, gdnb.Settings{Alpha: 0.05, Steps: 10 + int(share*d.StepsNeeded)}).Diagnose(), want)
	}
	if run := gdnb.Descend(p, gdnb.Settings{Alpha: 1.01 * d.MaxAlpha, Steps: 5000}); d.Estimated || run.Stop != gdnb.StopDiverged {
		t.Errorf("%v\n%v", run, d)
	}
}
