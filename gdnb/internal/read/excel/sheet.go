package excel

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A sheet holds only the cells that have a value or a formula.
type sheet struct {
	Rows   eachElement `xml:"sheetData>row"`
	Merged []struct {
		Range string `xml:"ref,attr"` // such as A3:A5
	} `xml:"mergeCells>mergeCell"`

	book          *workbook
	name          string
	cells         []cell
	notes         []note.Note
	height, width int

	unsure      []formula // those whose result is missing or 0
	someIsSound bool      // another formula has a result
	lastRow     int
	filledOut   int // how many cells there would be with each row's gaps filled
}

// A cell is a number or, if that is NaN, text. Rows and columns count from 1.
type cell struct {
	row, column int32
	number      float64
	text        string
}

func (c cell) isEmpty() bool { return math.IsNaN(c.number) && numeral.Trim(c.text) == "" }

func (c cell) address() string {
	name, _ := excelize.CoordinatesToCellName(int(c.column), int(c.row))
	return name
}

func (s *sheet) note(format string, args ...any) {
	s.notes = append(s.notes, note.New(note.Assumed, "%v", note.Plain(fmt.Sprintf(format, args...))))
}

type storedRow struct {
	Number int          `xml:"r,attr"`
	Cells  []storedCell `xml:"c"`
}

type storedCell struct {
	Address string   `xml:"r,attr"`
	Kind    string   `xml:"t,attr"`
	Style   int      `xml:"s,attr"`
	Value   *string  `xml:"v"`
	Inline  richText `xml:"is"`
	Formula *struct {
		Kind  string `xml:"t,attr"`
		Range string `xml:"ref,attr"`
	} `xml:"f"`
}

// richText leaves out the pronunciation that Japanese text carries.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return unescape(t.Plain + strings.Join(t.Runs, "")) }

var escape = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

// unescape restores the characters that XML cannot hold, such as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16)
		return string(rune(r))
	})
}

// An eachElement decodes the elements of one kind as they come, so that they need not be held.
type eachElement func(*xml.Decoder, xml.StartElement) error

func (each eachElement) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return each(d, start)
}

// read decodes a sheet, or only as far as its first cell.
func (b *workbook) read(ctx context.Context, t tab, onlyStart bool) (*sheet, error) {
	s := &sheet{book: b, name: t.Name}
	s.Rows = func(d *xml.Decoder, start xml.StartElement) error {
		if ctx.Err() != nil || onlyStart && len(s.cells) > 0 {
			return io.EOF
		}
		row := storedRow{Number: s.lastRow + 1}
		if err := d.DecodeElement(&row, &start); err != nil {
			return err
		}
		return s.addRow(row)
	}
	if err := b.decode(t.part, s); err != nil && err != io.EOF {
		return nil, damaged(err)
	}
	return s, ctx.Err()
}

func (s *sheet) addRow(row storedRow) (err error) {
	column := 0
	s.lastRow = row.Number
	for _, stored := range row.Cells {
		column++
		if stored.Address != "" {
			if column, s.lastRow, err = excelize.CellNameToCoordinates(stored.Address); err != nil {
				return err
			}
		}
		if s.lastRow < 1 || s.lastRow > excelize.TotalRows {
			return fmt.Errorf("it has a row %d", s.lastRow)
		}
		c := cell{row: int32(s.lastRow), column: int32(column)}
		if c.number, c.text, err = s.book.value(stored); err != nil {
			return fmt.Errorf("cell %s: %w", c.address(), err)
		}
		if s.addFormula(stored) || !c.isEmpty() {
			s.cells = append(s.cells, c)
		}
	}
	s.filledOut += column
	return nil
}

// value goes by what is stored, not by what a format shows: 0.125 shown as 13%
// is 0.125. Dates and booleans are stored as numbers, but are read as text.
func (b *workbook) value(c storedCell) (number float64, text string, err error) {
	if c.Value == nil || *c.Value == "" {
		return math.NaN(), c.Inline.String(), nil
	}
	text = *c.Value
	switch c.Kind {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || i < 0 || i >= len(b.texts) {
			return 0, "", errors.New("its text is not in the workbook")
		}
		text = b.texts[i]
	case "b":
		text = strings.ToUpper(strconv.FormatBool(text == "1" || text == "true"))
	case "d":
		text = strings.TrimSuffix(strings.Replace(strings.TrimSuffix(text, "Z"), "T", " ", 1), midnight)
	case "", "n":
		number, text = b.number(text, c.Style)
		return number, text, nil
	default:
		text = unescape(text)
	}
	return math.NaN(), text, nil
}

func (b *workbook) number(written string, style int) (number float64, text string) {
	number, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
	switch {
	case err != nil || math.IsInf(number, 0) || math.IsNaN(number):
		return math.NaN(), written
	case b.dates.twins[style] != 0:
		return math.NaN(), b.dates.text(number, style)
	}
	return number, ""
}
