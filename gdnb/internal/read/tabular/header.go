package tabular

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A shape is what the rows of a table's head have in common.
type shape struct {
	width   int
	used    []bool // columns that are mostly filled
	numeric []bool // columns that are mostly numbers
}

// shapeOf goes by the later rows, since titles come first.
func shapeOf(rows []Row) shape {
	var s shape
	rows = rows[len(rows)/2:]
	votes := map[int]int{}
	for _, row := range rows {
		width := len(row.Cells)
		votes[width]++
		if row.has(numeral.Number) {
			votes[width] += 9 // a footnote has no numbers
		}
		if votes[width] > votes[s.width] || votes[width] == votes[s.width] && width > s.width {
			s.width = width
		}
	}
	s.used, s.numeric = make([]bool, s.width), make([]bool, s.width)
	for c := range s.width {
		var all, numbers, texts int
		for _, row := range rows {
			if len(row.Cells) == s.width {
				all++
				numbers += count(row.Forms[c]&numeral.Number != 0)
				texts += count(row.Forms[c] == numeral.Text)
			}
		}
		s.used[c], s.numeric[c] = 2*(numbers+texts) > all, numbers > 0 && numbers >= texts
	}
	return s
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// compare counts a row's words and numbers in the number columns, and its gaps.
func (s shape) compare(row Row) (words, numbers, gaps int) {
	for c := range s.width {
		cell := ""
		if c < len(row.Cells) {
			cell = numeral.Trim(row.Cells[c])
		}
		switch {
		case cell == "":
			gaps += count(s.used[c])
		case !s.numeric[c] || row.Forms[c]&(numeral.Missing|numeral.MaybeMissing) != 0:
		case row.Forms[c]&numeral.Number != 0:
			numbers++
		case unicode.IsDigit(rune(cell[0])) && row.has(numeral.Number): // as likely 15OO as 2nd_floor
		default:
			words++
		}
	}
	return words, numbers, gaps
}

// locate returns the index of the header, or if there is none, of the first row.
// The header is the row with the most names, above the first complete row of numbers.
func (s shape) locate(rows []Row) (index int, isHeader bool) {
	hasNumbers := slices.Contains(s.numeric, true)
	header, firstData := -1, -1
	mostNames, candidates := 0, 0
	for i, row := range rows {
		words, numbers, gaps := s.compare(row)
		if hasYearsForNames(row) && !hasYearsForNames(rows[len(rows)-1]) {
			words, numbers = words+numbers, 0
		}
		filled := row.filled()
		hasEveryName := len(filled) == s.width || filled[0] == "#" && len(filled) == s.width+1
		if row.isComment() && !hasEveryName || numbers > 0 && isSetting(row) {
			continue
		}
		if hasNumbers && (words == 0 || words < numbers) {
			if firstData < 0 && len(row.Cells) == s.width && (numbers > 0 || !row.has(numeral.Text)) {
				firstData = i
			}
			if gaps == 0 && words == 0 && numbers > 0 {
				break
			}
			continue
		}
		// A title fills few cells, and a row of group names repeats itself or has gaps.
		if len(filled) < 2 && (gaps > 0 || len(row.Cells) < s.width) {
			continue
		}
		slices.Sort(filled)
		names := min(len(slices.Compact(filled)), s.width)
		if len(row.Cells) != s.width {
			names--
		}
		candidates++
		winsTie := func() bool {
			// A header is seldom more than three rows deep, so beyond that the earlier ones are remarks.
			wasRemark := candidates > 3 || commentMark.MatchString(rows[header].Cells[0]) && i > 1
			afterBlankLine := row.Line > rows[i-1].Line+rows[i-1].lines()
			return hasNumbers && (afterBlankLine || wasRemark && !hasUnit(row)) || isSetting(rows[header])
		}
		if header < 0 || names > mostNames || names == mostNames && winsTie() {
			header, mostNames = i, names
		}
		if !hasNumbers && gaps == 0 {
			break
		}
	}
	if header >= 0 {
		return header, true
	}
	return max(firstData, 0), false
}

// hasYearsForNames is true of a row such as "country, 2021, 2022, 2023".
func hasYearsForNames(row Row) bool {
	years := slices.DeleteFunc(slices.Clone(row.Values), math.IsNaN)
	for i, year := range years {
		if year < 1800 || year > 2200 || year != math.Trunc(year) || i > 1 && year-years[i-1] != years[1]-years[0] {
			return false
		}
	}
	areEnough := len(years) > 2 || len(years) == 2 && row.has(numeral.Text)
	return areEnough && slices.Contains([]float64{1, 5, 10}, math.Abs(years[1]-years[0]))
}

// isSetting is true of a line such as "Exported:,2024".
func isSetting(row Row) bool {
	first := row.filled()[0]
	return strings.HasSuffix(first, ":") || strings.HasSuffix(first, "：")
}

// findHeader names the columns and notes what lies above the rows.
func (t *Table) findHeader(head []Row, numbersFrom int) error {
	stated, isGuessed := t.options.headerLine, t.options.Header == ""
	t.reread(head)
	rows := slices.DeleteFunc(head, func(row Row) bool {
		return row.isBlank() || t.options.skip.has(row.Line) && row.Line != stated
	})
	if stated > 0 && (len(rows) == 0 || rows[0].Line != stated) {
		return t.Errorf("%s is empty, so it cannot be the header", t.At(stated))
	}
	if len(rows) == 0 {
		return t.Errorf("there is nothing in it")
	}
	afterPreamble := slices.IndexFunc(rows, func(row Row) bool { return row.Line >= numbersFrom })
	s := shapeOf(rows[max(afterPreamble, 0):])
	t.numeric = s.numeric
	at, isHeader := 0, stated > 0
	if isGuessed {
		at, isHeader = s.locate(rows)
		isHeader = isHeader && (slices.Contains(s.numeric, true) || !recursBelow(rows[at], rows[at+1:]))
	}
	if err := t.leaveOutTitles(rows[:at]); err != nil {
		return t.Errorf("%w", err)
	}
	first := rows[at]
	t.bodyLine = first.Line
	if !isHeader {
		if isGuessed {
			const sentence = "found no header, so the columns are named x1, x2 and so on; if %v holds names"
			t.tell(note.New(note.Assumed, sentence, t.At(first.Line)).Try(", give", "Header", strconv.Itoa(first.Line)))
		}
		return t.setNames(make([]string, len(first.Cells)), "x")
	}

	if isGuessed && hasYearsForNames(first) {
		t.tell(note.New(note.Assumed, "took the years on %v for names", t.At(first.Line)).
			Try("; if they are data, give", "Header", "none"))
	}
	t.header = slices.Clone(first.Cells)
	isAligned := t.text != nil && t.text.dialect.spaces > 0
	if isAligned && len(t.header) == s.width+1 && t.header[0] == "#" {
		t.header = t.header[1:] // NumPy's savetxt
	} else if len(t.header) == s.width-1 && s.used[s.width-1] && t.hasRowNames(rows[at+1:]) {
		t.header = slices.Insert(t.header, 0, "") // R and pandas do not name their row numbers
	}
	if !strings.HasPrefix(t.header[0], "# of ") { // a count, not a comment
		t.header[0] = strings.TrimPrefix(t.header[0], "# ")
	}
	t.leaveOutUnits(s, rows[at+1:])
	t.bodyLine = t.lineAfter(&rows[at+t.unitRows])
	return t.setNames(t.header, unnamed)
}

func (t *Table) leaveOutTitles(rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	for _, row := range rows {
		if t.options.keep.has(row.Line) {
			return note.Refuse("%v cannot be kept, since it lies above the table", t.At(row.Line)).
				Try("; if the table starts there, give", "Header", strconv.Itoa(row.Line))
		}
	}
	above := t.At(rows[0].Line)
	if len(rows) > 1 {
		above = note.Plain(fmt.Sprintf("%ss %d to %d", t.Line, rows[0].Line, rows[len(rows)-1].Line))
	}
	t.tell(note.New(note.LeftOutRows, "left out %v, above the table: %v", above, rows[0].excerpt()))
	return nil
}

// recursBelow tells a first row of data from a header, in a table with no numbers:
// most of its cells come again in their columns.
func recursBelow(first Row, below []Row) bool {
	below = slices.DeleteFunc(slices.Clone(below), func(row Row) bool {
		return len(row.Cells) != len(first.Cells) || slices.Equal(row.Cells, first.Cells) // a header may be repeated
	})
	recurring := 0
	for c, cell := range first.Cells {
		hasCell := func(row Row) bool { return sameText(row.Cells[c], cell) }
		recurring += count(first.Forms[c] != numeral.Missing && slices.ContainsFunc(below, hasCell))
	}
	return 2*recurring > len(first.Cells)
}

// leaveOutUnits counts the further rows of the header, such as its units, or a survey's questions and their codes.
func (t *Table) leaveOutUnits(s shape, body []Row) {
	const most = 3
	for i, row := range body[:max(min(most, len(body)-1), 0)] {
		if t.options.keep.has(row.Line) {
			break
		}
		if s.isUnits(row) {
			t.unitRows = i + 1
		}
		if words, numbers, _ := s.compare(row); words == 0 || numbers > 0 {
			break
		}
	}
	var lines Lines
	for _, row := range body[:t.unitRows] {
		lines.Add(row.Line)
	}
	if lines.Count > 0 {
		which := note.Plain("which has")
		if lines.Count > 1 {
			which = "which have"
		}
		t.tell(note.New(note.LeftOutRows, "left out %v, %v units or words where the numbers belong: %v",
			t.AtLines(lines), which, body[0].excerpt()))
	}
}

// isUnits is true of a row under the header such as "m², count, $".
func (s shape) isUnits(row Row) bool {
	words, numbers, _ := s.compare(row)
	if words <= numbers || numbers > 0 && row.statistic == sum {
		return false
	}
	return words > 1 && numbers == 0 || hasUnit(row)
}

func hasUnit(row Row) bool {
	return slices.ContainsFunc(row.filled(), func(cell string) bool {
		return numeral.IsUnit(cell) || strings.ContainsAny(cell[:1], "([{")
	})
}
