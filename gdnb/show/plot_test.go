package show_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/show"
)

func prices() *plot.Plot {
	p := plot.New()
	p.Add(gdnb.Must(plotter.NewHist(plotter.Values(houses.Y()), 3)))
	return p
}

func ExamplePlot() {
	p := plot.New()
	p.Add(gdnb.Must(plotter.NewHist(plotter.Values(houses.Y()), 3)))
	show.Plot(p, "Histogram of the prices.")
	// Output: Histogram of the prices.
}

func TestPlotRefusesWhatGonumCannotDraw(t *testing.T) {
	for want, spoil := range map[string]func(*plot.Plot){
		"Y axis from NaN":     func(p *plot.Plot) { p.Y.Min = math.NaN() },
		"X axis from -1e+308": func(p *plot.Plot) { p.X.Min, p.X.Max = -1e308, 1e308 },
		"cannot draw this":    func(p *plot.Plot) { p.Y.Scale = plot.LogScale{} },
	} {
		p := prices()
		spoil(p)
		wantMisuse(t, want, func() { show.Plot(p, "") })
	}
}

func TestPlotSavesPNGUnlessItWouldDropALabel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plot.png")
	p := prices()
	if _, err := show.Plot(p, "").Save(path); err != nil {
		t.Fatal(err)
	}
	p.X.Label.Text = "面积"
	if _, err := show.Plot(p, "").Save(path); err == nil || !strings.Contains(err.Error(), "save as SVG") {
		t.Errorf("got %v, want advice to save as SVG", err)
	}
}
