package excel

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A cell is far from the table when this many empty rows or columns lie between them.
const (
	farRows    = 1000
	farColumns = 50
)

func rowOf(c cell) int32    { return c.row }
func columnOf(c cell) int32 { return c.column }

func byPlace(a, b cell) int {
	return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
}

// layOut sorts the cells, and finds the size of the table.
func (s *sheet) layOut() error {
	s.cells = slices.DeleteFunc(s.cells, cell.isEmpty)
	slices.SortStableFunc(s.cells, byPlace)
	strays := slices.Concat(s.removeStrays(columnOf, rowOf, farColumns), s.removeStrays(rowOf, columnOf, farRows))
	if len(strays) > 0 {
		s.note("left out %s far from the table, %s: %s",
			words.Count(len(strays), "cell"), whereabouts(strays), words.Quote(strays[0].String()))
	}
	for _, c := range s.cells {
		s.height, s.width = int(c.row), max(s.width, int(c.column))
	}
	if s.width > tabular.MaxColumns || s.width*s.height > maxCells {
		return fmt.Errorf("the sheet %s reaches row %d and column %d, "+
			"and the limits are %d columns and %d million cells: delete what is not the table, or save it as CSV",
			words.Quote(s.name), s.height, s.width, tabular.MaxColumns, maxCells/1_000_000)
	}
	s.fillDown()
	s.book = nil // its texts and styles are no longer needed
	return nil
}

// fill is the Fill of tabular.Records.
func (s *sheet) fill(i int, cells []string, exact []float64) {
	at, _ := slices.BinarySearchFunc(s.cells, cell{row: int32(i + 1)}, byPlace)
	for ; at < len(s.cells) && int(s.cells[at].row) == i+1; at++ {
		c := s.cells[at]
		cells[c.column-1], exact[c.column-1] = c.String(), c.number
	}
}

func (c cell) String() string { return c.text + numeral.Format(c.number) }

// removeStrays cuts the sheet into bands wherever a gap along it is far. The fullest band is
// the table. Another is more of the table only if it reaches over half as far across.
func (s *sheet) removeStrays(along, across func(cell) int32, far int32) (strays []cell) {
	type band struct {
		cells int
		reach map[int32]bool
	}
	bandAt := map[int32]*band{}
	for _, c := range s.cells {
		bandAt[along(c)] = nil
	}
	var bands []*band
	last := -far - 1
	for _, place := range slices.Sorted(maps.Keys(bandAt)) {
		if place-last > far {
			bands = append(bands, &band{reach: map[int32]bool{}})
		}
		bandAt[place], last = bands[len(bands)-1], place
	}
	if len(bands) < 2 {
		return nil
	}
	for _, c := range s.cells {
		bandAt[along(c)].cells++
		bandAt[along(c)].reach[across(c)] = true
	}
	table := slices.MaxFunc(bands, func(a, b *band) int { return a.cells - b.cells })
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool {
		isStray := 2*len(bandAt[along(c)].reach) <= len(table.reach)
		if isStray {
			strays = append(strays, c)
		}
		return isStray
	})
	return strays
}

// fillDown gives every row of a cell that is merged downwards the value that it shows.
// A row with nothing of its own stays empty: it only makes the one above look taller.
func (s *sheet) fillDown() {
	var rows []int32
	for _, c := range s.cells {
		if len(rows) == 0 || rows[len(rows)-1] != c.row {
			rows = append(rows, c.row)
		}
	}
	stored := s.cells
	for _, merged := range s.Merged {
		first, last, _ := strings.Cut(merged.Range, ":")
		left, top, _ := excelize.CellNameToCoordinates(first)
		right, bottom, _ := excelize.CellNameToCoordinates(last)
		at, found := slices.BinarySearchFunc(stored, cell{row: int32(top), column: int32(left)}, byPlace)
		if !found || left != right {
			continue
		}
		shown := stored[at]
		below, _ := slices.BinarySearch(rows, shown.row+1)
		for i := below; i < len(rows) && int(rows[i]) <= bottom && len(s.cells) < maxCells; i++ {
			shown.row = rows[i]
			s.cells = append(s.cells, shown)
		}
	}
	slices.SortStableFunc(s.cells, byPlace) // so a value that the merging hides comes first, and is overwritten
}
