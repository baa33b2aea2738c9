package tabular

import (
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A Row is one record. Its slices are valid only while it is being visited.
type Row struct {
	Line   int
	Cells  []string
	Values []float64 // NaN where a cell is not a number
	Forms  []numeral.Form
	// LeftOut names what the row is if it is not data, such as "a total".
	LeftOut string
	// EmptyAbove counts the rows of empty cells just above, which are not visited.
	EmptyAbove int

	width      int          // the cells that it had before it was resized
	afterBlank bool         // the line above is blank
	all        numeral.Form // every form in the row
	// statistic is what the summary word in the cell labelColumn says, if the row has such a word.
	statistic   statistic
	labelColumn int32
}

// Text returns a cell, and writes out a number that came with no text.
func (r *Row) Text(column int) string {
	if r.Cells[column] == "" {
		return numeral.Format(r.Values[column])
	}
	return r.Cells[column]
}

// has reports whether any cell has one of the forms.
func (r *Row) has(forms numeral.Form) bool { return r.all&forms != 0 }

// filled lists the cells that are not empty.
func (r *Row) filled() []string {
	var cells []string
	for _, cell := range r.Cells {
		if text := numeral.Trim(cell); text != "" {
			cells = append(cells, text)
		}
	}
	return cells
}

func (r *Row) excerpt() string { return strings.Join(r.filled(), ", ") }

// lines counts the lines that the row takes up in a text file.
func (r *Row) lines() int { return 1 + strings.Count(strings.Join(r.Cells, ""), "\n") }

func (r *Row) numbers() (n int) {
	for _, form := range r.Forms {
		n += count(form&numeral.Number != 0)
	}
	return n
}

// isAll reports whether there is no other form than this one.
func isAll(forms []numeral.Form, form numeral.Form) bool {
	return !slices.ContainsFunc(forms, func(other numeral.Form) bool { return other != form })
}

// isBlank is true of an empty row, a ruled line and a Markdown code fence.
func (r *Row) isBlank() bool {
	if r.has(numeral.Number) {
		return false
	}
	for _, cell := range r.Cells {
		cell = numeral.Trim(cell)
		ruled := len(cell) >= 3 && strings.Trim(cell, "-=_:+| ") == ""
		if cell != "" && !ruled && !strings.HasPrefix(cell, "```") {
			return false
		}
	}
	return true
}

// isComment is true of a line such as "# exported on Monday".
func (r *Row) isComment() bool {
	return r.has(numeral.Text) && (r.Cells[0] == "#" || strings.HasPrefix(r.Cells[0], "# "))
}

func (r *Row) clone() *Row {
	copied := *r
	copied.Cells, copied.Values, copied.Forms = slices.Clone(r.Cells), slices.Clone(r.Values), slices.Clone(r.Forms)
	return &copied
}

// resize pads the row with empty cells, or cuts it.
func (r *Row) resize(width int) {
	for len(r.Cells) < width {
		r.Cells, r.Values, r.Forms = append(r.Cells, ""), append(r.Values, math.NaN()), append(r.Forms, numeral.Missing)
		r.all |= numeral.Missing
	}
	r.Cells, r.Values, r.Forms = r.Cells[:width], r.Values[:width], r.Forms[:width]
}

// AllNumbers reports whether every cell is a number.
func (r *Row) AllNumbers() bool {
	return !r.has(numeral.Missing | numeral.MaybeMissing | numeral.Text)
}
