package tabular

import (
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A block holds the rows of one batch. It is reused, so that a pass allocates
// little more than encoding/csv does.
type block struct {
	rows    []Row
	cells   []string
	values  []float64
	forms   []numeral.Form
	decimal byte
	// Text is slow to tell from a number or a total, and categories repeat.
	texts map[string]statistic

	done  float64    // as in its batch
	ready chan error // gets the outcome of decoding
}

func newBlock(decimal byte) *block {
	return &block{decimal: decimal, texts: map[string]statistic{}, ready: make(chan error, 1)}
}

func (b *block) reset() {
	b.rows, b.cells, b.values, b.forms = b.rows[:0], b.cells[:0], b.values[:0], b.forms[:0]
	clear(b.texts)
}

// reserve makes room at once. Growing by steps would leave the first rows holding on to each smaller copy.
func (b *block) reserve(cells int) {
	b.cells, b.values, b.forms = slices.Grow(b.cells, cells), slices.Grow(b.values, cells), slices.Grow(b.forms, cells)
}

// add parses a record. Where exact is not NaN, it is the cell's value.
func (b *block) add(line int, cells []string, exact []float64) {
	start, end := len(b.cells), len(b.cells)+len(cells)
	b.cells = append(b.cells, cells...)
	b.values = slices.Grow(b.values, len(cells))[:end]
	b.forms = slices.Grow(b.forms, len(cells))[:end]
	values, forms := b.values[start:end:end], b.forms[start:end:end]
	row := Row{Line: line, Cells: b.cells[start:end:end], Values: values, Forms: forms}
	row.all = numeral.ParsePlain(cells, values, forms)
	again := numeral.Unread
	if b.decimal != '.' {
		again |= numeral.Ambiguous
	}
	if row.all&again != 0 || exact != nil {
		row.all = 0
		for i, cell := range cells {
			if exact != nil && !math.IsNaN(exact[i]) {
				values[i], forms[i] = exact[i], numeral.Neutral|numeral.Bare
			} else if forms[i]&again != 0 {
				var named statistic
				values[i], forms[i], named = b.parse(cell)
				if named > row.statistic {
					row.statistic, row.labelColumn = named, int32(i)
				}
			}
			row.all |= forms[i]
		}
	}
	b.rows = append(b.rows, row)
}

func (b *block) parse(cell string) (float64, numeral.Form, statistic) {
	named, isText := b.texts[cell]
	if isText {
		return math.NaN(), numeral.Text, named
	}
	value, form := numeral.Parse(cell, b.decimal)
	if form == numeral.Text {
		named = labelOf(cell).statistic
		b.texts[cell] = named
	}
	return value, form, named
}
