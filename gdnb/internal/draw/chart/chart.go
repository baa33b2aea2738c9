// Package chart draws gonum/plot figures in gdnb's one style, as SVG or PNG. It knows nothing of
// descent or of Jupyter. Any float64 can be drawn, also those on which gonum/plot panics or hangs.
//
// One vg point is one pixel of the page.
package chart

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// Chart is one panel: two axes and what is drawn between them.
type Chart struct {
	Title string
	Alt   string // what the chart shows, for a reader who cannot see it
	Note  string // small print that follows the legend
	X, Y  Axis
	Equal bool // one unit is as long on both axes

	Relief *Relief // if set, Z is a third axis
	Z      Axis

	Backdrop []Layer // under the layers; its labels keep clear of them
	Layers   []Layer
	Captions []string // one for each frame of an animation, in the title's place

	userPlot   *plot.Plot // if set, it is the whole panel
	bareHeight vg.Length  // if set, there are no axes, and a chart that is alone is this high
}

// Layer is something drawn between the axes. If it has a method keys, it is also in the legend.
type Layer interface{ draw(frame) }

// What a layer draws is given by these interfaces, so that a figure holds no closure, and a notebook can store it.
type (
	Curve      interface{ At(x float64) float64 }
	Surface    interface{ Height(Point) float64 }
	Classifier interface{ Scores(Point) []float64 }
)

// Add puts layers on top of the chart.
func (c *Chart) Add(layers ...Layer) { c.Layers = append(c.Layers, layers...) }

// AddNote adds to the small print. It ignores an empty note.
func (c *Chart) AddNote(note string) { c.Note = strings.Trim(c.Note+"; "+note, "; ") }

// Include widens the axes to hold the points.
func (c *Chart) Include(points ...Point) {
	for _, p := range points {
		c.X.Include(p.X)
		c.Y.Include(p.Y)
	}
}

// Sheet is a figure: charts side by side, in rows.
type Sheet []Chart

// Alt describes the figure in words.
func (s Sheet) Alt() string {
	return strings.Join(Each(s, func(c Chart) string { return c.Alt }), "\n")
}
