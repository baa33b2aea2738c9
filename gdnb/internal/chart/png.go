package chart

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"unicode"

	"git.sr.ht/~sbinet/gg"
)

// zoom is the number of a PNG's pixels to one of the layout's, enough for print and dense screens.
const zoom = 2

// PNG paints the sheet; of an animation, the last frame. It fails if no font has a character.
func (s Sheet) PNG() ([]byte, error) {
	sc := s.layOut()
	canvas := gg.NewContext(int(zoom*sc.width), int(zoom*sc.height))
	setColor(canvas, white, 0)
	canvas.Clear()
	canvas.SetFillRuleEvenOdd()
	fonts, err := newFonts()
	if err != nil {
		return nil, err
	}
	for _, d := range sc.groups {
		if d.clip != nil {
			trace(canvas, d.clip.corners())
			canvas.Clip()
		}
		for _, s := range d.shapes {
			paintShape(canvas, s)
		}
		canvas.ResetClip()
		for _, l := range d.labels {
			if err := paintLabel(canvas, fonts, l); err != nil {
				return nil, err
			}
		}
	}
	for _, p := range sc.pictures {
		if err := paintPicture(canvas, fonts, p); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err = png.Encode(&out, canvas.Image())
	return out.Bytes(), err
}

func setColor(canvas *gg.Context, c Color, fade float64) {
	r, g, b := c.channels()
	canvas.SetRGBA255(int(r), int(g), int(b), int(255*(1-fade)))
}

func trace(canvas *gg.Context, path []Point) {
	canvas.NewSubPath()
	for _, p := range path {
		canvas.LineTo(zoom*p.X, zoom*p.Y)
	}
}

func paintShape(canvas *gg.Context, s shape) {
	if s.head {
		s.paths = [][]Point{s.paths[0][len(s.paths[0])-1:]}
	}
	var dots []Point
	for _, path := range s.paths {
		if length([][]Point{path}) < 0.1 {
			dots = append(dots, path[0])
		} else if trace(canvas, path); s.closed {
			canvas.ClosePath()
		}
	}
	if s.fill != 0 {
		setColor(canvas, s.fill, s.fade)
		canvas.FillPreserve()
	}
	if s.stroke == 0 {
		canvas.ClearPath()
		return
	}
	setColor(canvas, s.stroke, s.fade)
	var dash []float64
	for _, d := range s.dash {
		dash = append(dash, zoom*d)
	}
	canvas.SetDash(dash...)
	canvas.SetLineWidth(zoom * s.width)
	canvas.Stroke()

	for _, p := range dots {
		canvas.DrawCircle(zoom*p.X, zoom*p.Y, zoom*s.width/2)
	}
	canvas.SetFillRuleWinding()
	canvas.Fill()
	canvas.SetFillRuleEvenOdd()
}

func paintLabel(canvas *gg.Context, fonts *fonts, l label) error {
	if l.frame < l.frames-1 {
		return nil
	}
	text, err := fonts.outline(l.text, l.size, l.bold)
	if err != nil {
		return err
	}
	raised, err := fonts.outline(l.raised, smallSize-1, false)
	if err != nil {
		return err
	}
	canvas.Push()
	defer canvas.Pop()
	canvas.Scale(zoom, zoom)
	canvas.Translate(l.at.X, l.at.Y)
	canvas.Rotate(l.angle * math.Pi / 180)
	canvas.Translate(-float64(l.anchor)*(text.width+raised.width), baseline*l.size)
	if l.halo != 0 {
		setColor(canvas, l.halo, 0)
		canvas.DrawRectangle(-2, -0.8*l.size, text.width+4, 0.9*l.size)
		canvas.Fill()
	}
	text.trace(canvas)
	canvas.Translate(text.width, -5)
	raised.trace(canvas)
	setColor(canvas, l.color, 0)
	canvas.SetFillRuleWinding()
	canvas.Fill()
	return nil
}

func paintPicture(canvas *gg.Context, fonts *fonts, p picture) error {
	// gonum/plot has the same font as ours and no other, and drops what that lacks without a word.
	svg, err := p.draw(p.width(), p.height(), "svg")
	if err != nil {
		return err
	}
	for _, r := range string(svg) {
		if r > unicode.MaxASCII && glyphIn(fonts.loaded[0], r) == 0 {
			return fmt.Errorf("gonum/plot's font has no %q, so a PNG cannot show it: save as SVG", r)
		}
	}
	encoded, err := p.draw(p.width(), p.height(), "png")
	if err != nil {
		return err
	}
	image, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	canvas.Push()
	defer canvas.Pop()
	factor := zoom * p.width() / float64(image.Bounds().Dx())
	canvas.Translate(zoom*p.left, zoom*p.top)
	canvas.Scale(factor, factor)
	canvas.DrawImage(image, 0, 0)
	return nil
}
