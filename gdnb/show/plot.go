package show

import (
	"cmp"

	"gonum.org/v1/plot"

	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Plot shows any gonum plot, with alt to describe it. It also draws the ranges on which
// gonum/plot alone would panic or hang, such as zero on a log axis or a loss of 1e308.
func Plot(p *plot.Plot, alt string) Figure {
	if p == nil {
		refuse("Plot needs a plot: make one with plot.New()")
	}
	return present(chart.UserPlot(p, cmp.Or(alt, p.Title.Text, "A plot.")))
}
