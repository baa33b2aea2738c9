package chart

import "math"

// grid is nodes at even distances, row by row from an origin in pixels.
type grid struct {
	origin        Point
	spacing       float64
	columns, rows int
}

type node struct{ column, row int }

// grid covers the frame and a little beyond. It also returns its nodes in the data's units.
func (f frame) grid(spacing float64) (grid, []Point) {
	g := grid{origin: Point{float64(f.Min.X) - spacing, float64(f.Min.Y) - spacing}, spacing: spacing}
	g.columns, g.rows = int(f.size().X/spacing)+4, int(f.size().Y/spacing)+4
	return g, Each(g.pixels(), f.value)
}

func (g grid) pixel(n node) Point {
	return Point{g.origin.X + float64(n.column)*g.spacing, g.origin.Y + float64(n.row)*g.spacing}
}

func (g grid) pixels() []Point {
	pixels := make([]Point, g.columns*g.rows)
	for i := range pixels {
		pixels[i] = g.pixel(node{i % g.columns, i / g.columns})
	}
	return pixels
}

// curvesBelow outlines where the nodes' values are below a height (marching squares). It walks each
// outline with a low node on one hand and a high one on the other. plotter.Contour cannot serve: its
// curves are open, so they cannot be filled, and they come in a new order each time.
func (g grid) curvesBelow(values []float64, height float64) (curves [][]Point) {
	at := func(n node) float64 {
		if n.column < 0 || n.row < 0 || n.column >= g.columns || n.row >= g.rows {
			return math.NaN() // which is below no height, so every curve closes
		}
		return values[n.row*g.columns+n.column]
	}
	walked := make([]bool, len(values)) // the low nodes whose left neighbour has been passed
	for i, v := range values {
		low := node{i % g.columns, i / g.columns}
		high := node{low.column - 1, low.row}
		if !(v < height) || walked[i] || at(high) < height {
			continue
		}
		var curve []Point
		for firstLow, firstHigh := low, high; ; {
			share := (height - at(low)) / (at(high) - at(low))
			if !Finite(share) {
				share = 0.5
			}
			curve = append(curve, g.pixel(low).toward(g.pixel(high), share))
			if len(curve) > 1 && low == firstLow && high == firstHigh {
				break
			}
			if high.column < low.column {
				walked[low.row*g.columns+low.column] = true
			}
			dc, dr := low.row-high.row, high.column-low.column
			nextLow, nextHigh := node{low.column + dc, low.row + dr}, node{high.column + dc, high.row + dr}
			switch {
			case at(nextHigh) < height:
				low = nextHigh
			case at(nextLow) < height:
				low, high = nextLow, nextHigh
			default:
				high = nextLow
			}
		}
		curves = append(curves, simplify(curve))
	}
	return curves
}
