package chart

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot/vg"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const highGround, lowGround, contourColor Color = 0xfbfcfd, 0xa6bfd9, 0x8ba3bd

// level is the closed curves on which a surface has one height.
type level struct {
	height float64
	curves [][]Point
}

// drawLevels shades the ground below each level, given from the highest down, and labels them.
func (f frame) drawLevels(levels []level, shaded bool) {
	if !shaded {
		for _, l := range levels {
			f.stroke(stroke(Ink.faded(0.7), 0.7), l.curves...)
		}
		return
	}
	shade := func(i int) Color { return highGround.mix(lowGround, float64(i)/float64(max(len(levels), 6))) }
	f.fill(highGround, f.corners())
	for i, l := range levels {
		f.fill(shade(i+1), l.curves...)
		f.stroke(stroke(contourColor, 0.7), l.curves...)
	}
	for i := 0; i < len(levels); i++ {
		if f.labelLevel(levels, i, shade(i).mix(shade(i+1), 0.5)) {
			i++ // every other one is enough
		}
	}
}

// labelLevel writes a level's height along its curve, where there is most room.
func (f frame) labelLevel(levels []level, i int, ground Color) bool {
	var neighbours [][]Point
	for _, j := range []int{i - 1, i + 1} {
		if j >= 0 && j < len(levels) {
			neighbours = append(neighbours, levels[j].curves...)
		}
	}
	height := heightText(levels, i)
	half := float64(textWidth(height, smallFont)) / 2
	var best Point
	var bestRoom, bestAngle float64
	for _, curve := range f.clip(levels[i].curves...) {
		if length(curve) < 10*half {
			continue
		}
		travelled := 0.0
		for j, b := range curve[1:] {
			a := curve[j]
			span, angle := a.distance(b), math.Atan((b.Y-a.Y)/(b.X-a.X))
			for ; travelled < span; travelled += 24 {
				p := a.toward(b, travelled/span)
				room := min(p.offPaths(*f.taken)-half-8, 4*(p.offPaths(neighbours)-7), 40)
				room *= 1 - math.Abs(angle)/2.1
				if room > bestRoom+tie && f.holds(p, half+4) {
					bestRoom = room
					best = p
					bestAngle = math.Round(angle*64) / 64
				}
			}
			travelled -= span
		}
	}
	if bestRoom > 0 {
		f.Push()
		f.Translate(best.vg())
		f.Rotate(bestAngle)
		f.StrokeLine2(stroke(ground, 10), vg.Length(-half-2), 0, vg.Length(half+2), 0)
		write(f.Canvas, height, smallFont, mutedInk, vg.Point{X: vg.Length(-half)})
		f.Pop()
		*f.taken = append(*f.taken, []Point{best})
	}
	return bestRoom > 0
}

// heightText uses as many digits as tell a level from its neighbours.
func heightText(levels []level, i int) string {
	gap := math.Inf(1)
	for j, other := range levels {
		if j != i {
			gap = min(gap, math.Abs(other.height-levels[i].height))
		}
	}
	digits := 2
	for digits < 9 && math.Abs(levels[i].height) > gap*math.Pow(10, float64(digits-1))/2 {
		digits++
	}
	return words.Typeset(levels[i].height, digits)
}

// Bowl is the contours of Floor + ½ dᵀHd, where d is the way from Centre and H is positive
// definite. They are exact ellipses, so a valley far narrower than any grid still shows.
type Bowl struct {
	Centre     Point
	Floor      float64
	XX, XY, YY float64 // H
	Unshaded   bool
}

func (b Bowl) draw(f frame) {
	// In pixels, H has curvatures steep and gentle along two axes.
	dx, dy := (f.x.to-f.x.from)/f.size().X, (f.y.to-f.y.from)/f.size().Y
	xx, xy, yy := b.XX*dx*dx, b.XY*dx*dy, b.YY*dy*dy
	steep := (xx+yy)/2 + math.Hypot((xx-yy)/2, xy)
	gentle := max((xx*yy-xy*xy)/steep, 1e-14*steep)
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	stretch := math.Sqrt(steep / gentle)
	if stretch < 1+tie { // a circle has no axes, and round-off would choose them
		sin, cos = 0, 1
	}
	centre := f.pixel(b.Centre)

	// A level is named by its radius across the valley.
	radius := func(p Point) float64 {
		x, y := p.X-centre.X, p.Y-centre.Y
		return math.Hypot(x*cos+y*sin, (y*cos-x*sin)/stretch)
	}
	outer, inner := 0.0, 0.0
	for _, corner := range f.corners() {
		outer = max(outer, radius(corner))
	}
	if !f.holds(centre, 0) {
		inner = outer
		for side, corner := range f.corners() {
			for t := 0.0; t < 1; t += 1.0 / 256 {
				inner = min(inner, radius(corner.toward(f.corners()[(side+1)%4], t)))
			}
		}
	}
	// Levels close in on the centre until the last is a small loop or a thin sliver.
	first := max(0.6, min(14, 40/stretch))
	if !Finite(outer+inner+stretch) || outer-inner <= first {
		return
	}
	const count = 11
	// The cube root spaces a round bowl almost evenly; a valley needs the levels crowded in it.
	power := clamp(1.4+math.Log10(stretch)*1.6, 1.4, 3)
	near, far := math.Pow(first, 1/power), math.Pow(0.92*(outer-inner), 1/power)
	var levels []level
	for i := count - 1; i >= 0; i-- {
		r := inner + math.Pow(near+(far-near)*float64(i)/(count-1), power)
		ellipse := make([]Point, 361)
		for degree := range ellipse {
			along, across := math.Sincos(float64(degree) * math.Pi / 180)
			along, across = along*r*stretch, across*r
			ellipse[degree] = Point{centre.X + across*cos - along*sin, centre.Y + across*sin + along*cos}
		}
		levels = append(levels, level{b.Floor + steep*r*r/2, [][]Point{simplify(ellipse)}})
	}
	f.drawLevels(levels, !b.Unshaded)
}

// GridContours is the contours of any function, found on a grid.
type GridContours struct {
	Surface  Surface
	Unshaded bool
	Coarse   bool // for a Surface that is costly

	// A slider draws the same map many times, so the last levels are kept, with the frame that they fit.
	lock   sync.Mutex
	levels []level
	x, y   scale
	area   vg.Rectangle
}

func (t *GridContours) draw(f frame) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.x != f.x || t.y != f.y || t.area != f.Rectangle {
		t.levels = t.findLevels(f)
		t.x, t.y, t.area = f.x, f.y, f.Rectangle
	}
	if t.levels != nil {
		f.drawLevels(t.levels, !t.Unshaded)
	}
}

// findLevels lets each level enclose a set share of the map, whatever the range of heights.
func (t *GridContours) findLevels(f frame) (levels []level) {
	spacing := 4.0
	if t.Coarse {
		spacing = 12
	}
	g, places := f.grid(spacing)
	heights := Each(places, t.Surface.Height)
	sorted := slices.DeleteFunc(slices.Sorted(slices.Values(heights)), func(h float64) bool { return !Finite(h) })
	const count = 13
	for i := count; i > 0 && len(sorted) > 0; i-- {
		share := 0.002 + math.Pow((float64(i)-0.6)/count, 2.1)
		height := sorted[int(share*float64(len(sorted)))]
		if len(levels) == 0 || height < levels[len(levels)-1].height {
			levels = append(levels, level{height, g.curvesBelow(heights, height)})
		}
	}
	return levels
}
