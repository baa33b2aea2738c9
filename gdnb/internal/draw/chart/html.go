package chart

import (
	"encoding/base64"
	"fmt"
	"html"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Image is a sheet as a web page shows it.
type Image struct {
	Alt, SVG string
	Style    string // of the img element
	Still    string // an animation's last picture
	stacks   bool
}

// An image cannot change its own shape, and a second image would double a notebook's size. So on
// a narrow screen the page gives the img the shape of its charts in one column, and the SVG,
// which can see that shape, moves them there.
const stackingRule = `<style>@media screen and (max-width:640px)` +
	`{img.gdnb-stacks{width:var(--width);aspect-ratio:var(--shape)}}</style>`

// Image draws the sheet for a web page.
func (s Sheet) Image() Image {
	d := s.record()
	image := Image{Alt: s.Alt(), Style: "max-width:100%", stacks: len(s) > 1}
	var stacking string
	if image.stacks {
		var size vg.Point
		stacking, size = d.stacking()
		image.Style += fmt.Sprintf(";--width:%gpx;--shape:%[1]g/%g", size.X, size.Y)
	}
	image.SVG = d.svg(stacking, d.playing)
	if !slices.Equal(d.playing, d.still) {
		image.Still = d.svg("", d.still)
	}
	return image
}

// stacking is the SVG that sets the charts in one column once the image has that column's size.
func (d drawing) stacking() (svg string, size vg.Point) {
	size.X = d.size.X / vg.Length(d.columns)
	keys := flow(d.shared, size.X-70)
	size.Y = vg.Length(len(keys)) * rowHeight
	var rules strings.Builder
	move := func(class string, topLeft vg.Point, down vg.Length) {
		zoom := vg.Length(d.columns)
		fmt.Fprintf(&rules, ".%s{display:inline;transform:matrix(%g,0,0,%[2]g,%g,%g)}",
			class, zoom, 0-zoom*topLeft.X, d.size.Y-zoom*(down+topLeft.Y))
	}
	move("narrow", vg.Point{Y: d.size.Y}, 0)
	for i, p := range d.panels {
		move(fmt.Sprint("chart", i), vg.Point{X: p.cell.Min.X, Y: p.cell.Max.Y}, size.Y)
		size.Y += p.cell.Size().Y
	}
	const slack = 0.02 // a browser rounds the image to whole pixels
	shape := fmt.Sprintf("(min-aspect-ratio:%.0f/%g) and (max-aspect-ratio:%.0f/%[2]g)",
		size.X*(1-slack), size.Y, size.X*(1+slack))
	const element = `<style>@media %s{.wide{display:none}%s}</style>
<g class="narrow" display="none"><rect y="%g" width="%g" height="%g" rx="6" fill="#fff"/>
%s</g>
`
	return fmt.Sprintf(element, shape, rules.String(), d.size.Y-size.Y, size.X, size.Y, d.legendSVG(keys)), size
}

// HTML is the figure as an img element, the one form of SVG that an untrusted notebook keeps.
func (s Sheet) HTML() string { return s.Image().HTML() }

// printingRule swaps an animation for the still that follows it. Chromium prints whichever
// picture is playing, and does not wait for a picture element's source for print to load.
const printingRule = `<style>@media print{img:has(+.gdnb-still){display:none}` +
	`img.gdnb-still{display:inline!important;width:auto}}</style>`

// HTML is an img element, with what it needs on a phone and on paper.
func (i Image) HTML() string {
	element := fmt.Sprintf(`<img alt="%s" style="%s" src="%s">`, html.EscapeString(i.Alt), i.Style, dataURL(i.SVG))
	if i.Still != "" {
		element += `<img class="gdnb-still" alt="The last picture." width="0" style="display:none;max-width:100%" ` +
			`src="` + dataURL(i.Still) + `">` + printingRule
	}
	if i.stacks {
		element = strings.Replace(element, ">", ` class="gdnb-stacks">`, 1) + stackingRule
	}
	return element
}

func dataURL(svg string) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg))
}
