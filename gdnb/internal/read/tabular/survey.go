package tabular

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A Survey is what one pass learned of a table.
type Survey struct {
	Rows     int // of data
	RowsRead int // below the header, those left out included
	Columns  []Column
	// Settled is false if the pass misread ambiguous numbers, totals or a column's kind, and must be repeated.
	Settled bool

	table    *Table
	done     float64
	groups   []rowGroup
	overflow []note.Note
	// Cells that show a decimal point and a decimal comma, in any number column.
	point, comma *cell
}

func newSurvey(t *Table) *Survey {
	s := &Survey{table: t, RowsRead: t.unitRows, Columns: make([]Column, len(t.Names))}
	for c := range s.Columns {
		s.Columns[c] = Column{
			heading: &t.headings[c], tally: emptyTally, first: map[numeral.Form]*cell{}, spellings: map[string]bool{},
		}
	}
	return s
}

// ExpectedRows estimates from a Glance how many rows the whole table has.
func (s *Survey) ExpectedRows() int {
	if s.done == 0 {
		return s.Rows
	}
	return int(float64(s.Rows+footerRows) / s.done)
}

func (s *Survey) add(row *Row) {
	s.RowsRead++
	if row.LeftOut != "" {
		return
	}
	s.Rows++
	values, forms := row.Values[:len(s.Columns)], row.Forms[:len(s.Columns)]
	for c, form := range forms {
		column := &s.Columns[c]
		column.add(values[c])
		if form&^column.usual != 0 {
			column.addUnusual(row, c)
		}
	}
}

func (s *Survey) hasNumbers() bool {
	return slices.ContainsFunc(s.Columns, func(c Column) bool { return c.isMostlyNumbers() })
}

// conclude decides each column's kind, and how the next pass reads. It reports whether this pass read the same way.
func (s *Survey) conclude() (isSettled bool) {
	var started, pastBlank, lacksSpellings bool
	for c := range s.Columns {
		column := &s.Columns[c]
		column.Kind = column.kind()
		pastBlank = pastBlank || started && column.Kind == Blank
		started = started || column.Kind != Blank
		isSparse, isPastNames := 2*column.Missing >= s.Rows, c >= s.table.named
		looksAside := pastBlank && (isPastNames || isSparse) || isPastNames && column.Missing > 0
		column.IsAside = looksAside && column.Kind > Empty && !column.asText && !s.table.IsFrame

		if column.Kind != Text {
			column.Missing = s.Rows - column.count // which takes in words such as "none"
		} else if column.count > 0 && !column.spellsNumbers && len(column.spellings) < mostSpellings {
			column.spellsNumbers, lacksSpellings = true, true
		}
	}
	return s.concludeDecimalMark() && !lacksSpellings
}

// Check reports the first reason why the columns cannot be read as numbers,
// or why the table has nothing to read. Faults elsewhere do not matter.
func (s *Survey) Check(numberColumns []int) error {
	if s.Rows == 0 {
		return s.table.Errorf("there are no rows of data under the header")
	}
	var first *cell
	var reason note.Note
	for _, c := range numberColumns {
		column := &s.Columns[c]
		if column.MissingIsCategory && column.Kind == Numbers {
			n := note.Refuse("a missing value cannot be a category in %v, which is numbers", column.Name)
			return s.table.Errorf("%w", n.Try("; to make categories of them all, give", "Text", column.Name))
		}
		if at, why := s.fault(column); at != nil && (first == nil || at.line < first.line) {
			first, reason = at, why
		}
	}
	if first != nil {
		return s.table.Errorf("%s, column %s: %s %w",
			s.table.At(first.line), words.Quote(first.column), words.Quote(first.text), reason)
	}
	return nil
}

// fault returns a cell that cannot be read as one of the column's numbers, and the reason.
func (s *Survey) fault(c *Column) (*cell, note.Note) {
	switch bad := c.first[numeral.Text]; {
	case bad != nil:
		return bad, s.whyNoNumber(c, bad)
	case c.otherUnit != nil:
		return s.clash(c.first[numeral.WithUnit], c.otherUnit, "unit")
	case c.Unit != "" && c.first[numeral.Bare] != nil && !numeral.IsCurrency(c.Unit):
		return s.clash(c.first[numeral.WithUnit], c.first[numeral.Bare], "unit")
	}
	return s.decimalFault(c)
}

// clash blames the later of two cells.
func (s *Survey) clash(a, b *cell, difference string) (*cell, note.Note) {
	if a.line < b.line {
		a, b = b, a
	}
	return a, note.Refuse("has another "+difference+" than %v on %v: write them alike", b.text, s.table.At(b.line))
}

func (s *Survey) whyNoNumber(c *Column, bad *cell) note.Note {
	t, what := s.table, "is not a number"
	if c.Dates != "" {
		what = "is not a date such as 2024-01-31, or not in the order of the others"
	}
	if c.texts > 1 {
		what += fmt.Sprintf(" (%d such cells)", c.texts)
	}
	reason := note.Refuse(what + ": correct it or leave it empty")
	if t.IsFrame {
		return reason
	}
	markers := append(slices.Clip(t.options.Missing), bad.text)
	reason = reason.Try("; if it marks a missing value, give", "Missing", markers...)
	switch {
	case t.header == nil && bad.line == t.bodyLine:
		return reason.Try("; if this is the header, give", "Header", strconv.Itoa(bad.line))
	case c.texts == 1:
		return reason.Try("; if the "+t.Line+" is not data, give", "Skip", strconv.Itoa(bad.line))
	case c.Kind == Numbers && c.Dates == "":
		return reason.Try("; if the column is text, give", "Text", c.Name)
	}
	return reason
}

// Notes tell what was left out of the rows, and what was assumed in reading
// the given columns as numbers.
func (s *Survey) Notes(numberColumns []int) []note.Note {
	t := s.table
	notes := slices.Concat(t.Notes, t.notes, s.overflow)
	for _, group := range s.groups {
		notes = append(notes, group.note(t))
	}
	for _, c := range numberColumns {
		column := &s.Columns[c]
		assumed := func(sentence string, evidence ...any) {
			notes = append(notes, note.New(note.Assumed, sentence, evidence...).About(column.Name))
		}
		notes = append(notes, column.missingCode()...)
		if example := column.first[numeral.WithUnit]; example != nil && !numeral.IsCurrency(column.Unit) {
			unit := strings.ReplaceAll(column.Unit, "%", "%%") // in the sentence, so that each unit has its own note
			assumed("read %v in %v as %v, and its other numbers in "+unit+" alike",
				example.text, column.Name, example.value(t.Decimal))
		}
		if column.Dates != "" && !t.IsFrame {
			from, to := note.Plain(numeral.FormatDate(column.low)), note.Plain(numeral.FormatDate(column.high))
			assumed("read the dates in %v, from %v to %v, as days since 1970-01-01", column.Name, from, to)
		}
	}
	return append(notes, s.decimalNotes(numberColumns)...)
}
