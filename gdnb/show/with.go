package show

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// With holds a figure's options. Its methods are the figures, and its zero value is the default:
//
//	show.With{ByRows: true, AboveOptimum: true}.Loss(batch, stochastic)
type With struct {
	// Title stands above the figure. XLabel and YLabel replace the axes' names, and Alt the
	// description for screen readers and terminals.
	Title, XLabel, YLabel, Alt string
	// Labels names the runs, one each. Without it they are named by the settings that differ.
	Labels []string

	// X and Y are the ranges of the axes. Without them the figure fits what it shows.
	X, Y [2]float64
	// LogX and LogY make an axis logarithmic. Equal widens one range until a unit is as long
	// on both axes, so that a round bowl looks round.
	LogX, LogY, Equal bool
	// MarkX draws a named vertical line at each value, and MarkY a horizontal one.
	MarkX, MarkY map[string]float64

	// ByRows draws a loss against the rows seen, not the steps. AboveOptimum subtracts the
	// optimum's loss or, where that is not known, the lowest loss of the runs.
	ByRows, AboveOptimum bool

	// Params chooses the two parameters of a map; the zero value means θ₀ and θ₁.
	Params [2]int
	// At is the θ at which a map holds the other parameters. Without it they are held at the
	// optimum or, where that is not known, where the first run ended.
	At []float64
}

// begin starts a chart with the options that all figures share.
func (w With) begin(xLabel, yLabel string) chart.Chart {
	return chart.Chart{
		Title: w.Title, Equal: w.Equal,
		X: axis("X", cmp.Or(w.XLabel, xLabel), w.X, w.LogX),
		Y: axis("Y", cmp.Or(w.YLabel, yLabel), w.Y, w.LogY),
	}
}

func axis(name, label string, span [2]float64, log bool) chart.Axis {
	a := chart.Axis{Label: label, Log: log}
	if span != [2]float64{} {
		if !(span[0] < span[1]) || !chart.Finite(span[0]) || !chart.Finite(span[1]) {
			refuse("With.%s is %v: give two finite numbers, the lower first", name, span)
		}
		a.Fix(span[0], span[1])
	}
	return a
}

// finish adds the marks, and alt text as fmt.Sprintf would write it.
func (w With) finish(c chart.Chart, alt string, args ...any) chart.Chart {
	for i, label := range byValue(w.MarkX) {
		c.X.Include(w.MarkX[label])
		c.Add(chart.Mark{Label: label, At: w.MarkX[label], Vertical: true, Pattern: len(w.MarkY) + i})
	}
	for i, label := range byValue(w.MarkY) {
		c.Y.Include(w.MarkY[label])
		c.Add(chart.Mark{Label: label, At: w.MarkY[label], Pattern: i})
	}
	title := choose(w.Title == "", "", strings.TrimSuffix(w.Title, ".")+". ")
	c.Alt = cmp.Or(w.Alt, title+fmt.Sprintf(alt, args...))
	return c
}

func byValue(marks map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(marks), func(a, b string) int {
		return cmp.Or(cmp.Compare(marks[a], marks[b]), cmp.Compare(a, b))
	})
}

// hasLabels reports whether Labels is set. If it is, it must name each of so many things.
func (w With) hasLabels(count int, noun string) bool {
	if len(w.Labels) > 0 && len(w.Labels) != count {
		refuse("With.Labels has %s for %s: give one for each", counted(len(w.Labels), "label"), counted(count, noun))
	}
	return len(w.Labels) > 0
}

// eachColumn shows a chart for each of the chosen columns, or else for the first six of all.
func (w With) eachColumn(chosen, all []string, noun string, draw func(w With, name string) chart.Chart) Figure {
	const most = 6
	var sheet chart.Sheet
	untitled := w
	untitled.Title = ""
	for i, name := range choose(len(chosen) > 0, chosen, all[:min(len(all), most)]) {
		sheet = append(sheet, draw(choose(i == 0, w, untitled), name))
	}
	if len(chosen) == 0 && len(all) > most {
		sheet[0].AddNote(fmt.Sprintf("the first %d of %s", most, counted(len(all), noun)))
	}
	return present(sheet...)
}
