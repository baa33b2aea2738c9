package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// Relief makes a chart three-dimensional: a surface above its own contour map. The chart's
// lines and dots lie on the surface, and cast shadows on the map.
type Relief struct {
	Surface
	Mesh [][]Point // the corners of the surface's facets, in rows of equal length
}

// camera looks from above at a box whose sides are the three axes.
type camera struct {
	frame
	Relief
	z scale
}

// project takes a place in the box, given as a share of each side, to a pixel.
func (c camera) project(x, y, z float64) Point {
	const turn, tilt, height = 0.55, 0.4, 0.92 // radians, radians, and the box's height to its width
	sin, cos := math.Sincos(turn)
	across, depth := (x-0.5)*cos+(y-0.5)*sin, (y-0.5)*cos-(x-0.5)*sin
	floor := (sin + cos) * math.Sin(tilt)
	up := (depth*math.Sin(tilt) + floor/2 + z*height*math.Cos(tilt)) / (floor + height*math.Cos(tilt))
	width := min(c.size().X-120, 1.35*c.size().Y)
	return Point{float64(c.Center().X) + 14 + across/(sin+cos)*width, float64(c.Min.Y) + 18 + up*(c.size().Y-18)}
}

// lift is the share of the box's height that is left empty, so that the map can be seen.
const lift = 0.25

func (c camera) up(height float64) float64 {
	return lift + (1-lift)*clamp(c.z.share(height), -1, 3)
}

func (c camera) at(p Point, z float64) Point {
	return c.project(c.x.share(p.X), c.y.share(p.Y), z)
}

func (c camera) onFloor(p Point) Point   { return c.at(p, 0) }
func (c camera) onSurface(p Point) Point { return c.at(p, c.up(c.Height(p))) }

func (p *panel) drawRelief(f frame) {
	c := camera{f, *p.Relief, p.Z.scale()}
	c.drawBox(p.Chart)
	c.drawMap()
	c.drawLayers(p.Layers, c.onFloor, 0.6)
	c.drawSurface()
	c.drawLayers(p.Layers, c.onSurface, 0)
}

// drawBox draws the floor, the two far walls' grid, and an axis along three edges.
func (c camera) drawBox(chart Chart) {
	floor := []Point{c.project(0, 0, 0), c.project(1, 0, 0), c.project(1, 1, 0), c.project(0, 1, 0)}
	c.fill(Color(0xf6f8fa), floor)
	for _, tick := range c.z.ticks(4) {
		z := c.up(tick.Value)
		c.stroke(stroke(gridColor, 1), []Point{c.project(0, 0, z), c.project(0, 1, z), c.project(1, 1, z)})
	}
	c.stroke(stroke(Grey, 1), []Point{c.project(0, 0, 1), floor[0], floor[1], floor[2]})

	// out is the way from an edge to its labels, and align the share of a label that is left of its place.
	label := func(text string, at, out Point, distance, align float64, color Color) {
		left := at.X + distance*out.X - align*float64(textWidth(text, tickFont))
		write(c.Canvas, text, tickFont, color, Point{left, at.Y + distance*out.Y}.vg())
	}
	ticks := func(s scale, place func(value float64) Point, out Point, align float64) {
		for _, tick := range s.ticks(3.5) {
			at := place(tick.Value)
			c.stroke(stroke(Grey, 1), []Point{at, {at.X + 4*out.X, at.Y + 4*out.Y}})
			label(strings.Replace(tick.Label, "×10^", "e", 1), at, out, 10, align, mutedInk)
		}
	}
	ticks(c.x, func(x float64) Point { return c.project(c.x.share(x), 0, 0) }, Point{-0.4, -1.1}, 0.7)
	ticks(c.y, func(y float64) Point { return c.project(1, c.y.share(y), 0) }, Point{0.8, -0.5}, 0)
	ticks(c.z, func(z float64) Point { return c.project(0, 0, c.up(z)) }, Point{-0.8, 0}, 1)
	room := vg.Length(c.size().X/2 - 30)
	label(shorten(chart.X.Label, tickFont, room), c.project(0.5, 0, 0), Point{-0.3, -1}, 36, 0.75, Ink)
	label(shorten(chart.Y.Label, tickFont, room-20), c.project(1, 0, 0), Point{1, -0.2}, 36, 0, Ink)
	label(shorten(chart.Z.Label, tickFont, room), c.project(0, 0, 1), Point{0, 1}, 16, 0.5, Ink)
}

// drawMap draws contours on the floor, at heights that make a bowl's rings evenly spaced.
func (c camera) drawMap() {
	const nodes, levels = 81, 6
	g := grid{spacing: 4, columns: nodes, rows: nodes}
	place := func(p Point) Point {
		return Point{c.x.value(clamp(p.X/(4*nodes-4), 0, 1)), c.y.value(clamp(p.Y/(4*nodes-4), 0, 1))}
	}
	heights := Each(Each(g.pixels(), place), c.Height)
	for i := float64(levels); i > 0; i-- {
		curves := Each(g.curvesBelow(heights, c.z.value(i*i/(levels*levels))), func(curve []Point) []Point {
			return Each(curve, func(p Point) Point { return c.onFloor(place(p)) })
		})
		c.fill(highGround.mix(lowGround, (levels+1-i)/levels), curves...)
		c.stroke(stroke(contourColor, 0.7), curves...)
	}
}

// drawSurface fills the facets translucently, so that none hides a path and their order does
// not matter. Those of one shade make one path, which keeps the figure small.
func (c camera) drawSurface() {
	const shades = 12
	pixels := Each(c.Mesh, func(row []Point) []Point { return Each(row, c.onSurface) })
	var facets [2 * shades][][]Point
	for i := 1; i < len(pixels); i++ {
		for j := 1; j < len(pixels[i]); j++ {
			facet := []Point{pixels[i-1][j-1], pixels[i][j-1], pixels[i][j], pixels[i-1][j]}
			middle := c.Mesh[i-1][j-1].toward(c.Mesh[i][j], 0.5)
			height := c.z.share(c.Height(middle))
			area := (facet[2].X-facet[0].X)*(facet[3].Y-facet[1].Y) - (facet[2].Y-facet[0].Y)*(facet[3].X-facet[1].X)
			if !Finite(height + area) {
				continue
			}
			shade := int(min(math.Sqrt(max(height, 0))*shades, shades-1))
			if area < 0 { // seen from its other side, it would cut a hole in the same path
				shade += shades
			}
			facets[shade] = append(facets[shade], facet)
		}
	}
	for shade, outlines := range facets {
		c.fill(Blue.mix(0xbfe3f7, float64(shade%shades)/(shades-1)).faded(0.66), outlines...)
	}
	wires := slices.Clone(pixels)
	for j := 0; j < len(pixels[0]); j += 2 {
		wires = append(wires, Each(pixels, func(row []Point) Point { return row[j] }))
	}
	for _, wire := range wires {
		c.stroke(stroke(Blue.faded(0.6), 0.6), Line{Points: wire}.pieces()...)
	}
}

// drawLayers draws lines and dots where place puts them, paler by a share.
func (c camera) drawLayers(layers []Layer, place func(Point) Point, pale float64) {
	moved := func(points []Point) []Point {
		return Each(points, func(p Point) Point { return c.value(place(p)) })
	}
	for _, layer := range layers {
		switch l := layer.(type) {
		case Line:
			l.Points = moved(l.Points)
			l.Color = l.Color.mix(white, pale/2)
			l.Beads = l.Beads && pale == 0
			l.Width = cmp.Or(l.Width, 2) * (1 - pale/2)
			l.draw(c.frame)
		case Dots:
			l.Points, l.Color = moved(l.Points), l.Color.mix(white, pale/2)
			l.draw(c.frame)
		}
	}
}
