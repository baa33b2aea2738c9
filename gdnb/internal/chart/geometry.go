package chart

import "math"

// Point is a place on a chart: in the data's units outside this package, in pixels within it.
type Point struct{ X, Y float64 }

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

type box struct{ left, top, right, bottom float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }

func (b box) inset(by float64) box { return box{b.left + by, b.top + by, b.right - by, b.bottom - by} }

func (b box) holds(p Point) bool {
	return p.X >= b.left && p.X <= b.right && p.Y >= b.top && p.Y <= b.bottom
}

func (b box) corners() []Point {
	return []Point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

// confine presses the parts of a path that leave the box onto its edges. What is inside stays
// as it was, whether the path is stroked or filled.
func (b box) confine(path []Point) []Point {
	path = confineX(path, b.left, -1)
	path = confineX(path, b.right, 1)
	transpose(path)
	path = confineX(path, b.top, -1)
	path = confineX(path, b.bottom, 1)
	transpose(path)
	return path
}

func confineX(path []Point, edge, outward float64) []Point {
	beyond := func(i int) bool { return i >= 0 && i < len(path) && (path[i].X-edge)*outward > 0 }
	kept := make([]Point, 0, len(path))
	for i, p := range path {
		if i > 0 && beyond(i) != beyond(i-1) {
			kept = append(kept, p.toward(path[i-1], (edge-p.X)/(path[i-1].X-p.X)))
		}
		if !beyond(i) {
			kept = append(kept, p)
		} else if i == 0 || i == len(path)-1 {
			kept = append(kept, Point{edge, p.Y})
		}
	}
	return kept
}

func transpose(path []Point) {
	for i, p := range path {
		path[i] = Point{p.Y, p.X}
	}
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
	const piece, tolerance = 512, 0.15
	kept := []Point{path[0]}
	var split func(first, last int)
	split = func(first, last int) {
		farthest, distance := 0, tolerance
		for i := first + 1; i < last; i++ {
			if d := path[i].offSegment(path[first], path[last]); d > distance {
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
