package show

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Animate plays a run: its line, curve or boundary settling beside its path on the contours.
// Where [Fit] has none to draw, the loss takes its place. A softmax or a network has its loss
// in place of the contours. It needs no kernel and no script.
func Animate(run gdnb.Run) Figure { return With{}.Animate(run) }

// Animate is [Animate] with options, which go to the map.
func (w With) Animate(run gdnb.Run) Figure { return w.Race(run) }

// Race plays several runs at once: their losses beside their paths on the first run's contours.
// They keep pace step for step or, with [With].ByRows, row for row.
func Race(runs ...gdnb.Run) Figure { return With{}.Race(runs...) }

// Race is [Race] with options, which go to the map.
func (w With) Race(runs ...gdnb.Run) Figure {
	named := w.needRuns("Race", runs)
	sheet := w.animationPanels(named, keyFrames(named, w.ByRows && len(runs) > 1, 48))
	sheet[0].Alt = "Animation. " + sheet[0].Alt
	return present(sheet...)
}

// StepSlider shows the picture of [Animate] with a slider over the steps. It starts at the last.
func StepSlider(run gdnb.Run) Figure { return With{}.StepSlider(run) }

// StepSlider is [StepSlider] with options, which go to the map.
func (w With) StepSlider(run gdnb.Run) Figure {
	named := w.nameRuns(run)
	var frames []sliderFrame
	for i, step := range keyFrames(named, false, 32).times {
		sheet := w.animationPanels(named, moment{times: []int{step}})
		if i > 0 && len(sheet) > 1 {
			sheet[1].Backdrop = frames[0].sheet[1].Backdrop // which remembers the contours that it has found
		}
		frames = append(frames, sliderFrame{Label: "step " + chart.Count(step), sheet: sheet})
	}
	return showSlider("step", frames, len(frames)-1)
}

// animationPanels puts the map on the right, and on the left one run's model if it can be drawn, or else the loss.
func (w With) animationPanels(named []namedRun, when moment) chart.Sheet {
	var left chart.Chart
	t := named[0]
	drawsModel := len(named) == 1 && t.canBeDrawn() && t.keptItsPath()
	if drawsModel {
		var what string
		left, what = With{}.fitChart(named, when)
		left.Alt = fmt.Sprintf("The %s moves over %s of %s against %s, and ends at %s.",
			what, counted(t.data.Len(), "point"), left.Y.Label, left.X.Label, t.Model())
	} else {
		left = With{AboveOptimum: w.AboveOptimum, ByRows: w.ByRows}.lossChart(named, when)
	}
	for i, stop := range when.stops(t) {
		caption := choose(when.byRows, counted(when.times[i], "row")+" seen", "step "+chart.Count(when.times[i]))
		loss := choose(len(named) == 1, ": loss "+number(t.History[stop].Loss), "")
		left.Captions = append(left.Captions, caption+loss)
	}
	switch { // a map of two among many parameters would say nothing
	case !t.hasModel() || t.isLine():
		return chart.Sheet{left, w.lossMap(t, named, when)}
	case drawsModel:
		return chart.Sheet{left, w.lossChart(named, when)}
	}
	return chart.Sheet{left}
}

// moment is how much of the runs is drawn: with no time, all of them; with one, up to then; with
// more, up to each in turn. Times are steps, or else rows seen.
type moment struct {
	times  []int
	byRows bool
}

func (m moment) whole() bool { return m.times == nil }

func timeOf(p gdnb.Point, byRows bool) int { return choose(byRows, p.Rows, p.Step) }

// stops are the places in a run's history that it has reached at each time.
func (m moment) stops(t namedRun) []int {
	return chart.Each(m.times, func(time int) int {
		return max(0, sort.Search(len(t.History), func(k int) bool { return timeOf(t.History[k], m.byRows) > time })-1)
	})
}

// addLine draws as much of a line, which has a point for each in t's history, as the moment shows.
func (m moment) addLine(c *chart.Chart, t namedRun, l chart.Line) {
	stops := m.stops(t)
	if len(stops) == 1 {
		l.Points = l.Points[:stops[0]+1]
		c.Add(l, chart.Dots{Points: l.Points[stops[0]:], Color: l.Color})
		return
	}
	l.Reveal = stops
	c.Add(l)
}

// keyFrames picks at most so many times. Half of the playing time goes by the distance moved and
// half by the logarithm of the time, so that neither the first leaps nor a long crawl take it all.
func keyFrames(named []namedRun, byRows bool, most int) moment {
	strides := map[int]float64{} // by time, as shares of each run's whole way
	for _, t := range named {
		history := t.History[:min(len(t.History), len(t.beforeBlowUp(1e4))+1)]
		lengths, total := make([]float64, len(history)), 0.0
		for i := 1; i < len(history) && t.keptItsPath(); i++ {
			length := floats.Distance(history[i].Theta, history[i-1].Theta, 2)
			if chart.Finite(total + length) {
				lengths[i], total = length, total+length
			}
		}
		for i, p := range history {
			strides[timeOf(p, byRows)] += lengths[i] / max(total, 1e-300) / float64(len(named))
		}
	}
	times := slices.Sorted(maps.Keys(strides))
	last := len(times) - 1
	progress, moved := make([]float64, len(times)), 0.0
	for i, time := range times {
		moved += strides[time]
		progress[i] = moved + math.Log1p(float64(time))/math.Log1p(float64(times[last]))
	}
	when := moment{times: []int{times[0]}, byRows: byRows}
	for i, from := 1, 0; i <= last; i++ {
		left := most - len(when.times)
		isDue := left > 1 && progress[i] >= progress[from]+(progress[last]-progress[from])/float64(left)
		if isDue || last-i < left {
			when.times = append(when.times, times[i])
			from = i
		}
	}
	return when
}
