package show

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Path shows each coefficient against λ, from one run of gdnb.Ridge or gdnb.Lasso for each λ.
func Path(runs ...gdnb.Run) Figure { return With{}.Path(runs...) }

// Path is [Path] with options, whose Labels name the coefficients.
func (w With) Path(runs ...gdnb.Run) Figure {
	named := With{}.needRuns("Path", runs)
	first, spared := named[0], named[0].parts.Spared()
	count := countParameters(first, named) - spared
	penalty, λs := varyingPenalty(named)
	names := w.Labels
	if !w.hasLabels(count, "coefficient") && first.isLine() {
		names = first.data.Features()
	}
	for j := len(names); j < count; j++ {
		names = append(names, parameterName(j+spared))
	}

	c := w.begin(penalty+" λ", "coefficient θ"+choose(first.hasData() && isScaled(first.data), ", per deviation", ""))
	c.X.AutoLog, c.X.Margin = isGeometric(λs), 0.02
	c.Y.Include(0)
	order := ascending(λs)
	lines := make([][]chart.Point, count)
	smallness := make([]float64, count)
	for j := range lines {
		for _, i := range order {
			θ := choose(runs[i].Stop == gdnb.StopDiverged, math.NaN(), runs[i].Theta[j+spared])
			lines[j] = append(lines[j], chart.Point{X: λs[i], Y: θ})
			if chart.Finite(θ) {
				smallness[j] -= math.Abs(θ)
			}
		}
		c.Include(lines[j]...)
	}
	// The largest get a hue and a name, and lie over the others.
	bySize := ascending(smallness)
	hued := slices.Sorted(slices.Values(bySize[:min(count, chart.Hues)]))
	for _, j := range bySize[len(hued):] {
		c.Add(chart.Line{Points: lines[j], Color: chart.Grey, Width: 1})
	}
	c.Add(chart.Mark{At: 0})
	for k, j := range hued {
		color := chart.SeriesColor(k, len(hued))
		c.Add(chart.Line{Label: names[j], Points: lines[j], Color: color, Beads: len(runs) <= 12})
	}
	if count > len(hued) {
		c.AddNote(fmt.Sprint(count-len(hued), " more in grey"))
	}
	if slices.ContainsFunc(runs, func(r gdnb.Run) bool { return r.Stop == gdnb.StopDiverged }) {
		c.AddNote("diverged runs are left out")
	}
	noteZeroOnLogAxis(&c, λs)
	zerosAt := func(i int) string {
		zeros := floats.Count(func(θ float64) bool { return θ == 0 }, runs[i].Theta[spared:])
		return fmt.Sprintf("%d at λ = %s", zeros, words.Typeset(λs[i], 3))
	}
	return present(w.finish(c, "Chart of %s against %s. Those that are exactly 0: %s, and %s.",
		counted(count, "coefficient"), c.X.Label, zerosAt(order[0]), zerosAt(order[len(order)-1])))
}

// varyingPenalty is the lasso's λ of each run or, if those are all the same, the ridge's.
func varyingPenalty(runs []namedRun) (name string, λs []float64) {
	lasso := chart.Each(runs, func(t namedRun) float64 { return t.parts.L1 })
	ridge := chart.Each(runs, func(t namedRun) float64 { return t.parts.L2 })
	if slices.Min(lasso) < slices.Max(lasso) {
		return "lasso", lasso
	}
	if slices.Min(ridge) == slices.Max(ridge) {
		refuse("Path needs runs that differ in λ: give one run of gdnb.Ridge or gdnb.Lasso for each value")
	}
	return "ridge", ridge
}
