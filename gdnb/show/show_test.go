package show_test

import (
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/show"
)

func wantMisuse(t *testing.T, want string, call func()) {
	t.Helper()
	err := func() (err error) {
		defer misuse.Recover(&err)
		call()
		return nil
	}()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a message with %q", err, want)
	}
}

func TestMisuseSaysWhatToChange(t *testing.T) {
	square := show.With{X: [2]float64{0, 1}, Y: [2]float64{0, 1}}
	own := gdnb.Descend(gdnb.Function(func(θ []float64) float64 { return θ[0] }, func([]float64) []float64 { return []float64{1} }),
		gdnb.Settings{Alpha: 1, Steps: 1, Start: []float64{0}})
	for want, call := range map[string]func(){
		"Loss needs a run":         func() { show.Loss() },
		"run 2 is empty":           func() { show.Fit(run, gdnb.Run{}) },
		"1 label for 2 runs":       func() { show.With{Labels: []string{"a"}}.Loss(run, run) },
		"the lower first":          func() { show.With{X: [2]float64{1, math.NaN()}}.Loss(run) },
		"parameters from 0 to 1":   func() { show.With{Params: [2]int{1, 2}}.Contours(run) },
		"With.At has 1 value":      func() { show.With{At: []float64{1}}.Contours(run) },
		"run 2 has 1 parameter":    func() { show.Contours(run, own) },
		"with show.Curves":         func() { show.Fit(own) },
		"runs that differ in λ":    func() { show.Path(run, run) },
		"Validation needs":         func() { show.Validation(gdnb.Validation{}) },
		"name every class":         func() { show.Confusion([2][2]int{}, "yes") },
		"linear or logistic run":   func() { show.Coefficients(gdnb.Solve(gdnb.Network(run.Problem, 2), gdnb.Settings{Steps: 1})) },
		"give With.At":             func() { show.Surface(gdnb.Network(run.Problem, 2)) },
		"Bowl needs two":           func() { show.Bowl(own.Problem, own) },
		"Race needs a run":         func() { show.Race() },
		"2 X and 1 Y":              func() { show.Curves(show.Series{X: []float64{1, 2}, Y: []float64{1}}) },
		"only F needs a range":     func() { show.Curves(show.Series{F: math.Sin}) },
		"Basins needs ranges":      func() { show.With{}.Basins(nil) },
		"more than 12 different":   func() { square.Basins(func(x, _ float64) string { return strings.Repeat("a", int(99*x)) }) },
		"Panels has nothing":       func() { show.Panels(func() {}) },
		"Slider has 0 values":      func() { show.Slider("α", nil, nil) },
		"nothing to show for α =":  func() { show.Slider("α", []float64{1}, func(float64) {}) },
		`name "b" not found`:       func() { show.Table(dataframe.LoadRecords([][]string{{"a"}, {"1"}}).Select("b")) },
		"Table cannot show a bool": func() { show.Table(true) },
	} {
		wantMisuse(t, want, call)
	}
}

func TestSaveWritesByExtension(t *testing.T) {
	folder := t.TempDir()
	figure := show.Animate(run)
	svg := gdnb.Must(os.ReadFile(gdnb.Must(figure.Save(filepath.Join(folder, "run.SVG")))))
	if !strings.Contains(string(svg), "<animate ") {
		t.Error("the SVG does not play")
	}
	file := gdnb.Must(os.Open(gdnb.Must(figure.Save(filepath.Join(folder, "run.png")))))
	defer file.Close()
	if width := gdnb.Must(png.Decode(file)).Bounds().Dx(); width != 1720 {
		t.Errorf("the PNG is %d wide, want two panels at double size", width)
	}
	for path, want := range map[string]string{"run.pdf": ".svg or .png", "absent/run.svg": "cannot write"} {
		if _, err := figure.Save(filepath.Join(folder, path)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestLiveReturnsTheRunSoFarOnInterrupt(t *testing.T) {
	self := gdnb.Must(os.FindProcess(os.Getpid()))
	interrupted := false
	run := show.Live(gdnb.Linear(houses), gdnb.Settings{Alpha: 1e-9, Steps: 1 << 40, Watch: func(gdnb.Run) {
		if !interrupted {
			interrupted = self.Signal(os.Interrupt) == nil
		}
	}})
	if run.Stop != gdnb.StopInterrupted || run.Steps == 0 || run.Settings.Context != nil {
		t.Errorf("got %v with context %v, want an interrupted run whose settings can be used again", run, run.Settings.Context)
	}
}
