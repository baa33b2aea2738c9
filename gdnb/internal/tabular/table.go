// Package tabular reads a text file, a sheet or a frame as named columns.
//
// Opening a table looks at its first lines for the separator and the header.
// Scan then passes over the rows in memory that does not grow with them, and
// surveys each column as it goes. What a column is, and what an ambiguous
// number in it means, is decided by the whole of the survey.
package tabular

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/number"
)

// A Table is an open source of rows whose header has been found.
type Table struct {
	// Names holds a name for every column, blank ones included.
	Names []string
	// Progress, if set, is told often what share of a pass is done.
	Progress func(fraction float64)

	ctx      context.Context
	source   source
	origin   Origin
	header   []string // as written; nil if there is none
	bodyLine int      // the first line after the header
	notes    []string // about what lies above the header
	asText   []bool
	onlyData bool // no row is a total or a footnote
	stated   byte // the decimal mark that the options gave, or 0
	decimal  byte // the mark that the next pass gives to ambiguous numbers
	// pointIsUsual says that the format implies a decimal point.
	pointIsUsual bool
}

// An Origin says where rows come from, for messages.
type Origin struct {
	Name  string // "houses.csv"
	Line  string // what a row is called there: "line" or "row"
	Notes []string
}

// A Row is one record. Its slices are valid only while it is being visited.
type Row struct {
	Line   int
	Cells  []string
	Values []float64 // NaN where a cell is not a number
	Forms  []number.Form
	// LeftOut names what the row is if it is not data, such as "a total".
	LeftOut string
	// EmptyAbove counts the rows of empty cells just above, which are not visited.
	EmptyAbove int

	all   number.Form // every form in the row
	label label
}

// A source yields its records from a line on, in batches.
type source interface {
	batches(fromLine int) iter.Seq2[batch, error]
	close() error
}

// A batch is a stretch of records that can be decoded on any goroutine.
type batch struct {
	decode func(into *block) error
	done   float64 // the share of the source that ends with this batch
}

// Close releases the file.
func (t *Table) Close() error { return t.source.close() }

func (t *Table) isText() bool {
	_, is := t.source.(*textFile)
	return is
}

// linesIn counts the lines that a row takes up.
func (t *Table) linesIn(row *Row) int {
	if !t.isText() {
		return 1
	}
	return 1 + strings.Count(strings.Join(row.Cells, ""), "\n")
}

// Errorf makes an error that names the table.
func (t *Table) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", t.origin.Name, fmt.Errorf(format, args...))
}

// At names a line as the source's user would.
func (t *Table) At(line int) string { return t.origin.Line + " " + strconv.Itoa(line) }

func newTable(ctx context.Context, origin Origin, options Options) (*Table, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	t := &Table{ctx: ctx, origin: origin, notes: slices.Clone(origin.Notes), decimal: '.', pointIsUsual: true}
	if t.stated, _ = options.decimal(); t.stated != 0 {
		t.decimal = t.stated
	}
	return t, nil
}

// A block holds the rows of one batch. It is reused, so that a pass allocates
// little more than encoding/csv does.
type block struct {
	rows    []Row
	cells   []string
	values  []float64
	forms   []number.Form
	decimal byte
}

func (b *block) reset() {
	b.rows, b.cells, b.values, b.forms = b.rows[:0], b.cells[:0], b.values[:0], b.forms[:0]
}

// add parses a record. Where exact is not NaN, it is the cell's value.
func (b *block) add(line int, cells []string, exact []float64) {
	start, end := len(b.cells), len(b.cells)+len(cells)
	b.cells = append(b.cells, cells...)
	b.values = slices.Grow(b.values, len(cells))[:end]
	b.forms = slices.Grow(b.forms, len(cells))[:end]
	values, forms := b.values[start:end:end], b.forms[start:end:end]
	var all number.Form
	for i, cell := range cells {
		if i < len(exact) && !math.IsNaN(exact[i]) {
			values[i], forms[i] = exact[i], number.Neutral|number.Bare
		} else {
			values[i], forms[i] = number.Parse(cell, b.decimal)
		}
		all |= forms[i]
	}
	b.rows = append(b.rows, Row{Line: line, Cells: b.cells[start:end:end], Values: values, Forms: forms, all: all})
	if all&number.Text != 0 {
		row := &b.rows[len(b.rows)-1]
		row.label = findLabel(row)
	}
}

// filled lists the cells that are not empty.
func (r *Row) filled() []string {
	var cells []string
	for _, cell := range r.Cells {
		if cell = number.Trim(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// isBlank is true of an empty row, a ruled line and a Markdown code fence.
func (r *Row) isBlank() bool {
	if r.all&number.Number != 0 {
		return false
	}
	for _, cell := range r.Cells {
		cell = number.Trim(cell)
		ruled := len(cell) >= 3 && strings.Trim(cell, "-=_:+| ") == ""
		if cell != "" && !ruled && !strings.HasPrefix(cell, "```") {
			return false
		}
	}
	return true
}

// isComment is true of a line such as "# exported on Monday".
func (r *Row) isComment() bool {
	return r.all&number.Text != 0 && (r.Cells[0] == "#" || strings.HasPrefix(r.Cells[0], "# "))
}

func (r *Row) clone() Row {
	copied := *r
	copied.Cells, copied.Values, copied.Forms = slices.Clone(r.Cells), slices.Clone(r.Values), slices.Clone(r.Forms)
	return copied
}

// resize pads the row with empty cells, or cuts it.
func (r *Row) resize(width int) {
	for len(r.Cells) < width {
		r.Cells, r.Values, r.Forms = append(r.Cells, ""), append(r.Values, math.NaN()), append(r.Forms, number.Missing)
		r.all |= number.Missing
	}
	r.Cells, r.Values, r.Forms = r.Cells[:width], r.Values[:width], r.Forms[:width]
}

// AllNumbers reports whether every cell is a number.
func (r *Row) AllNumbers() bool { return r.all&(number.Missing|number.Vague|number.Text) == 0 }
