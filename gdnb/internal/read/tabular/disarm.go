package tabular

import (
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// Disarm makes a row of CSV safe to open in a spreadsheet: text that would run as a formula
// gets a leading apostrophe. Numbers such as -5 do not. It changes cells, and returns them.
func Disarm(cells []string) []string {
	for i, cell := range cells {
		if isFormula(cell) {
			cells[i] = "'" + cell
		}
	}
	// encoding/csv would write an empty line, which readers skip.
	if len(cells) == 1 && cells[0] == "" {
		cells[0] = "NA"
	}
	return cells
}

func isFormula(cell string) bool {
	cell = numeral.Trim(cell)
	if strings.IndexAny(cell, "=+-@＝＋－＠") != 0 {
		return false
	}
	_, form := numeral.Parse(cell, '.')
	return form&numeral.Number == 0 && strings.Trim(cell, "-") != ""
}
