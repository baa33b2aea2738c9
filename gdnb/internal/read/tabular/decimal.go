package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// 1.500 and 1,500 are ambiguous. They follow the decimal mark that the table's other numbers show.

var decimalMarks = map[string]byte{"point": '.', ".": '.', "comma": ',', ",": ','}

// Expect gives the decimal mark, "point" or "comma", to assume if neither the numbers nor the format show one.
func (t *Table) Expect(mark string) {
	if t.usual == 0 || len(t.Names) == 1 {
		t.usual = cmp.Or(decimalMarks[mark], t.usual)
	}
}

// concludeDecimalMark sets the mark of the next pass, and reports whether this pass read its numbers rightly.
func (s *Survey) concludeDecimalMark() bool {
	t, hasAmbiguous := s.table, false
	for c, column := range s.Columns {
		isDefault := t.Used == nil && !column.IsAside && !slices.Contains(t.Ignored, c)
		if !isDefault && !slices.Contains(t.Used, c) {
			continue
		}
		if column.Kind == Numbers {
			s.point = cmp.Or(s.point, column.first[numeral.Point])
			s.comma = cmp.Or(s.comma, column.first[numeral.Comma])
		}
		hasAmbiguous = hasAmbiguous || column.first[numeral.Ambiguous] != nil
	}
	before, shown := t.Decimal, byte('.')
	if s.point == nil && (s.comma != nil || t.usual == ',') {
		shown = ','
	}
	t.Decimal = cmp.Or(t.options.decimal, shown)
	return t.Decimal == before || !hasAmbiguous
}

// DecimalMark is "point" or "comma", or empty if no number of the column depends on it.
func (s *Survey) DecimalMark(column int) string {
	seen := s.Columns[column].seen
	switch {
	case seen&numeral.Point != 0:
		return "point"
	case seen&numeral.Comma != 0, seen&numeral.Ambiguous != 0 && s.table.Decimal == ',':
		return "comma"
	case seen&numeral.Ambiguous != 0:
		return "point"
	}
	return ""
}

func (s *Survey) decimalFault(c *Column) (*cell, note.Note) {
	t := s.table
	point, comma, ambiguous := c.first[numeral.Point], c.first[numeral.Comma], c.first[numeral.Ambiguous]
	switch {
	case t.options.decimal == '.' && comma != nil:
		return comma, note.Refuse("is not a number with a decimal point")
	case t.options.decimal == ',' && point != nil:
		return point, note.Refuse("is not a number with a decimal comma")
	case point != nil && comma != nil:
		return s.clash(point, comma, "decimal mark")
	case ambiguous == nil || t.options.decimal != 0:
	case s.point != nil && s.comma != nil && (point == nil || !strings.Contains(ambiguous.text, ".")):
		return ambiguous.readBothWays(note.Refuse("is ambiguous beside both %v and %v", s.point.text, s.comma.text))
	case s.point == nil && s.comma == nil && t.usual == 0:
		return ambiguous.readBothWays(note.Refuse("is ambiguous"))
	}
	return nil, note.Note{}
}

func (c *cell) value(decimal byte) note.Plain {
	value, _ := numeral.Parse(c.text, decimal)
	return note.Plain(numeral.Format(value))
}

func (c *cell) readBothWays(n note.Note) (*cell, note.Note) {
	n = n.Try(fmt.Sprintf(": for %s give", c.value(',')), "Decimal", "comma")
	return c, n.Try(fmt.Sprintf(", and for %s give", c.value('.')), "Decimal", "point")
}

// decimalNotes tells of the first ambiguous number whose own column shows no mark.
func (s *Survey) decimalNotes(numberColumns []int) []note.Note {
	t := s.table
	// Other columns' decimal points are trusted only where a point is usual.
	if t.options.decimal != 0 || s.point != nil && t.usual == '.' {
		return nil
	}
	other, otherName := byte(','), "comma"
	if t.Decimal == ',' {
		other, otherName = '.', "point"
	}
	for _, c := range numberColumns {
		first := s.Columns[c].first
		if at := first[numeral.Ambiguous]; at != nil && first[numeral.Point] == nil && first[numeral.Comma] == nil {
			n := note.New(note.Assumed, "read the ambiguous %v in %v as %v; if it means %v",
				at.text, at.column, at.value(t.Decimal), at.value(other))
			return []note.Note{n.Try(", give", "Decimal", otherName)}
		}
	}
	return nil
}
