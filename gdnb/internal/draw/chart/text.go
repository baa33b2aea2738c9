package chart

import (
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	titleFont = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 14, Weight: xfont.WeightBold}
	labelFont = sans(13)
	keyFont   = sans(12)
	tickFont  = sans(11.5)
	smallFont = sans(10)

	plain = text.Plain{Fonts: font.DefaultCache} // never TeX: a name appears as typed
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// write draws one line of text, from a point halfway up its left end.
func write(c draw.Canvas, line string, f font.Font, color Color, at vg.Point) {
	c.SetColor(color)
	c.FillString(plain.Fonts.Lookup(f, f.Size), at.Sub(vg.Point{Y: 0.35 * f.Size}), line)
}

// powers is a text.Handler for ticks, which raises what follows a ^.
type powers struct{ text.Plain }

func (p powers) Draw(c vg.Canvas, label string, style text.Style, at vg.Point) {
	base, exponent, raised := strings.Cut(label, "^")
	small := style
	small.Font.Size *= 0.8
	at.X += vg.Length(style.XAlign) * (style.Width(base) + small.Width(exponent))
	style.XAlign, small.XAlign = text.XLeft, text.XLeft
	p.Plain.Draw(c, base, style, at)
	if raised {
		p.Plain.Draw(c, exponent, small, at.Add(vg.Point{X: style.Width(base), Y: 3}))
	}
}

// textWidth corrects gonum, which measures Chinese and subscripts as its missing glyph.
func textWidth(line string, f font.Font) vg.Length {
	face := plain.Fonts.Lookup(f, f.Size)
	width := face.Width(line)
	for _, r := range line {
		if r >= firstSquare {
			width += f.Size - face.Width(string(r))
		} else if '₀' <= r && r <= '₉' {
			width += 0.4*f.Size - face.Width(string(r))
		}
	}
	return width
}

const firstSquare = 0x2e80 // from here on, nearly every character fills a square

// unmeasured is true of scripts, such as Arabic and Thai, of which textWidth is only a guess.
func unmeasured(r rune) bool { return r >= 0x530 && r < 0x2000 }

// shorten makes text one line of at most a width, and marks any cut.
func shorten(line string, f font.Font, width vg.Length) string {
	line = strings.ReplaceAll(line, "\n", " ")
	if textWidth(line, f) <= width {
		return line
	}
	used := f.Size
	for i, r := range line {
		used += textWidth(string(r), f)
		if used > width {
			return line[:i] + "…"
		}
	}
	return line
}

// wrap breaks a title at spaces into at most three lines of a width.
func wrap(title string, width vg.Length) []string {
	var lines []string
	for _, word := range strings.Fields(title) {
		last := len(lines) - 1
		if last < 0 || last < 2 && textWidth(lines[last]+" "+word, titleFont) > width {
			lines = append(lines, word)
		} else {
			lines[last] += " " + word
		}
	}
	return Each(lines, func(line string) string { return shorten(line, titleFont, width) })
}
