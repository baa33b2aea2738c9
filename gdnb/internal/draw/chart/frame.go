package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// frame is the space between a chart's axes, on which layers draw.
type frame struct {
	draw.Canvas
	x, y     scale
	canvasOf func(scene) vg.Canvas // nil in a still
	taken    *[][]Point            // what a backdrop's labels keep clear of, in pixels
}

func (f frame) size() Point { return pointOf(f.Size()) }

func (f frame) pixel(p Point) Point {
	return Point{float64(f.X(f.x.share(p.X))), float64(f.Y(f.y.share(p.Y)))}
}

func (f frame) value(p Point) Point {
	corner, size := pointOf(f.Min), f.size()
	return Point{f.x.value((p.X - corner.X) / size.X), f.y.value((p.Y - corner.Y) / size.Y)}
}

// holds reports whether a pixel is at least a margin inside the frame.
func (f frame) holds(p Point, margin float64) bool {
	m := vg.Length(margin)
	inner := draw.Crop(f.Canvas, m, -m, m, -m)
	return inner.Contains(p.vg())
}

func (f frame) corners() []Point { return rectangle(pointOf(f.Min), pointOf(f.Max)) }

// clip cuts paths in pixels down to what is in the frame.
func (f frame) clip(paths ...[]Point) (inside [][]Point) {
	for _, path := range paths {
		for _, piece := range f.ClipLinesXY(Each(path, Point.vg)) {
			inside = append(inside, Each(piece, pointOf))
		}
	}
	return inside
}

func (f frame) stroke(style draw.LineStyle, paths ...[]Point) {
	f.SetLineStyle(style)
	f.Stroke(join(f.clip(paths...), false))
}

// fill paints what the outlines enclose. One that runs the other way round is a hole.
func (f frame) fill(c color.Color, outlines ...[]Point) {
	f.SetColor(c)
	f.Fill(join(Each(outlines, func(outline []Point) []Point {
		return Each(f.ClipPolygonXY(Each(outline, Point.vg)), pointOf)
	}), true))
}

func join(paths [][]Point, closed bool) (joined vg.Path) {
	for _, path := range slices.DeleteFunc(paths, func(path []Point) bool { return len(path) == 0 }) {
		joined.Move(path[0].vg())
		for _, p := range path[1:] {
			joined.Line(p.vg())
		}
		if closed {
			joined.Close()
		}
	}
	return joined
}

// dots strokes closed paths of one point each, which SVG writes in a tenth of a circle's bytes.
func dots(c draw.Canvas, color color.Color, width float64, places ...Point) {
	c.SetLineStyle(stroke(color, width))
	c.Stroke(join(Each(places, func(p Point) []Point { return []Point{p} }), true))
}
