package chart

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// PNG paints the sheet at double size; of an animation, the last picture.
// It fails if no font has a character.
func (s Sheet) PNG() ([]byte, error) {
	pg := s.layOut()
	canvas := &raster{Canvas: vgimg.NewWith(vgimg.UseWH(pg.size.X, pg.size.Y), vgimg.UseDPI(2*72))}
	canvas.otherFonts = sync.OnceValue(installedFonts)
	for _, p := range pg.panels {
		p.draw(canvas, nil)
	}
	pg.drawLegend(canvas, pg.legend)
	if canvas.missing != 0 {
		return nil, fmt.Errorf("no installed font has %q, so a PNG cannot show it: save as SVG, "+
			"or install Noto Sans CJK or DejaVu Sans (Debian: fonts-noto-cjk, fonts-dejavu-core)", canvas.missing)
	}
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: canvas.Canvas}.WriteTo(&out)
	return out.Bytes(), err
}

// raster adds what a browser does for SVG: dots, and other fonts for missing characters.
type raster struct {
	*vgimg.Canvas
	otherFonts func() []*sfnt.Font
	missing    rune // the first character that no font has
	width      vg.Length
}

func (c *raster) SetLineWidth(width vg.Length) {
	c.width = width
	c.Canvas.SetLineWidth(width)
}

func (c *raster) Stroke(path vg.Path) {
	if len(path) < 2 || path[0].Type != vg.MoveComp || path[1].Type != vg.CloseComp {
		c.Canvas.Stroke(path)
		return
	}
	var discs vg.Path
	for i := 0; i < len(path); i += 2 {
		discs.Move(path[i].Pos.Add(vg.Point{X: c.width / 2}))
		discs.Arc(path[i].Pos, c.width/2, 0, 2*math.Pi)
	}
	c.Fill(discs)
}

func (c *raster) FillString(face font.Face, at vg.Point, line string) {
	preferred := face.Face
	for _, r := range line {
		hasIt := func(f *sfnt.Font) bool {
			glyph, _ := f.GlyphIndex(nil, r) // a failure gives 0, as a missing glyph does
			return glyph != 0
		}
		face.Face = preferred
		if !hasIt(preferred) {
			other := slices.IndexFunc(c.otherFonts(), hasIt)
			if other < 0 {
				c.missing = cmp.Or(c.missing, r)
				return
			}
			face.Face = c.otherFonts()[other]
		}
		c.Canvas.FillString(face, at, string(r))
		at.X += face.Width(string(r))
	}
}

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

// installedFonts loads the first font that can be read of each pattern.
func installedFonts() (fonts []*sfnt.Font) {
	for _, pattern := range systemFonts {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, _ := os.ReadFile(path) // without content, parsing fails
			collection, err := sfnt.ParseCollection(content)
			if err != nil {
				continue
			}
			if face, err := collection.Font(0); err == nil {
				fonts = append(fonts, face)
				break
			}
		}
	}
	return fonts
}
