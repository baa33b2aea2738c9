package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// Point is a place on a chart: in the data's units outside this package, also in pixels within it.
type Point struct{ X, Y float64 }

// tie is the lead, in pixels, that one place needs over another. Symmetric shapes are full of
// exact ties, and round-off would settle those differently on each processor.
const tie = 1e-6

func pointOf(p vg.Point) Point { return Point{float64(p.X), float64(p.Y)} }
func (p Point) vg() vg.Point   { return vg.Point{X: vg.Length(p.X), Y: vg.Length(p.Y)} }

// Each converts every element of a slice.
func Each[From, To any](all []From, one func(From) To) []To {
	converted := make([]To, len(all))
	for i, v := range all {
		converted[i] = one(v)
	}
	return converted
}

func rectangle(low, high Point) []Point { return []Point{low, {high.X, low.Y}, high, {low.X, high.Y}} }

func (p Point) distance(q Point) float64 {
	return math.Sqrt((p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y))
}

func (p Point) toward(q Point, t float64) Point {
	return Point{p.X + t*(q.X-p.X), p.Y + t*(q.Y-p.Y)}
}

// offSegment is the distance from p to the segment ab.
func (p Point) offSegment(a, b Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	if dx == 0 && dy == 0 {
		return p.distance(a)
	}
	return p.distance(a.toward(b, clamp(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/(dx*dx+dy*dy), 0, 1)))
}

// offPaths is the distance from p to the nearest of the paths.
func (p Point) offPaths(paths [][]Point) float64 {
	least := math.Inf(1)
	for _, path := range paths {
		for i := range path {
			least = min(least, p.offSegment(path[max(i-1, 0)], path[i]))
		}
	}
	return least
}

func length(paths ...[]Point) float64 {
	total := 0.0
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			total += path[i].distance(path[i-1])
		}
	}
	return total
}

// simplify drops the points that move a path by less than the eye can see (Douglas–Peucker).
// It works in pieces, because a zigzag takes it quadratic time.
func simplify(path []Point) []Point {
	if len(path) > 5000 {
		path = columnExtremes(path)
	}
	if len(path) < 3 {
		return path
	}
	const piece, tolerance = 512, 0.2
	kept := []Point{path[0]}
	var split func(first, last int)
	split = func(first, last int) {
		farthest, distance := 0, tolerance
		for i := first + 1; i < last; i++ {
			if d := path[i].offSegment(path[first], path[last]); d > distance+tie {
				farthest, distance = i, d
			}
		}
		if farthest == 0 {
			kept = append(kept, path[last])
			return
		}
		split(first, farthest)
		split(farthest, last)
	}
	for first := 0; first < len(path)-1; first += piece {
		split(first, min(first+piece, len(path)-1))
	}
	return kept
}

// columnExtremes reduces each stay in one column of pixels to its ends, its top and its bottom.
func columnExtremes(path []Point) []Point {
	var kept []Point
	for i := 0; i < len(path); {
		first, top, bottom := path[i], path[i], path[i]
		for i++; i < len(path) && math.Floor(path[i].X) == math.Floor(first.X); i++ {
			top.Y, bottom.Y = min(top.Y, path[i].Y), max(bottom.Y, path[i].Y)
		}
		kept = append(kept, first, top, bottom, path[i-1])
	}
	return kept
}
