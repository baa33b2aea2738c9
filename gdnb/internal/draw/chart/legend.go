package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// key is an entry in the legend, which stands above the frame and so never covers data.
type key struct {
	text   string
	color  Color
	sample plot.Thumbnailer // nil for a note
}

const sampleWidth, keyGap vg.Length = 18, 14

func keysOf(layers ...Layer) (keys []key) {
	for _, layer := range layers {
		if listed, ok := layer.(interface{ keys() []key }); ok {
			keys = append(keys, listed.keys()...)
		}
	}
	return keys
}

func (c Chart) keys() []key {
	keys := append(keysOf(slices.Concat(c.Backdrop, c.Layers)...), key{text: c.Note})
	return slices.DeleteFunc(keys, func(k key) bool { return k.text == "" })
}

// sharedKeys is the legend of several charts that all have the same. It is shown once, above them.
func (s Sheet) sharedKeys() []key {
	same := func(a, b key) bool { return a.text == b.text && a.color == b.color }
	differs := func(c Chart) bool { return !slices.EqualFunc(c.keys(), s[0].keys(), same) }
	if len(s) < 2 || slices.ContainsFunc(s, differs) {
		return nil
	}
	return s[0].keys()
}

func (k key) width() vg.Length {
	if k.sample == nil {
		return textWidth(k.text, keyFont)
	}
	return sampleWidth + textWidth(" "+k.text, keyFont)
}

// legend is keys in rows. A plot.Legend is one column, so each key gets its own.
type legend [][]key

func flow(keys []key, width vg.Length) (rows legend) {
	var used vg.Length
	for _, k := range keys {
		k.text = shorten(k.text, keyFont, width-sampleWidth-4)
		if rows == nil || used+k.width() > width {
			rows = append(rows, nil)
			used = 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], k)
		used = used + k.width() + keyGap
	}
	return rows
}

func (rows legend) draw(c draw.Canvas, topLeft vg.Point) {
	for i, row := range rows {
		c.Min.X, c.Max.Y = topLeft.X, topLeft.Y-vg.Length(i)*rowHeight
		for _, k := range row {
			entry := plot.NewLegend()
			entry.Top, entry.Left, entry.ThumbnailWidth = true, true, sampleWidth
			entry.TextStyle.Font, entry.TextStyle.Color, entry.TextStyle.Handler = keyFont, Ink, plain
			if k.sample != nil {
				entry.Add(k.text, k.sample)
			} else {
				entry.ThumbnailWidth, entry.XOffs, entry.TextStyle.Color = 0, -3, mutedInk
				entry.Add(k.text)
			}
			entry.Draw(c)
			c.Min.X += k.width() + keyGap
		}
	}
}
