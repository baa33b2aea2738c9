package chart

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// An animation loops in this time, of which it waits on its first frame and rests on its last.
// It is SMIL, which plays inside an img element, where no script runs.
const (
	loop    = `dur="9s" repeatCount="indefinite"`
	waiting = 0.06
	resting = 0.18
)

// SVG writes the sheet. Text stays text, so the viewer's fonts show any script.
func (s Sheet) SVG() string {
	sc := s.layOut()
	var w svgWriter
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" role="img" `+
		`font-family="Helvetica,Arial,Liberation Sans,sans-serif" stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">`,
		sc.width, sc.height)
	w.printf(`<desc>%s</desc><rect width="100%%" height="100%%" rx="6" fill="#fff"/>`, escapeXML(s.Alt()))
	for i, d := range sc.groups {
		if d.clip != nil {
			w.printf(`<clipPath id="c%d"><path d="%s"/></clipPath><g clip-path="url(#c%[1]d)">`, i, pathData([][]Point{d.clip.corners()}, true))
		} else {
			w.printf("<g>")
		}
		for _, s := range d.shapes {
			w.shape(s)
		}
		for _, l := range d.labels {
			w.label(l)
		}
		w.printf("</g>")
	}
	for _, p := range sc.pictures {
		if svg, err := p.draw(p.width(), p.height(), "svg"); err != nil {
			w.label(label{text: shorten(err.Error(), keySize, p.width()), at: Point{p.left, p.top + keySize}, size: keySize, color: Ink})
		} else {
			w.printf(`<image x="%g" y="%g" width="%g" height="%g" href="%s"/>`, p.left, p.top, p.width(), p.height(), dataURL(svg))
		}
	}
	w.printf("</svg>\n")
	return w.String()
}

type svgWriter struct{ strings.Builder }

func (w *svgWriter) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *svgWriter) shape(s shape) {
	w.printf(`<path d="%s" fill="%s"`, pathData(s.paths, s.closed), s.fill.hex())
	if s.stroke != 0 {
		w.printf(` stroke="%s" stroke-width="%s"`, s.stroke.hex(), decimal(s.width))
	}
	if s.fade > 0 {
		w.printf(` opacity="%.2f"`, 1-s.fade)
	}
	if s.dash != nil {
		w.printf(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(s.dash), "[]"))
	}
	var values []string
	switch {
	case s.morph != nil:
		for _, path := range s.morph {
			values = append(values, pathData([][]Point{path}, false))
		}
		w.animate("d", values)
	case s.reveal != nil:
		// One dash as long as the path, or of no length for the head, slides along it.
		whole := math.Ceil(s.reveal[len(s.reveal)-1]) + 1
		dash := whole
		if s.head {
			dash = 0.01
		}
		for _, drawn := range s.reveal {
			values = append(values, decimal(dash-max(drawn-0.2, 0)))
		}
		w.printf(` stroke-dasharray="%g %g" stroke-dashoffset="%s"`, dash, 2*whole, values[len(values)-1])
		w.animate("stroke-dashoffset", values)
	default:
		w.printf("/>")
	}
}

func (w *svgWriter) animate(attribute string, values []string) {
	var times []string
	for i := range values {
		times = append(times, frameTime(i, len(values)))
	}
	w.printf(`><animate attributeName="%s" values="%s;%s;%s" keyTimes="0;%s;1" %s/></path>`,
		attribute, values[0], strings.Join(values, ";"), values[len(values)-1], strings.Join(times, ";"), loop)
}

func frameTime(frame, frames int) string {
	return strconv.FormatFloat(waiting+(1-waiting-resting)*float64(frame)/float64(max(frames-1, 1)), 'g', 3, 64)
}

func (w *svgWriter) label(l label) {
	x, y := decimal(l.at.X), decimal(l.at.Y)
	w.printf(`<text x="%s" y="%s" font-size="%g" fill="%s"`, x, decimal(l.at.Y+baseline*l.size), l.size, l.color.hex())
	w.WriteString(map[anchor]string{anchorMiddle: ` text-anchor="middle"`, anchorEnd: ` text-anchor="end"`}[l.anchor])
	if l.angle != 0 {
		w.printf(` transform="rotate(%g %s %s)"`, l.angle, x, y)
	}
	if l.bold {
		w.printf(` font-weight="bold"`)
	}
	if l.halo != 0 {
		w.printf(` stroke="%s" stroke-width="4" paint-order="stroke"`, l.halo.hex())
	}
	if l.frame < l.frames-1 {
		w.printf(` opacity="0"`)
	}
	w.printf(">%s", escapeXML(l.text))
	if l.raised != "" {
		w.printf(`<tspan dy="-5" font-size="%g">%s</tspan>`, smallSize-1, l.raised)
	}
	if l.frames > 0 {
		from, until := "0", "1"
		if l.frame > 0 {
			from = frameTime(l.frame, l.frames)
		}
		if l.frame < l.frames-1 {
			until = frameTime(l.frame+1, l.frames)
		}
		w.printf(`<animate attributeName="opacity" values="0;1;0" keyTimes="0;%s;%s" calcMode="discrete" %s/>`, from, until, loop)
	}
	w.printf("</text>")
}

// pathData writes paths in tenths of a pixel, each point as the way from the one before.
func pathData(paths [][]Point, closed bool) string {
	var data []byte
	var pen Point
	for _, path := range paths {
		for i, p := range path {
			p = Point{tenths(p.X), tenths(p.Y)}
			if i == 0 {
				data = append(data, 'm') // the points that follow a move are lines
			}
			for _, way := range []float64{p.X - pen.X, p.Y - pen.Y} {
				if way >= 0 && data[len(data)-1] != 'm' {
					data = append(data, ' ')
				}
				data = append(data, decimal(way/10)...)
			}
			pen = p
		}
		if closed {
			data, pen = append(data, 'z'), Point{tenths(path[0].X), tenths(path[0].Y)}
		} else if len(path) == 1 {
			data = append(data, "h0"...)
		}
	}
	return string(data)
}

func tenths(v float64) float64 { return float64(int64(math.Round(v * 10))) }

func decimal(v float64) string { return strconv.FormatFloat(tenths(v)/10, 'f', -1, 64) }

// escapeXML also blanks the characters that XML forbids, one of which would void the image.
func escapeXML(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text))
}
