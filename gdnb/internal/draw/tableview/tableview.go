// Package tableview turns the values that hold rows into text or HTML, short enough for a cell.
package tableview

import (
	"reflect"
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// A table of more than maxRows shows only its head and its tail.
const maxRows, head, tail = 30, 10, 5

// Table is the values to show.
type Table struct {
	Header []string
	Rows   [][]any // nil stands for those left out
	Footer string  // it is not escaped, so it holds no text of the user's
}

// Of reads a gdnb.Data, a gota DataFrame, or a slice of slices, of structs or of single values.
func Of(rows any, header []string) Table {
	names, count, row := open(rows)
	t := Table{Header: names}
	if len(header) > 0 {
		t.Header = header
	}
	for i := 0; i < count; i++ {
		if count > maxRows && i == head {
			t.Rows = append(t.Rows, nil)
			t.Footer = words.Count(count, "row") + ", of which " + words.Whole(count-head-tail) + " are not shown"
			i = count - tail
		}
		values := append([]any{}, row(i)...)
		if len(header) > 0 && len(values) > len(header) {
			panic(misuse.Errorf("row %d has %d values and the header %d names: give a name for each column",
				i+1, len(values), len(header)))
		}
		t.Rows = append(t.Rows, values)
	}
	if count == 0 {
		t.Footer = "no rows"
	}
	return t
}

// These are the parts of gota's DataFrame and Series that tables and histograms need. Neither links gota.
type (
	Frame interface {
		Names() []string
		Nrow() int
	}
	Series interface {
		Float() []float64
		Val(i int) any
		Len() int
	}
)

// Names returns those of a frame's columns. It refuses a frame that holds an error.
func Names(frame Frame) []string {
	if err := reflect.Indirect(reflect.ValueOf(frame)).FieldByName("Err"); err.IsValid() && !err.IsZero() {
		panic(misuse.Errorf("the DataFrame holds an error and no rows: %v", err))
	}
	return frame.Names()
}

// Column calls the frame's method Col.
func Column(frame Frame, name string) Series {
	col := reflect.ValueOf(frame).MethodByName("Col")
	return col.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(Series)
}

func open(rows any) (names []string, count int, row func(int) []any) {
	switch source := rows.(type) {
	case gdnb.Data:
		names = append(source.Features(), source.Target())
		X, y := source.X(), source.Y()
		return names, source.Len(), func(i int) []any { return append(spread(X[i][1:]), y[i]) }
	case []gdnb.Point:
		if !slices.ContainsFunc(source, func(p gdnb.Point) bool { return p.HeldOut != 0 }) { // nothing was held out
			names = []string{"Step", "Rows", "Theta", "Loss"}
			return names, len(source), func(i int) []any { return spread(source[i])[:4] }
		}
	case Frame:
		var columns []Series
		for _, name := range Names(source) {
			columns = append(columns, Column(source, name))
		}
		return source.Names(), source.Nrow(), func(i int) (values []any) {
			for _, column := range columns {
				values = append(values, column.Val(i))
			}
			return values
		}
	}
	list := reflect.ValueOf(rows)
	if !isList(list) {
		panic(misuse.Errorf("Table cannot show a %T: give a slice of rows, a gdnb.Data or a DataFrame", rows))
	}
	if element := list.Type().Elem(); element.Kind() == reflect.Struct {
		for field := range element.Fields() {
			if field.IsExported() {
				names = append(names, field.Name)
			}
		}
		if names == nil {
			panic(misuse.Errorf("Table cannot read a %v: begin its fields' names with capitals", element))
		}
	}
	return names, list.Len(), func(i int) []any { return spread(list.Index(i).Interface()) }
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
		for field, value := range v.Fields() {
			if field.IsExported() {
				values = append(values, value.Interface())
			}
		}
	default:
		values = []any{row}
	}
	return values
}
