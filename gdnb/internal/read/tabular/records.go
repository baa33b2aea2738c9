package tabular

import (
	"context"
	"math"
	"slices"
)

// Records are rows that a sheet or a frame already holds in memory.
type Records struct {
	Len, Width int
	// Fill gives row i, from 0, its cells. exact arrives full of NaN, and takes
	// the value of each cell that is known to be a number, which needs no text.
	// Fill is called from several goroutines.
	Fill func(i int, cells []string, exact []float64)
	// Names, if not nil, are the names of a frame's columns.
	Names []string
}

// FromRecords makes a table of rows in memory.
func FromRecords(ctx context.Context, origin Origin, records Records, options Options) (*Table, error) {
	t, err := newTable(ctx, origin, options)
	if err != nil {
		return nil, err
	}
	t.source = records.batches
	if records.Names == nil {
		return t, t.findHeader(records.head(t.options.headerLine))
	}
	t.header, t.bodyLine, t.IsFrame = slices.Clone(records.Names), 1, true
	// X0 is gota's name for a column with none, unless no column has one.
	if t.header[0] == "X0" && !slices.Contains(t.header, "X1") {
		t.header[0] = ""
	}
	return t, t.setNames(records.Names, unnamed)
}

// head returns the first rows from a line on, and the end of their preamble.
func (r Records) head(fromLine int) (rows []Row, numbersFrom int) {
	var above preamble
	one, enough := newBlock('.'), false
	for i := max(fromLine-1, 0); i < r.Len && !enough && (len(rows)-headLines)*r.Width < headBytes; i++ {
		one.reset()
		r.decode(i, i+1, one)
		if row := &one.rows[0]; !row.isBlank() {
			rows = append(rows, *row.clone())
			enough = above.add(row.Line, func() bool { return row.numbers() >= 2 })
		}
	}
	return rows, above.end()
}

func (r Records) batches(fromLine int, send func(batch) error) (err error) {
	const cellsInBatch = 8192
	rows := 1 + cellsInBatch/max(r.Width, 1)
	for from := fromLine - 1; from < r.Len && err == nil; from += rows {
		to := min(from+rows, r.Len)
		decode := func(into *block) error {
			r.decode(from, to, into)
			return nil
		}
		err = send(batch{decode, float64(to) / float64(r.Len)})
	}
	return err
}

func (r Records) decode(from, to int, into *block) {
	cells, exact := make([]string, r.Width), make([]float64, r.Width)
	for i := from; i < to; i++ {
		for c := range cells {
			cells[c], exact[c] = "", math.NaN()
		}
		r.Fill(i, cells, exact)
		into.add(i+1, cells, exact)
	}
}
