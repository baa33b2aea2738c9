package show

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

func layers[T chart.Layer](c chart.Chart) (found []T) {
	for _, layer := range slices.Concat(c.Backdrop, c.Layers) {
		if frames, ok := layer.(chart.Frames); ok {
			found = append(found, layers[T](chart.Chart{Layers: frames})...)
		}
		if wanted, ok := layer.(T); ok {
			found = append(found, wanted)
		}
	}
	return found
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

// disc has class 1 within a distance of 2 from (10, 50), but for some noise, and columns of noise alone.
func disc(inputs int) gdnb.Data {
	random := rand.New(rand.NewPCG(7, 8))
	var X [][]float64
	var y []float64
	for range 300 {
		row := []float64{7 + 6*random.Float64(), 47 + 6*random.Float64(), random.Float64(), random.Float64()}
		X, y = append(X, row[:inputs]), append(y, choose(math.Hypot(row[0]-10, row[1]-50) < 2+0.2*random.NormFloat64(), 1.0, 0))
	}
	return gdnb.NewData(X, y)
}

func TestACurveIsDrawnInTheUsersUnits(t *testing.T) {
	x := []float64{1, 2, 3, 5, 8}
	for name, test := range map[string]struct {
		truth     func(float64) float64
		transform func(gdnb.Data) gdnb.Data
	}{
		"parabola":  {func(x float64) float64 { return 3 + x*x }, func(d gdnb.Data) gdnb.Data { return d.Polynomial(2) }},
		"power law": {func(x float64) float64 { return 5 * math.Sqrt(x) }, func(d gdnb.Data) gdnb.Data { return d.Log("x", "y") }},
	} {
		y := chart.Each(x, test.truth)
		run := gdnb.Solve(gdnb.Linear(test.transform(gdnb.XY(x, y)).ZScore()))
		c := Fit(run).sheet[0]
		if got := layers[chart.Line](c)[0].Curve.At(4); !near(got, test.truth(4), 1e-6) || !slices.Equal(layers[chart.Dots](c)[0].Points, pairs(x, y)) {
			t.Errorf("%s: the curve is at %g, want %g, over %v", name, got, test.truth(4), layers[chart.Dots](c))
		}
		data, _ := run.Data()
		if label := Predicted(run.Model(), data).sheet[0].X.Label; label != "actual y" {
			t.Errorf("%s: the axis is named %q", name, label)
		}
		for i, p := range layers[chart.Dots](Predicted(run.Model(), data).sheet[0])[0].Points {
			if residual := layers[chart.Dots](Residuals(run.Model(), data).sheet[0])[0].Points[i].Y; p.X != y[i] || !near(residual, 0, 1e-6) {
				t.Errorf("%s: sample %d is at %v, with a residual of %g", name, i, p, residual)
			}
		}
	}
}

func TestTheSCurvePassesThroughEachGroupsShare(t *testing.T) {
	// With two values of x, the best logistic model gives each its share of ones.
	run := gdnb.Solve(gdnb.Logistic(gdnb.XY([]float64{10, 10, 10, 10, 30, 30, 30}, []float64{0, 0, 0, 1, 0, 1, 1}).ZScore()))
	curve := layers[chart.Line](Fit(run).sheet[0])[0].Curve
	if !near(curve.At(10), 0.25, 1e-6) || !near(curve.At(30), 2.0/3, 1e-6) {
		t.Errorf("it is at %g and %g", curve.At(10), curve.At(30))
	}
}

func TestABoundaryCurvesWithItsTerms(t *testing.T) {
	run := gdnb.Solve(gdnb.Logistic(disc(2).Polynomial(2).ZScore()))
	for _, c := range []chart.Chart{Fit(run).sheet[0], Race(run).sheet[0]} {
		frames := layers[chart.Boundary](c)
		side := func(x, y float64) float64 { return frames[len(frames)-1].Model.Scores(chart.Point{X: x, Y: y})[0] }
		for angle := range 12 {
			sin, cos := math.Sincos(float64(angle) * math.Pi / 6)
			if side(10+1.7*cos, 50+1.7*sin) < 0 || side(10+2.3*cos, 50+2.3*sin) > 0 {
				t.Errorf("the boundary is off the circle at %d o'clock", angle)
			}
		}
		for _, class := range layers[chart.Dots](c) {
			if p := class.Points[0]; (class.Label == "y = 1") != (math.Hypot(p.X-10, p.Y-50) < 2) {
				t.Errorf("%v is drawn as %s", p, class.Label)
			}
		}
	}
}

func TestEveryProblemsMapMarksItsOwnOptimum(t *testing.T) {
	// For one z-scored feature with a plain slope of s, ridge gives s/(1 + λ) and lasso s − λ, or 0.
	line := gdnb.Linear(houses.ZScore())
	slope := gdnb.Exact(houses.ZScore()).Theta()[1]
	groups := gdnb.Logistic(gdnb.XY([]float64{0, 0, 1, 1, 1}, []float64{0, 1, 0, 1, 1}))
	for want, problem := range map[float64]gdnb.Problem{
		slope / 3: gdnb.Ridge(line, 2), slope - 30: gdnb.Lasso(line, 30), 0: gdnb.Lasso(line, 500), math.Ln2: groups,
	} {
		run := gdnb.Descend(problem, gdnb.Settings{Alpha: 0.1, Steps: 3})
		stars := slices.DeleteFunc(layers[chart.Dots](Contours(run).sheet[0]), func(d chart.Dots) bool { return d.Label != "optimum" })
		if len(stars) != 1 || !near(stars[0].Points[0].Y, want, 1e-6) {
			t.Errorf("the star is %v, want θ₁ = %g", stars, want)
		}
		above := run.Loss - gdnb.Solve(problem).Loss
		if got := (With{AboveOptimum: true}).lossHeight(newRun(run), nil)(run.History[3]); !near(got, above, 1e-6) {
			t.Errorf("the loss is %g above the optimum, want %g", got, above)
		}
	}
	separable := gdnb.Descend(gdnb.Logistic(gdnb.XY([]float64{-1, 1}, []float64{0, 1})), gdnb.Settings{Alpha: 1, Steps: 9})
	if alt := Contours(separable).sheet[0].Alt + (With{AboveOptimum: true}).Loss(separable).sheet[0].Alt; strings.Contains(alt, "optimum") {
		t.Errorf("separable classes are given an optimum: %s", alt)
	}
}

func TestEveryFigureTakesEveryNewProblem(t *testing.T) {
	tiny := gdnb.NewData([][]float64{{1, 2}, {1, 2}}, []float64{1, 1})
	train, test := disc(1).Split(0.3, 1)
	for i, problem := range []gdnb.Problem{
		gdnb.Logistic(train), gdnb.Logistic(tiny.Log("x1")), gdnb.Lasso(gdnb.Logistic(disc(4).ZScore()), 0.01),
		gdnb.Ridge(gdnb.Lasso(gdnb.Linear(houses.Log("y").Polynomial(3)), 1), 1), gdnb.Ridge(gdnb.Linear(tiny), 1),
	} {
		for _, α := range []float64{0.01, 1e300} {
			run := gdnb.Descend(problem, gdnb.Settings{Alpha: α, Steps: 2, HeldOut: choose(i == 0, test, gdnb.Data{})})
			data, _ := run.Data()
			o := With{LogX: α > 1}
			texts(t, slices.Concat(o.Race(run).sheet, o.Scatter(data).sheet, chart.Sheet{
				o.Fit(run).sheet[0], o.Loss(run, run).sheet[0], o.Predicted(run.Model(), data).sheet[0], o.Residuals(run.Model(), data).sheet[0]}))
		}
	}
}

func TestHeldOutLossIsDrawnWithItsLowestPoint(t *testing.T) {
	// The slope passes 1, which suits the held-out rows, on its way to 2.
	train, test := gdnb.XY([]float64{-1, 1}, []float64{-2, 2}), gdnb.XY([]float64{-1, 1}, []float64{-1, 1})
	c := Loss(descend(train, gdnb.Settings{Alpha: 0.5, Steps: 3, HeldOut: test})).sheet[0]
	if got, want := layers[chart.Line](c)[1].Points, pairs([]float64{0, 1, 2, 3}, []float64{0.5, 0, 0.125, 0.28125}); !slices.EqualFunc(got, want,
		func(a, b chart.Point) bool { return a.X == b.X && near(a.Y, b.Y, 1e-12) }) || layers[chart.Dots](c)[0].Label != "least: step 1" {
		t.Errorf("got %v and %v", got, layers[chart.Dots](c))
	}
}

func TestValidationStaysReadableBesideWildErrors(t *testing.T) {
	c := Validation(gdnb.Validation{
		Values: []float64{1, 0.001, 0.01, 0.1}, Best: 0.1, Measure: "MSE",
		Train: []float64{5, math.Inf(1), 1e-25, 1}, HeldOut: []float64{6, math.Inf(1), 1e20, 2}, StandardError: []float64{1, math.NaN(), 1e20, 0.5},
	}).sheet[0]
	if from, to := c.Y.Range(); to/from > 1e5 || !c.X.IsLog() || !c.Y.IsLog() || layers[chart.Line](c)[2].Points[2] != (chart.Point{X: 0.1, Y: 2}) {
		t.Errorf("the errors run from %g to %g, along %v", from, to, layers[chart.Line](c))
	}
	if labels := texts(t, chart.Sheet{c}); !slices.Contains(labels, "best: 0.1") || !strings.Contains(c.Note, "diverged") {
		t.Errorf("it is labelled %q", labels)
	}
}

func TestValidationKeepsARangeThatStartsAtZero(t *testing.T) {
	v := gdnb.Validation{Values: []float64{1, 2}, Train: []float64{1e-30, 1}, HeldOut: []float64{1e9, 2}, Best: 2}
	if c := (With{Y: [2]float64{0, 4}}).Validation(v).sheet[0]; c.Y.IsLog() || c.Note != "" {
		t.Errorf("log axis: %v, with the note %q", c.Y.IsLog(), c.Note)
	}
	if c := Validation(v).sheet[0]; !strings.Contains(c.Note, "below the axis") {
		t.Errorf("the training error leaves unremarked: %q", c.Note)
	}
}

func TestRunsAreNamedByTheirModels(t *testing.T) {
	line := gdnb.Linear(houses)
	for want, problems := range map[string][]gdnb.Problem{
		"no penalty|ridge λ = 1|lasso λ = 0.5": {line, gdnb.Ridge(line, 1), gdnb.Lasso(line, 0.5)},
		"degree 1|degree 3":                    {line, gdnb.Linear(houses.Polynomial(3))},
		"no logarithm|log(x) and log(y)":       {line, gdnb.Linear(houses.Log("x", "y"))},
	} {
		runs := chart.Each(problems, func(p gdnb.Problem) gdnb.Run { return gdnb.Descend(p, gdnb.Settings{Alpha: 1e-20, Steps: 1}) })
		if got := strings.Join(differences(chart.Each(runs, newRun)), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPathFollowsThePenaltyThatVaries(t *testing.T) {
	data := houses.ZScore()
	slope := gdnb.Exact(data).Theta()[1]
	c := Path(chart.Each([]float64{100, 1, 10}, func(λ float64) gdnb.Run { return gdnb.Solve(gdnb.Ridge(gdnb.Lasso(gdnb.Linear(data), λ), 1)) })...).sheet[0]
	for i, p := range layers[chart.Line](c)[0].Points {
		if λ := math.Pow(10, float64(i)); p.X != λ || !near(p.Y, max(slope-λ, 0)/2, 1e-6) || c.X.Label != "lasso λ" {
			t.Errorf("at %s = %g the path is at %v", c.X.Label, λ, p)
		}
	}
}
