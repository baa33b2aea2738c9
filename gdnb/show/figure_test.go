package show

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

var houses = gdnb.XY([]float64{45, 73, 89, 120, 140, 163}, []float64{80, 150, 198, 230, 280, 360})

func descend(data gdnb.Data, s gdnb.Settings) gdnb.Run { return gdnb.Descend(gdnb.Linear(data), s) }

var notANumber = regexp.MustCompile(`NaN|Inf|e\+|(^|[^.\d])\d{7}`)

// texts checks that the figure is small, well-formed SVG with finite coordinates, and returns its labels.
func texts(t *testing.T, sheet chart.Sheet) (labels []string) {
	t.Helper()
	svg := sheet.SVG()
	if len(svg) > 200_000*len(sheet) || sheet.Alt() == "" {
		t.Fatalf("%d bytes, described as %q", len(svg), sheet.Alt())
	}
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for element := ""; ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return labels
		} else if err != nil {
			t.Fatalf("%s: %v", sheet.Alt(), err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			for _, attribute := range token.Attr {
				if notANumber.MatchString(attribute.Value) {
					t.Fatalf("%s: %v", sheet.Alt(), attribute)
				}
			}
		case xml.CharData:
			if element == "text" {
				labels = append(labels, string(token))
			}
		}
	}
}

var awkward = []float64{0, 0, 1, 4, 0.5, 0.5, -1, 1e17, 1e17 + 16, 1e308, -1e308, 5e-324, 1e-200, math.NaN(), math.Inf(1), math.Inf(-1)}

func TestAnyRunCanBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	values := func(n int, from []float64) (v []float64) {
		for range n {
			v = append(v, from[random.IntN(len(from))])
		}
		return v
	}
	coin := func() bool { return random.IntN(3) == 0 }
	for i := range 30 {
		o := With{XLabel: "x", YLabel: "y", LogX: coin(), LogY: coin(), Equal: coin(), AboveOptimum: coin(), ByRows: coin()}
		if coin() {
			o.MarkX, o.MarkY = map[string]float64{"x": values(1, awkward)[0]}, map[string]float64{"y": values(1, awkward)[0]}
		}
		m := 1 + random.IntN(4)
		pool := []float64{0, 1, 1, -3, 1e-20, 1e17, 1e100}
		data := gdnb.XY(values(m, pool), values(m, pool))
		run := descend(data, gdnb.Settings{Alpha: values(1, []float64{1e-300, 0.1, 3, 1e300})[0], Steps: 1 + random.IntN(30)})

		// A history that no descent would give, on a surface with no order.
		pool = values(1+random.IntN(4), awkward)
		wild := gdnb.Run{Problem: gdnb.Function(
			func(θ []float64) float64 { return pool[int(math.Float64bits(θ[0])>>51%uint64(len(pool)))] },
			func(θ []float64) []float64 { return θ })}
		for step, n := 0, 1+random.IntN(2); step < m; step++ {
			wild.History = append(wild.History, gdnb.Point{Step: step, Theta: values(n, pool), Loss: values(1, pool)[0]})
		}

		sheet := slices.Concat(o.Scatter(data).sheet, o.Race(run).sheet, o.Race(wild).sheet, chart.Sheet{
			o.Fit(run).sheet[0], o.Loss(run, wild).sheet[0], o.Loss(wild).sheet[0], o.Contours(run).sheet[0], o.Contours(wild).sheet[0], o.Surface(run.Problem).sheet[0],
			o.Bowl(run.Problem, run).sheet[0], o.Race(run, run).sheet[1],
			o.Predicted(run.Model(), data).sheet[0], o.Residuals(run.Model(), data).sheet[0],
			o.Curves(Series{X: values(m, pool), Y: values(m, pool), Points: coin()}, Series{F: math.Exp}).sheet[0],
		})
		sheet = append(sheet, o.animationPanels(o.nameRuns(wild), moment{times: []int{0}})...)
		sheet = append(sheet, o.StepSlider(wild).sheet...)
		texts(t, sheet)
		if _, err := (chart.Sheet{sheet[i%len(sheet)]}).PNG(); err != nil { // each kind in turn: painting is slow
			t.Fatal(err)
		}
	}
}

func TestAwkwardLossCurvesStayReadable(t *testing.T) {
	for _, losses := range [][]float64{{4, 1, 0}, {0.5, 0.5, 0.5}, {4, math.NaN(), 1}, {4, 1, 1e308}, {0, 0}, {1e17, 1e17}, {7}} {
		run := gdnb.Run{}
		for step, loss := range losses {
			run.History = append(run.History, gdnb.Point{Step: step, Loss: loss})
		}
		labels := texts(t, chart.Sheet{With{LogY: true}.Loss(run).sheet[0]})
		if len(labels) < 6 || slices.ContainsFunc(labels, func(l string) bool { return len(l) > 40 }) {
			t.Errorf("%v is labelled %q", losses, labels)
		}
	}
}

func TestADivergingRunLeavesTheOthersReadable(t *testing.T) {
	c := Loss(descend(houses, gdnb.Settings{Alpha: 5e-5, Steps: 11}), descend(houses, gdnb.Settings{Alpha: 0.01})).sheet[0]
	if _, top := c.Y.Range(); top > 3e6 {
		t.Errorf("the axis reaches %g", top)
	}
	if labels := texts(t, chart.Sheet{c}); !slices.Contains(labels, "α = 0.01 (diverged)") {
		t.Errorf("the legend does not say so: %q", labels)
	}
}

func TestRunsAreNamedByWhatDiffers(t *testing.T) {
	for want, settings := range map[string][]gdnb.Settings{
		"batch|stochastic|mini-batch 2":   {{}, {Batch: 1, Seed: 1}, {Batch: 2, Seed: 2}},
		"plain descent|momentum 0.5|Adam": {{}, {Rule: gdnb.Momentum{Beta: 0.5}}, {Rule: gdnb.Adam{}}},
		"from (0, 0)|from (1, −2)":        {{}, {Start: []float64{1, -2}}},
		"run 1|run 2":                     {{}, {}},
	} {
		var runs []gdnb.Run
		for _, s := range settings {
			s.Alpha, s.Steps = 1e-5, 2
			runs = append(runs, descend(houses, s))
		}
		if got := strings.Join(differences(chart.Each(runs, newRun)), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLossAboveBestIsMeasuredFromTheOptimum(t *testing.T) {
	const optimum = 188.22758636499108 / 2 // from NumPy
	run := newRun(descend(houses, gdnb.Settings{Alpha: 5e-5, Steps: 11}))
	for _, p := range run.History {
		if got := (With{AboveOptimum: true}).lossHeight(run, nil)(p); math.Abs(got-(p.Loss-optimum)) > 1e-8 {
			t.Errorf("step %d: got %g, want %g", p.Step, got, p.Loss-optimum)
		}
	}
}

func TestBowlOfAnyTwoParametersMatchesTheLoss(t *testing.T) {
	data := gdnb.NewData([][]float64{{1, 20}, {2, 10}, {4, 70}, {5, 30}}, []float64{3, 1, 9, 4})
	p := With{Params: [2]int{2, 1}, At: []float64{5, 0, 0}}.newPlane(newRun(descend(data, gdnb.Settings{Alpha: 1e-4, Steps: 1})), nil)
	b := p.bowl
	x, y := 0.3-b.Centre.X, -2-b.Centre.Y
	got, want := b.Floor+(b.XX*x*x+2*b.XY*x*y+b.YY*y*y)/2, gdnb.Loss(data.X(), data.Y(), []float64{5, -2, 0.3})
	if math.Abs(got-want) > 1e-9*want {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestNamesAppearAsTyped(t *testing.T) {
	for _, name := range []string{"面积", `<b>$a$ & "b"</b>`, `\(x_1\) 5%d`} {
		if labels := texts(t, With{Title: "\x00"}.Scatter(houses.Named("y", name)).sheet); !slices.Contains(labels, name) {
			t.Errorf("no %s in %q", name, labels)
		}
	}
}

func TestLargeRunsGiveSmallAndRepeatableFigures(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	x, y := make([]float64, 20000), make([]float64, 20000)
	for i := range x {
		x[i], y[i] = random.Float64(), random.Float64() // filling the frame is the worst case
	}
	data := gdnb.XY(x, y)
	run := descend(data, gdnb.Settings{Alpha: 0.1, Batch: 1, Epochs: 1})
	draw := func() chart.Sheet {
		return append(Race(run).sheet, Loss(run).sheet[0], Predicted(run.Model(), data).sheet[0], Residuals(run.Model(), data).sheet[0])
	}
	if page := draw().SVG(); len(page) > 450_000 || page != draw().SVG() {
		t.Errorf("%d bytes, or different each time", len(page))
	}
}

func TestKeyFramesRunFromFirstStepToLast(t *testing.T) {
	for _, steps := range []int{1, 11, 47, 48, 1000, 1_000_000} {
		run := descend(houses, gdnb.Settings{Alpha: 5e-5, Steps: steps})
		stops := keyFrames([]namedRun{{Run: run}}, false, 48).times
		got := fmt.Sprint(len(stops), stops[0], stops[len(stops)-1])
		if want := fmt.Sprint(min(48, steps+1), 0, steps); got != want {
			t.Errorf("frames, first and last are %s, want %s", got, want)
		}
	}
}

func TestAFunctionBesideDataShowsItsTurnAndNotItsEnds(t *testing.T) {
	steps := Series{X: []float64{-2, 2}, Y: []float64{4, 5}}
	c := Curves(steps, Series{F: func(x float64) float64 { return x * x }}, Series{F: func(x float64) float64 { return 1000 * x }}).sheet[0]
	if from, to := c.Y.Range(); from != 0 || to != 5 {
		t.Errorf("the axis runs from %g to %g, want 0 to 5", from, to)
	}
}

func TestAFunctionIsDrawnAsItWasWhenShown(t *testing.T) {
	drawn := func(shown, later float64) string {
		slope := shown
		c := With{X: [2]float64{0, 1}, Y: [2]float64{-2, 2}}.Curves(Series{F: func(x float64) float64 { return slope * x }}).sheet[0]
		slope = later
		return chart.Sheet{c}.SVG()
	}
	if drawn(1, -1) != drawn(1, 2) || drawn(1, -1) == drawn(2, -1) {
		t.Error("the line follows a later change of its slope, and not the slope that was shown")
	}
}

func TestARaceKeepsRunsOnOneClock(t *testing.T) {
	data := houses.ZScore()
	named := With{}.nameRuns(
		descend(data, gdnb.Settings{Alpha: 0.1, Steps: 5}), descend(data, gdnb.Settings{Alpha: 0.1, Steps: 12, Batch: 1}))
	for byRows, want := range map[bool]string{
		false: "[0 1 2 3 4 5 5 5 5 5 5 5 5] [0 1 2 3 4 5 6 7 8 9 10 11 12]",
		true:  "[0 0 0 0 0 0 1 1 1 1 1 1 2 3 4 5] [0 1 2 3 4 5 6 7 8 9 10 11 12 12 12 12]", // a batch step is 6 rows
	} {
		when := keyFrames(named, byRows, 48)
		if got := fmt.Sprint(when.stops(named[0]), when.stops(named[1])); got != want {
			t.Errorf("by rows %v: got %s, want %s", byRows, got, want)
		}
	}
}

func TestALossOnALogAxisKeepsPaceWithItsModel(t *testing.T) {
	run := gdnb.Descend(gdnb.Softmax(arms().ZScore()), gdnb.Settings{Alpha: 0.1, Steps: 3})
	sheet := With{LogX: true}.Animate(run).sheet
	texts(t, sheet)
	if line := layers[chart.Line](sheet[1])[0]; line.Points[line.Reveal[2]].X != 2 {
		t.Errorf("at step 2, the loss is drawn up to %v", line.Points[line.Reveal[2]])
	}
}

func TestABowlsRingsAreContoursAndItsRimIsAboveTheStart(t *testing.T) {
	run := descend(houses, gdnb.Settings{Alpha: 5e-5, Steps: 11})
	rings := Bowl(run.Problem, run).sheet[0].Relief.Mesh
	var height float64
	for i, ring := range rings {
		height = gdnb.Loss(houses.X(), houses.Y(), []float64{ring[0].X, ring[0].Y})
		for _, p := range ring {
			if loss := gdnb.Loss(houses.X(), houses.Y(), []float64{p.X, p.Y}); math.Abs(loss-height) > 1e-6*height {
				t.Fatalf("ring %d passes through losses of %g and %g", i, height, loss)
			}
		}
	}
	if start := run.History[0].Loss; height < start || height > 2*start {
		t.Errorf("the rim is at %g, and the start at %g", height, start)
	}
}

func TestAPathTooShortToSeeIsOwnedUpTo(t *testing.T) {
	for α, want := range map[float64]string{1e-9: "the path is too short to see", 5e-5: ""} {
		if got := Contours(descend(houses, gdnb.Settings{Alpha: α, Steps: 11})).sheet[0].Note; got != want {
			t.Errorf("α = %g: the note is %q, want %q", α, got, want)
		}
	}
}
