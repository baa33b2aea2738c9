package chart

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG writes the sheet, an element to a line. Text stays text, so the viewer's fonts show any script.
func (s Sheet) SVG() string {
	d := s.record()
	return d.svg("", d.playing)
}

// drawing is a page whose panels have been drawn, each apart, so that they can be rearranged.
type drawing struct {
	page
	alt            string
	playing, still []string // each panel's SVG, with any animation and with only its last picture
}

func (s Sheet) record() drawing {
	d := drawing{page: s.layOut(), alt: s.Alt()}
	for _, p := range d.panels {
		playing, still := p.record(d.size)
		d.playing = append(d.playing, playing)
		d.still = append(d.still, still)
	}
	return d
}

// record writes an animation as SMIL, which plays inside an img element, where no script runs.
// The loop starts on the last picture, which is also what a viewer without SMIL shows.
func (p *panel) record(size vg.Point) (playing, still string) {
	fixed := vgsvg.New(size.X, size.Y)
	var scenes []scene
	canvases := map[scene]*vgsvg.Canvas{}
	p.draw(fixed, func(s scene) vg.Canvas {
		if canvases[s] == nil {
			scenes = append(scenes, s)
			canvases[s] = vgsvg.New(size.X, size.Y)
		}
		return simplifying{canvases[s]}
	})
	const group = `<g opacity="%d"><animate attributeName="opacity" values="0;1;0" keyTimes="0;%.3g;%.3g" ` +
		`calcMode="discrete" begin="-6.5s" dur="8s" repeatCount="indefinite"/>` + "\n%s</g>\n"
	var lasting, passing, last strings.Builder
	for _, s := range scenes {
		out, opacity, content := &passing, 0, elements(canvases[s])
		if s.last == s.count-1 {
			out, opacity = &lasting, 1
			last.WriteString(content)
		}
		fmt.Fprintf(out, group, opacity, s.start(s.first), s.start(s.last+1), content)
	}
	ground := elements(fixed)
	return ground + lasting.String() + passing.String(), ground + last.String()
}

func (d drawing) legendSVG(keys legend) string {
	canvas := vgsvg.New(d.size.X, d.size.Y)
	d.drawLegend(canvas, keys)
	return elements(canvas)
}

// svg puts the panels together, after any rules that [drawing.stacking] gave.
func (d drawing) svg(stacking string, panels []string) string {
	const opening = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ` +
		`width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" preserveAspectRatio="xMinYMin" role="img" ` +
		`font-family="Liberation Sans,Arial,Helvetica,sans-serif" stroke-linejoin="round">
<desc>%s</desc>
<g transform="matrix(1 0 0 -1 0 %[2]g)"><g class="wide"><rect width="100%%" height="100%%" rx="6" fill="#fff"/>
%[4]s</g>
%s`
	var svg strings.Builder
	fmt.Fprintf(&svg, opening, d.size.X, d.size.Y, html.EscapeString(printable(d.alt)), d.legendSVG(d.legend), stacking)
	for i, panel := range panels {
		fmt.Fprintf(&svg, "<g class=\"chart%d\">\n%s</g>\n", i, panel)
	}
	return svg.String() + "</g></svg>\n"
}

// elements is what a canvas holds, without its wrapping and the styles that the root gives.
// No text can be mistaken for these patterns, since its quotation marks are escaped.
func elements(canvas *vgsvg.Canvas) string {
	var svg strings.Builder
	_, _ = canvas.WriteTo(&svg) // a Builder never fails
	_, content, _ := strings.Cut(svg.String(), ")\">\n")
	const styled = "\"\n\tstyle=\"font-family:Liberation "
	content = strings.NewReplacer(
		styled+"Sans;font-variant:normal;font-weight:normal;font-style:normal;", `" style="`,
		styled+"Sans;font-variant:normal;font-weight:bold;font-style:normal;", `" style="font-weight:bold;`,
		`Z" style="fill:none;`, `Z" style="fill:none;stroke-linecap:round;`, // or dots would not show
	).Replace(strings.TrimSuffix(content, "</g>\n</svg>\n"))
	return textElement.ReplaceAllStringFunc(content, holdWidth)
}

var textElement = regexp.MustCompile(`style="(font-weight:bold;)?font-size:([\d.]+)px[^"]*">([^<]*)</text>`)

// holdWidth keeps a text to the width that the layout gave it. A viewer with none of the
// named fonts uses a wider one, in which labels would run into their neighbours.
func holdWidth(element string) string {
	parts := textElement.FindStringSubmatch(element)
	f, line := labelFont, html.UnescapeString(parts[3])
	if strings.ContainsFunc(line, unmeasured) {
		return element
	}
	if parts[1] != "" {
		f = titleFont
	}
	size, _ := strconv.ParseFloat(parts[2], 64) // vgsvg wrote it
	f.Size = vg.Length(size)
	return fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" %s`, textWidth(line, f), element)
}
