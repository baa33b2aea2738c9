package frame

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/gdnb/gdnb/gdnb/frame/internal/cell"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// Fill returns a frame in which value stands for each missing value of a column.
// It must be a number for a column of numbers, and a string for a column of text.
//
//	df = frame.Fill(df, "age", frame.Median(df, "age"))
func Fill(df dataframe.DataFrame, column string, value any) dataframe.DataFrame {
	c, given := columnsOf(df).find(column), reflect.ValueOf(value)
	isEmpty := !slices.ContainsFunc(c.Numbers, func(number float64) bool { return !math.IsNaN(number) })
	if given.Kind() == reflect.String && !c.isText() && isEmpty { // a column with no values is read as numbers
		c.Numbers, c.Text = nil, make([]string, df.Nrow())
	}
	switch {
	case c.isText() && given.Kind() == reflect.String:
		fillGaps(c.Text, c.isMissing, given.String())
	case c.isText():
		panic(misuse.Errorf("the column %s is text, so Fill needs a string, not %v", words.Quote(c.Name), value))
	case given.CanFloat():
		fillGaps(c.Numbers, c.isMissing, given.Float())
	case given.CanInt():
		fillGaps(c.Numbers, c.isMissing, float64(given.Int()))
	default:
		panic(misuse.Errorf("the column %s is numbers, so Fill needs a number, not %#v", words.Quote(c.Name), value))
	}
	return df.Mutate(cell.Series(c.Series))
}

func fillGaps[T any](values []T, isMissing func(row int) bool, value T) {
	for i := range values {
		if isMissing(i) {
			values[i] = value
		}
	}
}

// A Row is one row of a frame, as [Where] and [Derive] hand it to your function.
type Row struct {
	columns *columns
	index   int
}

func (r Row) read(name string) *column {
	c := r.columns.find(name)
	if c.isMissing(r.index) && !c.isChecked {
		r.columns.gap = c
	}
	return c
}

// Number returns the row's value in a column of numbers, or NaN if it is missing.
func (r Row) Number(column string) float64 {
	return r.read(column).needNumbers("read it with Text")[r.index]
}

// Text returns the row's value in any column as text, or "" if it is missing.
func (r Row) Text(column string) string {
	c := r.read(column)
	if c.isText() {
		return c.Text[r.index]
	}
	return numeral.Format(c.Numbers[r.index])
}

// Missing reports whether the row has no value in a column.
func (r Row) Missing(column string) bool {
	c := r.columns.find(column)
	c.isChecked = true
	return c.isMissing(r.index)
}

// Where returns the rows for which keep is true, in their order. A missing number
// is NaN, so it is neither less than, equal to nor greater than any number.
//
//	women := frame.Where(df, func(r frame.Row) bool { return r.Text("sex") == "female" })
func Where(df dataframe.DataFrame, keep func(Row) bool) dataframe.DataFrame {
	all, kept := columnsOf(df), []int{}
	for i := range df.Nrow() {
		if keep(Row{all, i}) {
			kept = append(kept, i)
		}
	}
	return df.Subset(kept)
}

// Derive returns a frame with one more column, whose value in each row is what value returns.
// A column that already has the name is replaced. true and false become 1 and 0. NaN and ""
// are missing values, so arithmetic on a missing number gives a missing result.
//
//	df = frame.Derive(df, "family", func(r frame.Row) float64 { return r.Number("sibsp") + r.Number("parch") })
//
// A comparison hides a missing value: r.Number("age") < 18 is false for it. A note counts such
// rows, unless the function calls [Row.Missing] for that column.
func Derive[T float64 | string | bool](df dataframe.DataFrame, name string, value func(Row) T) dataframe.DataFrame {
	if strings.TrimSpace(name) == "" {
		panic(misuse.Errorf("Derive needs a name for the new column"))
	}
	all, values := columnsOf(df), make([]T, df.Nrow())
	for i := range values {
		all.gap = nil
		values[i] = value(Row{all, i})
		number, _ := any(values[i]).(float64)
		if all.gap != nil && !math.IsNaN(number) && any(values[i]) != "" {
			all.gap.hiddenGaps++
		}
	}
	all.tellOfHiddenGaps(name)
	if texts, isText := any(values).([]string); isText {
		return df.Mutate(cell.Series(tabular.Series{Name: name, Text: texts}))
	}
	return df.Mutate(series.New(values, series.Float, name))
}

func (c *columns) tellOfHiddenGaps(derived string) {
	const sentence = "%v got a value in %v where %v is missing; check r.Missing(%v) to choose that value, " +
		"or return math.NaN() to leave it missing"
	var notes []note.Note
	for _, name := range c.df.Names() {
		if column := c.found[name]; column != nil && column.hiddenGaps > 0 && !column.isChecked {
			rows := note.Plain(words.Count(column.hiddenGaps, "row"))
			notes = append(notes, note.New(note.Questioned, sentence, derived, rows, name, name))
		}
	}
	cell.Tell(c.table, notes)
}
