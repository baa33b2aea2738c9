// Package tabular reads a text file, a sheet or a frame as named columns.
//
// Opening a table looks at its first lines for the separator and the header.
// Scan then passes over the rows in memory that does not grow with them, and
// surveys each column as it goes. What a column is, and what an ambiguous
// number in it means, is decided by the whole of the survey.
package tabular

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
)

// A Table is an open source of rows whose header has been found.
type Table struct {
	Origin
	// Names holds a name for every column, blank ones included.
	Names []string
	// IsFrame is true if the table was read before. Every row is then data, and its numbers have lost their spelling.
	IsFrame bool
	// Progress, if set, is told often what share of a pass is done.
	Progress func(fraction float64)

	// Decimal is the mark that the next pass gives to ambiguous numbers.
	Decimal byte
	// Only the Used columns have a say in that mark or, if none is named, all but the Ignored ones.
	Used, Ignored []int
	usual         byte // the mark that the format implies, or 0

	ctx     context.Context
	options settings
	source  source
	text    *textFile // nil if the rows are in memory

	headings []heading
	header   []string    // as written; nil if there is none
	bodyLine int         // the first line after the header
	notes    []note.Note // about what lies above the header
	unitRows int         // left out directly under the header
	named    int         // the columns up to the header's last name
	numeric  []bool      // the columns that are mostly numbers in the head of the table

	// What one pass has learned for the next.
	isScanned  bool
	summaries  summaries
	groupNames []string // such as "north", if a row is labelled "North Total"
}

// An Origin says where rows come from, for messages.
type Origin struct {
	Name  string // "houses.csv"
	Line  string // what a row is called there: "line" or "row"
	Notes []note.Note
}

// A source sends its records from a line on, in batches, until send returns an error.
type source func(fromLine int, send func(batch) error) error

// A batch is a stretch of records that can be decoded on any goroutine.
type batch struct {
	decode func(into *block) error
	done   float64 // the share of the source that ends with this batch
}

func newTable(ctx context.Context, origin Origin, options Options) (*Table, error) {
	parsed, err := options.parse()
	return &Table{Origin: origin, ctx: ctx, options: parsed, Decimal: cmp.Or(parsed.decimal, '.'), usual: '.'}, err
}

// Close releases the file.
func (t *Table) Close() error {
	if t.text == nil {
		return nil
	}
	return t.text.file.Close()
}

// lineAfter is the first line that is not part of a row.
func (t *Table) lineAfter(row *Row) int {
	if t.text == nil {
		return row.Line + 1
	}
	return row.Line + row.lines()
}

func (t *Table) isNumeric(column int) bool { return column < len(t.numeric) && t.numeric[column] }

func (t *Table) tell(n note.Note) { t.notes = append(t.notes, n) }

// Errorf makes an error that names the table.
func (t *Table) Errorf(format string, args ...any) error {
	err := fmt.Errorf("%s: %w", t.Name, fmt.Errorf(format, args...))
	// An error shows no notes, and its likeliest cause may be that the wrong sheet was read.
	if i := slices.IndexFunc(t.Notes, func(n note.Note) bool { return n.Remedies != nil }); i >= 0 {
		return fmt.Errorf("%w (%w)", err, t.Notes[i])
	}
	return err
}

// At names a line as the source's user would.
func (t *Table) At(line int) note.Plain { return note.Plain(t.Line + " " + strconv.Itoa(line)) }
