package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

func (p *panel) headingWidth() vg.Length { return p.area.Max.X + 8 - p.frame().Min.X }

func (p *panel) titleRows() int { return max(len(p.title), min(len(p.Captions), 1)) }

func (p *panel) headingHeight() vg.Length {
	return vg.Length(p.titleRows()+len(p.legend)+min(len(p.marks), 1))*rowHeight + 4
}

func (p *panel) drawHeading(f frame) {
	top := p.cell.Max.Y - padding
	row := func(i int) vg.Point { return vg.Point{X: f.Min.X, Y: top - (vg.Length(i)+0.4)*rowHeight} }
	width := p.headingWidth()
	for i, caption := range p.Captions {
		f.during(scene{i, i, len(p.Captions)}, func(f frame) {
			write(f.Canvas, shorten(caption, titleFont, width), titleFont, Ink, row(0))
		})
	}
	for i, line := range p.title {
		write(f.Canvas, line, titleFont, Ink, row(i))
	}
	p.legend.draw(f.Canvas, vg.Point{X: f.Min.X, Y: top - vg.Length(p.titleRows())*rowHeight})
	for _, name := range p.marks {
		write(f.Canvas, name.text, keyFont, Ink, vg.Point{X: f.Min.X + name.offset, Y: f.Max.Y + 0.6*rowHeight})
	}
}

type markName struct {
	text   string
	offset vg.Length // from the frame's left edge
}

// nameMarks names each vertical mark above the frame. If the names would touch, or a horizontal
// mark is in the legend, it returns them as keys to go there too.
func (p *panel) nameMarks() (keys []key) {
	f := p.frame()
	crowded, end := false, vg.Length(math.Inf(-1))
	for _, layer := range p.Layers {
		mark, ok := layer.(Mark)
		crowded = crowded || ok && !mark.Vertical && mark.Label != ""
		x := f.X(p.x.share(mark.At))
		if !ok || !mark.Vertical || mark.Label == "" || !f.ContainsX(x) {
			continue
		}
		text := shorten(mark.Label, keyFont, f.Size().X)
		width := textWidth(text, keyFont)
		left := max(p.area.Min.X, min(x-width/2, p.area.Max.X+8-width))
		crowded = crowded || left < end
		end = left + width + 8
		p.marks = append(p.marks, markName{text, left - f.Min.X})
		keys = append(keys, mark.key())
	}
	if !crowded {
		return nil
	}
	p.marks = nil
	return keys
}
