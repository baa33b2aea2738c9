package chart

import (
	"fmt"
	"html"
	"strings"

	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG writes the sheet, an element to a line. Text stays text, so the viewer's fonts show any script.
func (s Sheet) SVG() string {
	pg := s.layOut()
	still, film := vgsvg.New(pg.size.X, pg.size.Y), &film{size: pg.size, canvases: map[scene]*vgsvg.Canvas{}}
	pg.draw(still, film)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%g" height="%g" `+
		`viewBox="0 0 %[1]g %[2]g" role="img" font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round">`+
		"\n<desc>%s</desc>\n"+`<rect width="100%%" height="100%%" rx="6" fill="#fff"/><g transform="matrix(1 0 0 -1 0 %[2]g)">`+"\n%[4]s%s</g></svg>\n",
		pg.size.X, pg.size.Y, html.EscapeString(printable(s.Alt())), elements(still), film.svg())
}

// elements is what a canvas holds, without its wrapping and the styles that the root gives.
// No text can be mistaken for these patterns, since its quotation marks are escaped.
func elements(canvas *vgsvg.Canvas) string {
	var svg strings.Builder
	_, _ = canvas.WriteTo(&svg) // a Builder never fails
	_, content, _ := strings.Cut(svg.String(), ")\">\n")
	const styled = "\"\n\tstyle=\"font-family:Liberation "
	return strings.NewReplacer(
		styled+"Sans;font-variant:normal;font-weight:normal;font-style:normal;", `" style="`,
		styled+"Sans;font-variant:normal;font-weight:bold;font-style:normal;", `" style="font-weight:bold;`,
		`Z" style="fill:none;`, `Z" style="fill:none;stroke-linecap:round;`, // or dots would not show
	).Replace(strings.TrimSuffix(content, "</g>\n</svg>\n"))
}
