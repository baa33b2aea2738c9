package chart

import (
	"fmt"
	"math"
	"strings"
)

// Color is 0xRRGGBB. The zero value means none, so nothing is drawn in pure black.
type Color uint32

// The hues are from Okabe and Ito's palette for colour-blind readers. Figures have a white
// ground of their own, because an image cannot know the notebook's theme.
const (
	Blue  Color = 0x0072b2
	Green Color = 0x009e73
	Ink   Color = 0x24292f
	Grey  Color = 0x8a939e

	white     Color = 0xffffff
	mutedInk  Color = 0x57606a
	gridColor Color = 0xe9ecef
)

var palette = [...]Color{Blue, 0xd55e00, Green, 0xcc79a7, 0xe69f00, 0x56b4e9, Ink}

// Hues is how many series can each have a hue of their own.
const Hues = len(palette)

// SeriesColor is the colour of series i of n. Past Hues, they run from dark blue to orange.
func SeriesColor(i, n int) Color {
	if n <= Hues {
		return palette[i]
	}
	t := 2 * float64(i) / float64(n-1)
	if t < 1 {
		return Color(0x1b2a78).mix(0x2fa7b8, t)
	}
	return Color(0x2fa7b8).mix(0xe69f00, t-1)
}

func (c Color) channels() (r, g, b float64) {
	return float64(c >> 16 & 255), float64(c >> 8 & 255), float64(c & 255)
}

func (c Color) mix(other Color, t float64) Color {
	r, g, b := c.channels()
	r2, g2, b2 := other.channels()
	between := func(from, to float64) Color { return Color(math.Round(from + t*(to-from))) }
	return between(r, r2)<<16 | between(g, g2)<<8 | between(b, b2)
}

func (c Color) hex() string {
	if c == 0 {
		return "none"
	}
	return fmt.Sprintf("#%06x", uint32(c))
}

// Sizes of text, in pixels.
const (
	titleSize = 14.0
	labelSize = 13.0
	keySize   = 12.0
	tickSize  = 11.5
	smallSize = 10.0
)

// textWidth estimates the width of text in Arial, erring on the wide side.
// The browser chooses the real font, so no measure could be exact.
func textWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case r >= 0x2e80 || strings.ContainsRune("MWmw@%…", r):
			ems++
		case strings.ContainsRune(" .,:;!|'ijltfrI()[]/-", r):
			ems += 0.3
		case r >= 'A' && r <= 'Z':
			ems += 0.7
		default:
			ems += 0.57
		}
	}
	return ems * size
}

// shorten cuts text to a width, and marks the cut.
func shorten(text string, size, width float64) string {
	if textWidth(text, size) <= width {
		return text
	}
	used := size
	for i, r := range text {
		if used += textWidth(string(r), size); used > width {
			return text[:i] + "…"
		}
	}
	return text
}

// wrap breaks text at spaces into at most three lines of a width.
func wrap(text string, size, width float64) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		last := len(lines) - 1
		if last < 0 || last < 2 && textWidth(lines[last]+" "+word, size) > width {
			lines = append(lines, word)
		} else {
			lines[last] += " " + word
		}
	}
	for i, line := range lines {
		lines[i] = shorten(line, size, width)
	}
	return lines
}
