package chart

import "math"

// scene is a laid-out sheet, in pixels, ready to be written in either format.
type scene struct {
	width, height float64
	groups        []*drawing
	pictures      []picture
}

// drawing is shapes, then labels above them.
type drawing struct {
	clip   *box
	shapes []shape
	labels []label
}

// shape is paths in one style. A path of one point is a dot as wide as the stroke.
type shape struct {
	paths        [][]Point
	closed       bool
	fill, stroke Color
	width        float64
	fade         float64 // 0 is opaque
	dash         []float64
	depth        int // deeper shapes go under the others

	// The fields above give the still picture; one of these may animate it, frame by frame.
	morph  [][]Point // where the one path is
	reveal []float64 // how much of its length is drawn
	head   bool      // with reveal: only a dot at the end of that length is drawn
}

type anchor float64 // the share of a label's width that is left of its point

const (
	anchorStart  anchor = 0
	anchorMiddle anchor = 0.5
	anchorEnd    anchor = 1
)

// label is text, centred on its point from top to bottom.
type label struct {
	text, raised string
	at           Point
	size         float64
	color, halo  Color
	anchor       anchor
	angle        float64 // degrees clockwise
	bold         bool

	frame, frames int // if frames > 0, it is seen in that frame only; the last is the still
}

// baseline is how far below a label's middle its letters stand, as a share of its size.
const baseline = 0.35

// picture is a panel that another library draws.
type picture struct {
	box
	draw func(width, height float64, format string) ([]byte, error)
}

func (d *drawing) add(s shape) {
	if len(s.paths) > 0 {
		d.shapes = append(d.shapes, s)
	}
}

func (d *drawing) line(from, to Point, color Color, width float64, dash ...float64) {
	d.add(shape{paths: [][]Point{{from, to}}, stroke: color, width: width, dash: dash})
}

func (d *drawing) write(l label) {
	if l.text != "" {
		d.labels = append(d.labels, l)
	}
}

// frame is the space between a chart's axes, on which layers draw.
type frame struct {
	drawing
	box
	x, y  scale
	taken [][]Point // what a backdrop's labels keep clear of
}

func (f *frame) pixel(p Point) Point { return Point{f.x.pixel(p.X), f.y.pixel(p.Y)} }
func (f *frame) value(p Point) Point { return Point{f.x.value(p.X), f.y.value(p.Y)} }

// overdraw is how far past the frame a path may go: far enough that its stroke there is hidden.
const overdraw = 8

// trim cuts a path in pixels down to what shows.
func (f *frame) trim(path []Point) []Point { return simplify(f.inset(-overdraw).confine(path)) }

// paths places a line of points, with a break at each NaN.
func (f *frame) paths(points []Point) [][]Point {
	var paths [][]Point
	var path []Point
	for i, p := range points {
		missing := math.IsNaN(p.X) || math.IsNaN(p.Y)
		if !missing {
			path = append(path, f.pixel(p))
		}
		if (missing || i == len(points)-1) && len(path) > 0 {
			paths, path = append(paths, f.trim(path)), nil
		}
	}
	return paths
}
