package chart

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// simplifying is a canvas that leaves out what nobody could see, so that figures stay small.
type simplifying struct{ vg.Canvas }

func (c simplifying) Stroke(path vg.Path) {
	if len(path) > 0 {
		c.Canvas.Stroke(thin(path))
	}
}

func (c simplifying) Fill(path vg.Path) {
	if len(path) > 0 {
		c.Canvas.Fill(thin(path))
	}
}

func (c simplifying) FillString(face font.Face, at vg.Point, line string) {
	c.Canvas.FillString(face, tenths(pointOf(at)), printable(line))
}

// printable blanks the characters that XML forbids, one of which would void an SVG.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text)
}

// thin simplifies each run of straight lines, and rounds it to tenths of a pixel.
func thin(path vg.Path) (kept vg.Path) {
	for len(path) > 0 {
		if path[0].Type != vg.MoveComp {
			kept = append(kept, path[0])
			path = path[1:]
			continue
		}
		end := 1 + slices.IndexFunc(path[1:], func(c vg.PathComp) bool { return c.Type != vg.LineComp })
		if end == 0 {
			end = len(path)
		}
		points := simplify(Each(path[:end], func(c vg.PathComp) Point { return pointOf(c.Pos) }))
		kept.Move(tenths(points[0]))
		for _, p := range points[1:] {
			kept.Line(tenths(p))
		}
		path = path[end:]
	}
	return kept
}

func tenths(p Point) vg.Point {
	return Point{math.Round((p.X+tie)*10) / 10, math.Round((p.Y+tie)*10) / 10}.vg()
}
