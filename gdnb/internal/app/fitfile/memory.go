package fitfile

import (
	"fmt"
	"io"
	"runtime/debug"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
)

// noteMemory speaks first, because a process that runs out of memory is killed without a word.
func (r Request) noteMemory(log io.Writer) {
	const largeFile = 250e6
	if file, err := r.stat(); err == nil && file.Size() > largeFile && r.rowFlags() != nil {
		fmt.Fprintf(log, "%s keeps every row in memory, which takes several times this file's %s MB. "+
			"Plain least squares streams a file of any size.\n",
			r.rowFlags()[0], words.Whole(int(file.Size()/1e6)))
	}
}

// admit refuses, before the rows are read, a table that categories or terms would make huge, or too large a network.
// A file that is large in itself is let through, and garbage is then collected more often.
func (r Request) admit(schema dataset.Schema, rows int) error {
	const (
		largeBytes = 20e6
		mostBytes  = 2e9
		blownUp    = 4 // features for each column
	)
	numbers := countNumbers(schema)
	terms := dataset.CountTerms(numbers, r.Degree)
	if terms > dataset.MaxTerms {
		return fmt.Errorf("--degree %d of %s makes %s terms, and the limit is %s: lower it, or name fewer --features",
			r.Degree, words.Count(numbers, "number column"), words.Number(terms, 4), words.Whole(dataset.MaxTerms))
	}
	features := len(schema.Features()) + int(terms)
	rowFlags := r.suitedTo(schema).rowFlags()
	switch bytes := 8 * float64(rows) * float64(features); {
	case rowFlags == nil:
	case bytes > mostBytes && features > blownUp*len(schema.Inputs):
		return fmt.Errorf("%s keeps every row in memory, and %s for each of about %s would take %.1f GB, "+
			"where the limit is %.0f GB: use fewer categories, terms or rows",
			rowFlags[0], words.Count(features, "feature"), words.Count(rows, "row"), bytes/1e9, mostBytes/1e9)
	case bytes > largeBytes:
		// By default garbage may grow as large as the rows. They hold no pointers, so collecting is cheap.
		debug.SetGCPercent(10)
	}
	if r.Hidden == nil {
		return nil
	}
	var last family.Family = family.Linear{}
	if len(schema.Classes) > 2 {
		last = family.Softmax{Classes: len(schema.Classes)}
	}
	return family.CheckHidden(last, features, r.Hidden)
}

func countNumbers(schema dataset.Schema) (count int) {
	for _, input := range schema.Inputs {
		if input.Levels == nil {
			count++
		}
	}
	return count
}
