package show

import (
	"github.com/gdnb/gdnb/gdnb/internal/display"
	"github.com/gdnb/gdnb/gdnb/internal/table"
)

// Table shows a gdnb.Data, a gota DataFrame, or a slice whose elements are rows: slices, such
// as []any and []float64, or structs, such as the points of a history. A header replaces the
// columns' names.
//
// Whole numbers and those of up to 12 digits appear in full, and others to 6 significant digits
// or more; to choose, format them as strings. Past 30 rows, the first 10 and last 5 are shown.
func Table(rows any, header ...string) {
	t := table.Of(rows, header)
	emit(display.Output{Text: t.Text(), HTML: t.HTML()})
}
