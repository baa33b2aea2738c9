package show

import (
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/tableview"
)

// Table shows a gdnb.Data, a gota DataFrame, or a slice whose elements are rows: slices, such
// as []any and []float64, or structs, such as the points of a history. A header replaces the
// columns' names.
//
// Numbers keep every digit, unless one in their column has more than 12: that column is rounded
// to the decimals that leave each number 6 digits. To choose, format them as strings.
// A column that reaches 10,000 gets thousands marks. Past 30 rows, the first 10 and the last 5 are shown.
func Table(rows any, header ...string) { emit(tableview.Of(rows, header).Output()) }

// Confusion shows how often each actual class was predicted as each, from counts[actual][predicted]
// such as a gdnb.Model's or a gdnb.Score's Confusion. The classes are 0, 1, … unless you name them all.
func Confusion[Counts [2][2]int | [][]int](counts Counts, classes ...string) {
	table, is := any(counts).([][]int)
	if two, _ := any(counts).([2][2]int); !is {
		table = [][]int{two[0][:], two[1][:]}
	}
	if len(classes) == 0 {
		classes = dataset.NumberedClasses(len(table))
	} else if len(classes) != len(table) {
		refuse("Confusion got %s: name every class, 0 first, or none", words.Count(len(classes), "name"))
	}
	header, prefix := []string{""}, "predicted "
	if len(table) > 3 {
		header[0], prefix = "predicted:", ""
	}
	var rows [][]any
	for actual, counts := range table {
		header = append(header, prefix+classes[actual])
		rows = append(rows, []any{"actually " + classes[actual]})
		for _, count := range counts {
			rows[actual] = append(rows[actual], count)
		}
	}
	Table(rows, header...)
}
