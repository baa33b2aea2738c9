package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// systemFonts are tried in turn for a character that the built-in font lacks, such as 面 or ∇.
var systemFonts = []string{
	"/usr/share/fonts/*/NotoSans*CJK*-Regular.*",
	"/usr/share/fonts/*/*/NotoSans*CJK*-Regular.*",
	"/usr/share/fonts/*/*/wqy-*.ttc",
	"/usr/share/fonts/*/DejaVuSans.ttf",
	"/usr/share/fonts/*/*/DejaVuSans.ttf",
	"/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
	"/mnt/c/Windows/Fonts/msyh.ttc",
}

// fonts turns text into outlines for a PNG, which cannot leave that to its viewer.
type fonts struct {
	bold    *sfnt.Font
	loaded  []*sfnt.Font
	untried []string
}

func newFonts() (*fonts, error) {
	regular, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		return nil, err
	}
	f := &fonts{loaded: []*sfnt.Font{regular}, untried: systemFonts}
	f.bold, err = sfnt.Parse(liberationsansbold.TTF)
	return f, err
}

func glyphIn(face *sfnt.Font, r rune) sfnt.GlyphIndex {
	glyph, _ := face.GlyphIndex(nil, r) // a failure gives 0, as a missing glyph does
	return glyph
}

func (f *fonts) find(r rune, bold bool) (*sfnt.Font, error) {
	if bold && glyphIn(f.bold, r) != 0 {
		return f.bold, nil
	}
	for i := 0; i < len(f.loaded) || f.loadNext(); i++ {
		if glyphIn(f.loaded[i], r) != 0 {
			return f.loaded[i], nil
		}
	}
	return nil, fmt.Errorf("no installed font has %q, so a PNG cannot show it: save as SVG, "+
		"or install Noto Sans CJK or DejaVu Sans (Debian: fonts-noto-cjk, fonts-dejavu-core)", r)
}

// loadNext loads one more system font, if any is left.
func (f *fonts) loadNext() bool {
	for len(f.untried) > 0 {
		paths, _ := filepath.Glob(f.untried[0])
		f.untried = f.untried[1:]
		for _, path := range paths {
			if face, err := readFont(path); err == nil {
				f.loaded = append(f.loaded, face)
				return true
			}
		}
	}
	return false
}

func readFont(path string) (*sfnt.Font, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	collection, err := sfnt.ParseCollection(content)
	if err != nil {
		return nil, err
	}
	return collection.Font(0)
}

// outline is the shape of a line of text that starts at the origin.
type outline struct {
	segments sfnt.Segments
	width    float64
}

// fineness is how much larger glyphs are loaded than drawn, since their points are rounded.
const fineness = 16

func (f *fonts) outline(text string, size float64, bold bool) (outline, error) {
	var o outline
	var pen fixed.Int26_6
	em := fixed.Int26_6(size * fineness * 64)
	for _, r := range text {
		if !unicode.IsGraphic(r) {
			r = ' '
		}
		face, err := f.find(r, bold)
		if err != nil {
			return o, err
		}
		segments, err := face.LoadGlyph(nil, glyphIn(face, r), em, nil)
		if err != nil {
			return o, err
		}
		for _, s := range segments {
			for i := range s.Args {
				s.Args[i].X += pen
			}
			o.segments = append(o.segments, s)
		}
		advance, err := face.GlyphAdvance(nil, glyphIn(face, r), em, font.HintingNone)
		if err != nil {
			return o, err
		}
		pen += advance
	}
	o.width = float64(pen) / (fineness * 64)
	return o, nil
}

func (o outline) trace(canvas *gg.Context) {
	for _, s := range o.segments {
		var x, y [3]float64
		for i, p := range s.Args {
			x[i], y[i] = float64(p.X)/(fineness*64), float64(p.Y)/(fineness*64)
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			canvas.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			canvas.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			canvas.QuadraticTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			canvas.CubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
}
