// Package chart lays out charts in gdnb's one style and writes them as SVG or PNG.
// It knows nothing of descent or of Jupyter, and draws any float64 without panic or hang.
//
// It does not import gonum/plot, whose fonts and PDF writer would be linked into every cell,
// and which has no equal axes, no legend outside the data and no animation.
package chart

import (
	"encoding/base64"
	"fmt"
	"html"
	"strings"
)

// Chart is one panel: two axes and what is drawn between them.
type Chart struct {
	Title string
	Alt   string // what the chart shows, for a reader who cannot see it
	Note  string // small print that follows the legend
	X, Y  Axis
	Equal bool // one unit is as long on both axes

	Backdrop []Layer // under the layers; its labels keep clear of them
	Layers   []Layer
	Captions []string // one for each frame of an animation, in the title's place

	// Foreign, if set, draws the whole panel as "svg" or "png", and only Alt is also used.
	Foreign func(width, height float64, format string) ([]byte, error)
}

// Layer is something drawn between the axes.
type Layer interface {
	draw(*frame)
	keys() []key
}

// Add puts layers on top of the chart.
func (c *Chart) Add(layers ...Layer) { c.Layers = append(c.Layers, layers...) }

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
	var parts []string
	for _, c := range s {
		parts = append(parts, c.Alt)
	}
	return strings.Join(parts, "\n")
}

// URL is the figure as the source of an image.
func (s Sheet) URL() string {
	return dataURL([]byte(s.SVG()))
}

// HTML is the figure as an img element, the one form of SVG that an untrusted notebook keeps.
func (s Sheet) HTML() string {
	return fmt.Sprintf(`<img alt="%s" style="max-width:100%%" src="%s">`, html.EscapeString(s.Alt()), s.URL())
}

func dataURL(svg []byte) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)
}

// ShareAxes gives the charts in the same place on each sheet the same axes, so that only the
// data moves when one sheet replaces another.
func ShareAxes(sheets []Sheet) {
	var shared Sheet
	for _, sheet := range sheets {
		for i, c := range sheet {
			if i == len(shared) {
				shared = append(shared, c)
			}
			shared[i].X.merge(c.X)
			shared[i].Y.merge(c.Y)
		}
	}
	for _, sheet := range sheets {
		for i := range sheet {
			sheet[i].X.merge(shared[i].X)
			sheet[i].Y.merge(shared[i].Y)
		}
	}
}
