package show

import (
	"cmp"
	"fmt"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/curve"
)

// Contours shows a map of the first run's loss over two parameters, with each run's path.
// A problem with one parameter gives the curve of the loss, with the steps on it.
func Contours(runs ...gdnb.Run) Figure { return With{}.Contours(runs...) }

// Contours is [Contours] with options.
func (w With) Contours(runs ...gdnb.Run) Figure {
	named := w.needRuns("Contours", runs)
	return present(w.lossMap(named[0], named, moment{}))
}

// Surface shows the map of [Contours] before any run. For a loss of your own, choose
// the ranges with [With].
func Surface(problem gdnb.Problem) Figure { return With{}.Surface(problem) }

// Surface is [Surface] with options.
func (w With) Surface(problem gdnb.Problem) Figure {
	return present(w.lossMap(w.unstarted("Surface", problem), nil, moment{}))
}

// unstarted is a run that stands where a descent of the problem would start.
func (w With) unstarted(figure string, problem gdnb.Problem) namedRun {
	if problem == nil {
		refuse("%s needs a problem, such as gdnb.Linear(data)", figure)
	}
	run := newRun(gdnb.Run{Problem: problem})
	start := w.At
	if run.hasData() && (run.hasModel() || start == nil) {
		start = make([]float64, run.parts.Parameters())
	} else if start == nil {
		start = make([]float64, max(2, 1+w.Params[0], 1+w.Params[1]))
	}
	run.History = []gdnb.Point{{Theta: start}}
	return run
}

func (w With) lossMap(base namedRun, named []namedRun, when moment) chart.Chart {
	if countParameters(base, named) == 1 {
		return w.oneParameterCurve(base, named, when)
	}
	p := w.newPlane(base, named)
	c := w.begin(p.label(p.I), p.label(p.J))
	p.frame(&c)
	c.Backdrop = []chart.Layer{p.contours(c, false)}
	for _, k := range []int{p.I, p.J} {
		if base.parts.L1 > 0 && k >= base.parts.Spared() { // a lasso creases the loss along θₖ = 0
			c.Add(chart.Mark{At: 0, Vertical: k == p.I})
		}
	}
	paths := addPaths(&c, named, p.project, when)
	lowest := p.annotate(&c)
	if len(p.visited) > 2 && tooShortToSee(p.visited, c) {
		c.AddNote("the path is too short to see")
	}
	return w.finish(c, "Contours of the loss over %s and %s.%s", c.X.Label, c.Y.Label, lowest+paths)
}

// tooShortToSee reports whether the points would all lie under the ring that marks the start.
func tooShortToSee(points []chart.Point, c chart.Chart) bool {
	var path chart.Chart
	path.Include(points...)
	width, height := c.X.Extent(), c.Y.Extent()
	if c.Equal {
		width, height = max(width, height), max(width, height)
	}
	return path.X.Extent() < width/100 && path.Y.Extent() < height/100
}

// countParameters refuses runs that do not have as many as the base.
func countParameters(base namedRun, named []namedRun) int {
	count := len(base.History[0].Theta)
	for i, t := range named {
		if own := len(t.History[0].Theta); own != count {
			refuse("run %d has %s and the first has %d: draw each on its own map",
				i+1, counted(own, "parameter"), count)
		}
	}
	return count
}

// addPaths draws each run from a ring at its start to a dot at its end. It returns alt text.
func addPaths(c *chart.Chart, named []namedRun, project func(gdnb.Point) chart.Point, when moment) (alt string) {
	var ends []chart.Layer
	var starts []chart.Point
	for _, t := range named {
		points := chart.Each(t.History, project)
		key := cmp.Or(t.key(), choose(len(named) == 1, "path", ""))
		line := chart.Line{Label: key, Points: points, Color: t.color, Width: 1.8, Beads: len(points) <= 101}
		when.addLine(c, t, line)
		if when.whole() {
			ends = append(ends, chart.Dots{Points: points[len(points)-1:], Color: t.color})
		}
		starts = append(starts, points[0])
	}
	c.Add(ends...)
	if len(starts) > 0 {
		c.Add(chart.Dots{Label: "start", Points: starts, Color: chart.Ink, Symbol: chart.Ring})
	}
	return describe(named, func(t namedRun) string {
		from, to := vector(t.History[0].Theta), vector(t.last().Theta)
		return fmt.Sprintf("goes from %s to %s in %s", from, to, counted(t.last().Step, "step"))
	})
}

// oneParameterCurve charts the loss of a problem with one parameter, with the steps on the curve.
func (w With) oneParameterCurve(base namedRun, named []namedRun, when moment) chart.Chart {
	project := func(p gdnb.Point) chart.Point { return chart.Point{X: p.Theta[0], Y: p.Loss} }
	var seen chart.Chart
	seen.Include(chart.Each(visited(base, named), project)...)
	c := w.begin("θ", "loss J")
	loss := curve.Loss{Problem: base.Problem}
	c.X.Surround(seen.X.Middle(), cmp.Or(0.6*seen.X.Extent(), 2))
	c.Y.Include(sample(c.X, loss.At)...)
	c.Add(chart.Line{Curve: loss, Color: chart.Grey})
	paths := addPaths(&c, named, project, when)
	return w.finish(c, "Curve of %s against %s.%s", c.Y.Label, c.X.Label, paths)
}

// Basins colours the rectangle w.X by w.Y according to the name of each point, such as that of
// the minimum which a descent from there reaches. Any runs add their contours and paths.
// It asks for a few thousand names, of which at most 12 may differ.
func (w With) Basins(name func(x, y float64) string, runs ...gdnb.Run) Figure {
	if w.X == [2]float64{} || w.Y == [2]float64{} {
		refuse("Basins needs ranges: show.With{X: [2]float64{-5, 5}, Y: [2]float64{-5, 5}}.Basins(…)")
	}
	named := w.nameRuns(runs...)
	p := plane{Loss: curve.Loss{I: 0, J: 1}}
	if len(named) > 0 {
		countParameters(named[0], named)
		p = w.newPlane(named[0], nil)
	}
	c := w.begin(p.label(p.I), p.label(p.J))
	regions, ok := chart.MapRegions(name, chart.Point{X: w.X[0], Y: w.Y[0]}, chart.Point{X: w.X[1], Y: w.Y[1]})
	if !ok {
		refuse("Basins was given more than %d different names: round the numbers in them", chart.MaxRegions)
	}
	c.Backdrop = []chart.Layer{regions}
	if len(named) > 0 {
		c.Backdrop = append(c.Backdrop, p.contours(c, true))
	}
	for i := range named { // the hues belong to the regions
		named[i].color, named[i].name, named[i].legend = chart.Ink, fmt.Sprint("Run ", i+1), ""
	}
	paths := addPaths(&c, named, p.project, moment{})
	return present(w.finish(c, "Map over %s and %s of the regions %q.%s", c.X.Label, c.Y.Label, regions.Names, paths))
}
