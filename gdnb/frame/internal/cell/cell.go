// Package cell is what packages frame and xlsx share: they answer to a notebook's cell.
package cell

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/gdnb/gdnb/gdnb/internal/base/display"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// Tell prints notes. A DataFrame has no place for them, and nothing may be
// left out without a word.
func Tell(t *tabular.Table, notes []note.Note) {
	if len(notes) == 0 {
		return
	}
	start := "note: " + t.Name + ": "
	text := start + strings.Join(note.Sentences(notes, note.Notebook), "\n"+start)
	if display.InNotebook() { // where standard error would lose its place, and cost an exercise its points
		display.Show(display.Output{Text: text})
	} else {
		fmt.Fprintln(os.Stderr, text)
	}
}

// Read closes a table just opened, and returns all of it.
func Read(t *tabular.Table, err error) (dataframe.DataFrame, error) {
	if err != nil {
		return dataframe.DataFrame{Err: Error(err)}, Error(err)
	}
	defer t.Close()
	collected, notes, err := t.Collect()
	if err != nil {
		return Read(nil, err)
	}
	Tell(t, notes)
	var columns []series.Series
	for _, column := range collected {
		columns = append(columns, Series(column))
	}
	df := dataframe.New(columns...)
	return df, df.Err
}

// Series gives a column to gota, and changes its Text. Numbers are always Float,
// since gota's Int columns truncate the results of arithmetic.
func Series(column tabular.Series) series.Series {
	if column.Numbers != nil {
		return series.New(column.Numbers, series.Float, column.Name)
	}
	for i, text := range column.Text {
		column.Text[i] = cmp.Or(text, "NaN") // how gota is told of a missing string
	}
	return series.New(column.Text, series.String, column.Name)
}

// Error gives an error's advice as Go, and not as flags.
func Error(err error) error { return note.Reword(err, note.Notebook) }

// Only returns the one optional argument, or its zero value.
func Only[Options any](options []Options) (only Options) {
	if len(options) > 1 {
		panic(misuse.Errorf("got %d Options: put every setting in one", len(options)))
	}
	if len(options) == 1 {
		only = options[0]
	}
	return only
}
