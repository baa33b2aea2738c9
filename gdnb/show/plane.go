package show

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/curve"
)

// plane is a map of a problem's loss over two of its parameters.
type plane struct {
	curve.Loss
	base    namedRun
	visited []chart.Point // the points that the map must show
	heldAt  string        // where the other parameters are held, in words
	bowl    *chart.Bowl   // if the loss is quadratic, with one lowest point
	bottom  *chart.Point  // the lowest point, if it is known
	lowest  string        // what that point is called
}

// newPlane holds the other parameters at w.At, or else at the optimum or, if that is not
// known, at the end of the base run.
func (w With) newPlane(base namedRun, named []namedRun) plane {
	if !base.keptItsPath() {
		refuse("a run of so many parameters keeps no path to draw: use show.Loss")
	}
	if base.parts.Network() != nil && base.Theta == nil && len(named) == 0 && w.At == nil { // at θ = 0 it is flat
		refuse("a map of a network needs values for its other parameters: give With.At, or use show.Contours on a run")
	}
	history := base.beforeBlowUp(10)
	p := plane{base: base, heldAt: choose(len(base.History) > 1, "at the end of the run", "fixed"), lowest: "optimum"}
	p.Loss = curve.Loss{Problem: base.Problem, I: w.Params[0], J: w.Params[1], Held: history[len(history)-1].Theta}
	if w.Params == [2]int{} {
		p.J = 1
	}
	count := len(p.Held)
	if p.I == p.J || min(p.I, p.J) < 0 || max(p.I, p.J) >= count {
		refuse("With.Params is %v: choose two different parameters from 0 to %d", w.Params, count-1)
	}
	if optimum := base.optimum(); optimum != nil && len(optimum.Optimum) == count {
		p.Held, p.heldAt = optimum.Optimum, "at the optimum"
		if w.At == nil || count == 2 {
			p.bottom = new(p.Place(p.Held))
		}
	}
	if w.At != nil {
		if len(w.At) != count {
			refuse("With.At has %s, and the problem %s: give one for each",
				counted(len(w.At), "value"), counted(count, "parameter"))
		}
		p.Held, p.heldAt, p.lowest = w.At, "fixed", choose(count == 2, "optimum", "lowest point")
	}
	if base.isQuadratic() {
		p.findBowl()
	}
	p.visited = chart.Each(visited(base, named), p.project)
	return p
}

// visited is the base's start, and the runs' points until they blow up.
func visited(base namedRun, named []namedRun) []gdnb.Point {
	points := []gdnb.Point{base.History[0]}
	for _, t := range named {
		points = append(points, t.beforeBlowUp(10)...)
	}
	return points
}

func (p plane) project(point gdnb.Point) chart.Point { return p.Place(point.Theta) }

// findBowl reads a quadratic's curvature from how its gradient changes, which is exact.
func (p *plane) findBowl() {
	gradient := func(x, y float64) chart.Point { return p.Place(p.Problem.Gradient(p.Theta(chart.Point{X: x, Y: y}))) }
	x, y := p.Held[p.I], p.Held[p.J]
	dx, dy := 1+math.Abs(x), 1+math.Abs(y)
	here, right, up := gradient(x, y), gradient(x+dx, y), gradient(x, y+dy)
	b := chart.Bowl{XX: (right.X - here.X) / dx, XY: (right.Y - here.Y) / dx, YY: (up.Y - here.Y) / dy}
	determinant := b.XX*b.YY - b.XY*b.XY
	if !(determinant > 1e-13*b.XX*b.YY) {
		p.bottom = nil
		return
	}
	b.Centre.X = x - (b.YY*here.X-b.XY*here.Y)/determinant
	b.Centre.Y = y - (b.XX*here.Y-b.XY*here.X)/determinant
	b.Floor = p.Height(b.Centre)
	p.bowl, p.bottom = &b, &b.Centre
}

// annotate marks the lowest point and says where the other parameters are. It returns alt text.
func (p plane) annotate(c *chart.Chart) (alt string) {
	if len(p.Held) > 2 {
		c.Note = "other θ held " + p.heldAt
	}
	if p.bottom == nil {
		return ""
	}
	c.Add(chart.Dots{Label: p.lowest, Points: []chart.Point{*p.bottom}, Color: chart.Ink, Symbol: chart.Star})
	return fmt.Sprintf(" The %s is at %s.", p.lowest, vector([]float64{p.bottom.X, p.bottom.Y}))
}

func (p plane) contours(c chart.Chart, unshaded bool) chart.Layer {
	if p.bowl == nil || c.X.Log || c.Y.Log {
		parts := p.base.parts
		costly := parts.Bowl == nil && parts.Samples != nil && parts.Samples.M*parts.Samples.N > 20_000
		return &chart.GridContours{Surface: p.Loss, Unshaded: unshaded, Coarse: costly}
	}
	p.bowl.Unshaded = unshaded
	return *p.bowl
}

func parameterName(k int) string {
	return "θ" + strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, fmt.Sprint(k))
}

func (p plane) label(k int) string {
	switch data := p.base.data; {
	case !p.base.isLine():
		return parameterName(k)
	case k == 0:
		return "θ₀ (intercept)"
	default:
		return parameterName(k) + " (" + data.Features()[k-1] + choose(isScaled(data), ", z-scored)", ")")
	}
}

// frame makes room for the visited points and for the ground around the lowest one.
func (p plane) frame(c *chart.Chart) {
	c.Include(p.visited...)
	c.X.Margin, c.Y.Margin = 0.08, 0.08
	var seen chart.Chart
	seen.Include(p.visited...)
	if p.bottom != nil {
		seen.Include(*p.bottom)
	}
	width, height := seen.X.Extent(), seen.Y.Extent()
	if p.bowl != nil {
		rise := p.rise(p.visited[0])
		width = max(width, 0.05*math.Sqrt(2*rise/p.bowl.XX))
		height = max(height, 0.05*math.Sqrt(2*rise/p.bowl.YY))
	} else {
		// A path along one axis says nothing of the other's scale, so borrow it.
		least := cmp.Or(max(width, height)/4, 4)
		width, height = max(width, least), max(height, least)
		c.X.Surround(seen.X.Middle(), 0.65*width)
		c.Y.Surround(seen.Y.Middle(), 0.65*height)
	}
	if p.bottom != nil {
		c.X.Surround(p.bottom.X, 0.4*width)
		c.Y.Surround(p.bottom.Y, 0.4*height)
	}
}

// rise is how far the highest of the points is above a bowl's floor, and never next to nothing.
func (p plane) rise(points ...chart.Point) float64 {
	b := p.bowl
	rise := slices.Max(chart.Each(points, p.Height)) - b.Floor
	if !(rise > max(0, 1e-9*b.Floor)) || !chart.Finite(rise) {
		return max(b.Floor, 1e-9*(1+b.Centre.X*b.Centre.X))
	}
	return rise
}
