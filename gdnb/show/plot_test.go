package show_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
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

func TestPlotRefusesALimitOfNaN(t *testing.T) {
	p := prices()
	p.Y.Min = math.NaN()
	wantMisuse(t, "Y axis runs from NaN", func() { show.Plot(p, "") })
}

func TestPlotDrawsWhatGonumAloneCannot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plot.svg")
	for _, losses := range [][2]float64{{4, 0}, {0, 0}, {0.5, 0.5}, {1e17, 1e17}, {1, 1e308}, {-1e308, 1e308}} {
		for _, scale := range []plot.Normalizer{plot.LinearScale{}, plot.LogScale{}} {
			p := plot.New()
			p.Y.Scale = scale
			p.Add(gdnb.Must(plotter.NewLine(plotter.XYs{{X: 0, Y: losses[0]}, {X: 1, Y: losses[1]}})))
			svg := gdnb.Must(os.ReadFile(gdnb.Must(show.Plot(p, "").Save(path))))
			if unreadable := regexp.MustCompile(`NaN|Inf|\d{20}`).Find(svg); unreadable != nil || p.Y.Scale != scale {
				t.Errorf("%v on a %T: found %q, and the scale is now a %T", losses, scale, unreadable, p.Y.Scale)
			}
		}
	}
}
