package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
)

// UserPlot makes a chart of a user's plot, which it leaves unchanged. The default font becomes
// the style's, and axes on which gonum/plot would panic or hang are mended.
func UserPlot(original *plot.Plot, alt string) Chart {
	p := *original
	for _, style := range []*text.Style{&p.Title.TextStyle, &p.Legend.TextStyle, &p.X.Label.TextStyle,
		&p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label} {
		if style.Font.Name() == plot.DefaultFont.Name() {
			style.Font.Variant = "Sans"
		}
		style.Font.Size *= 1.15 // a pixel is smaller than a point
	}
	p.Title.Padding = max(p.Title.Padding, 6)
	for i, axis := range []*plot.Axis{&p.X, &p.Y} {
		if math.IsNaN(axis.Min) || math.IsNaN(axis.Max) {
			panic(misuse.Errorf("the plot's %c axis runs from %g to %g: set its Min and Max, "+
				"or use show.Curves, which takes any numbers", "XY"[i], axis.Min, axis.Max))
		}
		replaceAwkwardAxis(axis)
	}
	defer func() {
		if cause := recover(); cause != nil {
			panic(misuse.Errorf("gonum/plot cannot draw this: %v", cause))
		}
	}()
	c := Chart{Alt: alt, userPlot: &p}
	Sheet{c}.SVG() // so that it fails here or never
	return c
}

// replaceAwkwardAxis gives an axis our scale and ticks if its range is one that gonum's cannot take.
func replaceAwkwardAxis(axis *plot.Axis) {
	_, log := axis.Scale.(plot.LogScale)
	_, linear := axis.Scale.(plot.LinearScale)
	size := max(math.Abs(axis.Min), math.Abs(axis.Max))
	flat := axis.Max-axis.Min <= 1e-11*size
	awkward := size > 1e15 || size < 1e-15 || flat && size > 1e6 || log && (axis.Min <= 0 || flat)
	if axis.Min > axis.Max || !awkward || !log && !linear && size < 1e100 {
		return
	}
	a := Axis{Log: log}
	a.Include(clamp(axis.Min, -hugest, hugest), clamp(axis.Max, -hugest, hugest))
	if log && axis.Min <= 0 {
		a.Include(axis.Max / 1e6) // the least positive value is not known
	}
	s := a.scale()
	axis.Scale, axis.Min, axis.Max, axis.AutoRescale = s, s.value(0), s.value(1), false
	axis.Tick.Marker, axis.Tick.Label.Handler = s.ticks(5), powers{plain}
}
