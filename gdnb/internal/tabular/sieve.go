package tabular

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/number"
)

// footerRows is how far from the end a row may be and still count as a footer.
const footerRows = 32

// A sieve parts data from the totals, comments and footnotes among it. It
// holds the latest rows back, since it cannot yet know that they are the last.
type sieve struct {
	table  *Table
	survey *Survey
	visit  Visit
	held   []Row

	subtotals  []float64       // the columns' sums at the last total
	labels     map[string]bool // words such as "average" that data rows have used
	afterTotal bool
}

func (s *sieve) add(rows []Row) error {
	if !s.table.onlyData {
		rows = slices.DeleteFunc(rows, func(row Row) bool { return row.isBlank() })
	}
	fromHeld := min(max(len(s.held)+len(rows)-footerRows, 0), len(s.held))
	fromRows := max(len(rows)-footerRows, 0)
	for _, ready := range [][]Row{s.held[:fromHeld], rows[:fromRows]} {
		for i := range ready {
			if err := s.pass(&ready[i], nil); err != nil {
				return err
			}
		}
	}
	s.held = slices.Delete(s.held, 0, fromHeld)
	for _, row := range rows[fromRows:] {
		s.held = append(s.held, row.clone())
	}
	return nil
}

func (s *sieve) finish() error {
	for i := range s.held {
		if err := s.pass(&s.held[i], s.held[i:]); err != nil {
			return err
		}
	}
	return nil
}

// pass judges one row. rest is that row and all after it, or nil if they are many.
func (s *sieve) pass(row *Row, rest []Row) error {
	width := len(s.table.Names)
	if !s.table.onlyData && (row.all&number.Text != 0 || rest != nil) {
		row.LeftOut = s.whatElse(row, rest)
	}
	if row.LeftOut != "" {
		s.survey.leaveOut(row)
		row.resize(width)
		return s.visit(row)
	}
	if len(row.Cells) != width {
		if err := s.checkWidth(row); err != nil {
			return err
		}
		row.resize(width)
	}
	s.afterTotal = false
	s.survey.add(row)
	return s.visit(row)
}

// whatElse names what a row is, if it is not data.
func (s *sieve) whatElse(row *Row, rest []Row) string {
	switch {
	case row.isComment() && (len(row.Cells) != len(s.table.Names) || row.all&number.Number == 0):
		return "a comment"
	case row.all&number.Number == 0 && slices.EqualFunc(row.Cells, s.table.header, sameText) && s.survey.hasNumbers():
		return "the header again"
	case rest != nil && !slices.ContainsFunc(rest, func(r Row) bool { return !s.isFootnote(&r) }):
		return "a note below the table"
	}
	kind := s.summaryKind(row, rest)
	if kind != "" {
		s.afterTotal = true
		for c := range s.subtotals {
			s.subtotals[c] = s.survey.Columns[c].sum
		}
	}
	return kind
}

func sameText(a, b string) bool { return Clean(a) == Clean(b) }

// isFootnote is true of prose that does not reach across a table of numbers.
func (s *sieve) isFootnote(row *Row) bool {
	width := len(s.table.Names)
	if row.all&number.Number != 0 || row.all&number.Text == 0 || width == 1 || !s.survey.hasNumbers() {
		return false
	}
	if len(row.Cells) != width {
		return len(row.Cells) == 1 || row.all&(number.Missing|number.Vague) == 0
	}
	// One word alone may be a row whose numbers are missing.
	filled := row.filled()
	return len(filled) == 1 && (s.afterTotal || strings.ContainsAny(filled[0], " :：") && !strings.ContainsAny(filled[0][:1], "0123456789"))
}

// checkWidth lets a row differ from the header only by empty, unnamed cells.
func (s *sieve) checkWidth(row *Row) error {
	t := s.table
	isFilled := func(cell string) bool { return number.Trim(cell) != "" }
	shared := min(len(row.Cells), len(t.Names))
	extra := slices.ContainsFunc(row.Cells[shared:], isFilled)
	lacking := shared < len(t.Names) && (t.header == nil || slices.ContainsFunc(t.header[shared:], isFilled))
	if !extra && !lacking {
		return nil
	}
	model, hint := "the header", ""
	if t.header == nil {
		model = t.At(t.bodyLine)
	}
	if s.survey.Rows == 0 {
		hint = "; if they are parted wrongly, name the separator, as in " + Option("Separator", ";")
	} else if extra {
		hint = "; a cell with the separator in it needs quotes"
	}
	return fmt.Errorf("%s has %s, but %s has %d%s", t.At(row.Line), Count(len(row.Cells), "field"), model, len(t.Names), hint)
}
