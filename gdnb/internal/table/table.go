// Package table turns the values that hold rows into text or HTML, short enough for a cell.
package table

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/misuse"
)

// A table of more than maxRows shows only its head and its tail.
const maxRows, head, tail = 30, 10, 5

// Table is the cells to show.
type Table struct {
	header  []string
	cells   [][]string
	textual []bool // by column: aligned left
	footer  string
}

// frame is the part of a gota DataFrame that gives its values whole, without naming a gota type.
type frame interface {
	Names() []string
	Maps() []map[string]any
	Error() error
}

// Of reads a gdnb.Data, a gota DataFrame, or a slice of slices, of structs or of single values.
func Of(rows any, header []string) Table {
	names, count, row := open(rows)
	if len(header) > 0 {
		names = header
	}
	t := Table{header: names}
	for i := 0; i < count; i++ {
		values := row(i)
		if len(header) > 0 && len(values) > len(header) {
			panic(misuse.Errorf("row %d has %d values and the header %d names: give a name for each column", i+1, len(values), len(header)))
		}
		if count > maxRows && i == head {
			t.cells, i = append(t.cells, nil), count-tail-1
			t.footer = fmt.Sprintf("%d rows, of which %d are not shown", count, count-head-tail)
			continue
		}
		t.add(values)
	}
	t.square()
	if count == 0 {
		t.footer = "no rows"
	}
	return t
}

func open(rows any) (names []string, count int, row func(int) []any) {
	switch source := rows.(type) {
	case gdnb.Data:
		return openData(source)
	case frame:
		if err := source.Error(); err != nil {
			panic(misuse.Errorf("the DataFrame holds an error and no rows: %v", err))
		}
		records := source.Maps()
		return source.Names(), len(records), func(i int) (values []any) {
			for _, name := range source.Names() {
				values = append(values, records[i][name])
			}
			return values
		}
	}
	list := reflect.ValueOf(rows)
	if !isList(list) {
		panic(misuse.Errorf("Table cannot show a %T: give a slice of rows, a gdnb.Data or a DataFrame", rows))
	}
	if element := list.Type().Elem(); element.Kind() == reflect.Struct {
		for i := range element.NumField() {
			if field := element.Field(i); field.IsExported() {
				names = append(names, field.Name)
			}
		}
		if names == nil {
			panic(misuse.Errorf("Table cannot read a %v: begin its fields' names with capitals", element))
		}
	}
	return names, list.Len(), func(i int) []any { return spread(list.Index(i).Interface()) }
}

func openData(data gdnb.Data) (names []string, count int, row func(int) []any) {
	names = append(data.Features(), data.Target())
	X, y := data.X(), data.Y()
	return names, data.Len(), func(i int) []any { return append(spread(X[i][1:]), y[i]) }
}

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

// spread gives a row's values.
func spread(row any) (values []any) {
	switch v := reflect.ValueOf(row); {
	case isList(v):
		for i := range v.Len() {
			values = append(values, v.Index(i).Interface())
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanInterface() {
				values = append(values, v.Field(i).Interface())
			}
		}
	default:
		values = []any{row}
	}
	return values
}

func (t *Table) add(values []any) {
	cells := make([]string, len(values))
	for j, value := range values {
		if j == len(t.textual) {
			t.textual = append(t.textual, false)
		}
		cells[j] = format(value)
		_, err := strconv.ParseFloat(cells[j], 64)
		t.textual[j] = t.textual[j] || err != nil && cells[j] != ""
	}
	t.cells = append(t.cells, cells)
}

// square fills out short rows, and the row that stands for those left out.
func (t *Table) square() {
	for len(t.textual) < len(t.header) {
		t.textual = append(t.textual, false)
	}
	for i, cells := range t.cells {
		filler := ""
		if cells == nil {
			filler = "⋮"
		}
		for len(t.cells[i]) < len(t.textual) {
			t.cells[i] = append(t.cells[i], filler)
		}
	}
}

func format(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return formatNumber(v)
	case []float64:
		numbers := make([]string, len(v))
		for i := range v {
			numbers[i] = formatNumber(v[i])
		}
		return "(" + strings.Join(numbers, ", ") + ")"
	}
	return fmt.Sprint(value)
}

// formatNumber keeps every digit of a number that someone may have typed, and rounds one that
// was computed, though never before its decimal point.
func formatNumber(v float64) string {
	size := math.Abs(v)
	rounded := func(digits int) float64 {
		r, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
		return r
	}
	if rounded(12) != v && (size >= 1e16 || v != math.Trunc(v)) {
		digits := 6
		if size >= 1e5 && size < 1e16 {
			digits = int(math.Log10(size)) + 2
		}
		v = rounded(digits)
	}
	if v == 0 || size >= 1e-4 && size < 1e16 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'e', -1, 64)
}
