package chart

import "gonum.org/v1/plot/vg"

// Bars is a histogram: Heights[i] stands between Edges[i] and Edges[i+1].
type Bars struct {
	Edges, Heights []float64
	Color          Color
}

func (b Bars) draw(f frame) {
	var outlines [][]Point
	for i, height := range b.Heights {
		if height == 0 {
			continue
		}
		low, high := f.pixel(Point{b.Edges[i], 0}), f.pixel(Point{b.Edges[i+1], height})
		gap := min(0.5, (high.X-low.X)/10)
		// One row in a million must still be seen.
		outlines = append(outlines, rectangle(Point{low.X + gap, low.Y}, Point{high.X - gap, max(high.Y, low.Y+2)}))
	}
	f.fill(b.Color.faded(0.15), outlines...)
}

// NamedBars lie one under another, from the top of the frame down, each with its name written on it.
type NamedBars struct {
	Names   []string
	Lengths []float64
	Color   Color
}

// AddNamedBars also takes the ticks off the Y axis.
func (c *Chart) AddNamedBars(bars NamedBars) {
	c.Y = Axis{Label: c.Y.Label, Whole: true}
	c.Y.Fix(0.25, 0.75) // a range with no whole number has no tick
	c.Add(bars)
}

func (b NamedBars) draw(f frame) {
	const margin = 5
	rowHeight := f.size().Y / float64(len(b.Names))
	halfBar := min(0.43*rowHeight, 22)
	for i, name := range b.Names {
		middle := float64(f.Max.Y) - (float64(i)+0.5)*rowHeight
		from, to := float64(f.Min.X), f.pixel(Point{b.Lengths[i], 0}).X
		bar := rectangle(Point{from, middle - halfBar}, Point{max(to, from+2), middle + halfBar})
		f.fill(b.Color.mix(white, 0.6), bar)

		count := " (" + Count(int(b.Lengths[i])) + ")"
		name = shorten(name, keyFont, f.Size().X-2*margin-textWidth(count, keyFont))
		write(f.Canvas, name+count, keyFont, Ink, vg.Point{X: f.Min.X + margin, Y: vg.Length(middle)})
	}
}
