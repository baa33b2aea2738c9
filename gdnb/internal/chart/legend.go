package chart

import "slices"

// key is an entry in the legend, which stands above the frame and so never covers data.
type key struct {
	text   string
	color  Color
	sample func(d *drawing, at Point) // nil for a note
}

const sampleWidth = 16.0

func (c Chart) keys() []key {
	var keys []key
	for _, layer := range slices.Concat(c.Backdrop, c.Layers) {
		keys = append(keys, layer.keys()...)
	}
	keys = append(keys, key{text: c.Note})
	return slices.DeleteFunc(keys, func(k key) bool { return k.text == "" })
}

func (k key) same(other key) bool { return k.text == other.text && k.color == other.color }

// sharedKeys are those that every one of several charts has. They are shown once, above all.
func (s Sheet) sharedKeys() []key {
	if len(s) < 2 {
		return nil
	}
	shared := s[0].keys()
	for _, c := range s[1:] {
		own := c.keys()
		shared = slices.DeleteFunc(shared, func(k key) bool { return !slices.ContainsFunc(own, k.same) })
	}
	return shared
}

func lineKey(text string, color Color, width float64, dash []float64) []key {
	return []key{{text, color, func(d *drawing, at Point) {
		d.line(Point{at.X - sampleWidth/2, at.Y}, Point{at.X + sampleWidth/2, at.Y}, color, width, dash...)
	}}}
}

type placedKey struct {
	key
	row    int
	offset float64
}

func (k key) indent() float64 {
	if k.sample == nil {
		return 0
	}
	return sampleWidth + 6
}

// flow sets the keys in rows of a width.
func flow(keys []key, width float64) []placedKey {
	var placed []placedKey
	row, offset := 0, 0.0
	for _, k := range keys {
		k.text = shorten(k.text, keySize, width-k.indent())
		needed := k.indent() + textWidth(k.text, keySize)
		if offset > 0 && offset+needed > width {
			row, offset = row+1, 0
		}
		placed = append(placed, placedKey{k, row, offset})
		offset += needed + 14
	}
	return placed
}

func rows(legend []placedKey) int {
	if len(legend) == 0 {
		return 0
	}
	return legend[len(legend)-1].row + 1
}

// draw takes the left end of the legend's first row.
func (k placedKey) draw(d *drawing, origin Point) {
	at := Point{origin.X + k.offset, origin.Y + float64(k.row)*rowHeight}
	color := mutedInk
	if k.sample != nil {
		k.sample(d, Point{at.X + sampleWidth/2, at.Y})
		color = Ink
	}
	d.write(label{text: k.text, at: Point{at.X + k.indent(), at.Y}, size: keySize, color: color})
}
