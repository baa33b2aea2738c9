package tabular

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// footerRows is how far from the end a row may be and still count as a footer.
const footerRows = 32

// A rowFilter parts data from the totals, comments and footnotes among it. It
// holds the latest rows back, since it cannot yet know that they are the last.
type rowFilter struct {
	table  *Table
	survey *Survey
	finder *summaryFinder
	visit  Visit
	held   []*Row

	lastLine             int
	afterBlank, wasApart bool
	blanks, nextLine     int // since the last row that was not blank
}

func (f *rowFilter) add(rows []Row) error {
	earlier := len(f.held)
	for i := range rows {
		if f.table.IsFrame || !f.skipsBlank(&rows[i]) {
			f.held = append(f.held, &rows[i])
		}
	}
	ready := max(len(f.held)-footerRows, 0)
	for _, row := range f.held[:ready] {
		if err := f.pass(row, false, false); err != nil {
			return err
		}
	}
	for i := max(ready, earlier); i < len(f.held); i++ {
		f.held[i] = f.held[i].clone() // its block will be used again
	}
	f.held = slices.Delete(f.held, 0, ready)
	return nil
}

// skipsBlank is true of a blank row. It tells any other of the blank rows above it, and pads it to the table's width.
func (f *rowFilter) skipsBlank(row *Row) bool {
	t, width := f.table, len(f.table.Names)
	f.lastLine = row.Line
	// A lone column writes a missing value as "", to tell it from a blank line.
	isLoneGap := width == 1 && row.Cells[0] == "" && t.text != nil
	if row.isBlank() && !isLoneGap {
		f.blanks += count(len(row.Cells) >= width && len(row.filled()) == 0)
		f.afterBlank = true
		return true
	}
	if width == 1 { // then an empty line is an empty cell, though encoding/csv skips it
		f.blanks, f.nextLine = row.Line-f.nextLine, t.lineAfter(row)
	}
	row.EmptyAbove, f.blanks = f.blanks, 0
	// A blank line after every row sets none apart.
	isApart := row.afterBlank || f.afterBlank
	row.afterBlank = isApart && !f.wasApart
	f.wasApart, f.afterBlank = isApart, false
	row.width = len(row.Cells)
	if row.width < width {
		row.resize(width)
	}
	return false
}

func (f *rowFilter) finish() error {
	for i, row := range f.held {
		// What is a footnote depends on the rows that have been surveyed, so it is asked again for each.
		end := len(f.held)
		for end > i && f.isFootnote(f.held[end-1]) {
			end--
		}
		if err := f.pass(row, end == i+1, end == i); err != nil {
			return err
		}
	}
	t := f.table
	for _, part := range slices.Concat(t.options.skip, t.options.keep) {
		if last := max(f.lastLine, t.bodyLine-1); part.first > last {
			return fmt.Errorf("there is no %s to skip or keep: the last is %d", t.At(part.first), last)
		}
	}
	return nil
}

// pass judges one row. isLast says that only footnotes follow it.
func (f *rowFilter) pass(row *Row, isLast, isFootnote bool) error {
	t := f.table
	if !t.IsFrame {
		f.judge(row, isLast, isFootnote)
		if row.LeftOut == "" && (row.width != len(t.Names) || t.named < len(t.Names)) {
			if err := cmp.Or(f.checkWidth(row), f.checkOverflow(row)); err != nil {
				return err
			}
		}
		if row.width > len(t.Names) {
			row.resize(len(t.Names))
		}
	}
	f.survey.add(row)
	if f.visit == nil {
		return nil
	}
	return f.visit(row)
}

// judge sets row.LeftOut. The options have the last word.
func (f *rowFilter) judge(row *Row, isLast, isFootnote bool) {
	t, what := f.table, ""
	isWords := row.has(numeral.Text) && !row.has(numeral.Number)
	switch {
	case row.isComment() && (isWords || row.width != len(t.Names)):
		what = "a comment"
	case isWords && slices.EqualFunc(row.Cells[:row.width], t.header, sameText) && f.survey.hasNumbers():
		what = "the header again"
	case isFootnote:
		what = "a note below the table"
	default:
		f.finder.see(row, isLast)
		what = t.summaryKind(row)
	}
	switch {
	case t.options.skip.has(row.Line):
		row.LeftOut = "skipped"
	case what != "" && !t.options.keep.has(row.Line):
		row.LeftOut = what
		f.survey.noteRow(row.Line, row.excerpt, note.LeftOutRows, what)
	}
}

func sameText(a, b string) bool { return Clean(a) == Clean(b) }

// isFootnote is true of prose that does not reach across a table of numbers.
func (f *rowFilter) isFootnote(row *Row) bool {
	width, filled := len(f.table.Names), row.filled()
	if !row.has(numeral.Text) || width == 1 || f.table.IsFrame || !f.survey.hasNumbers() {
		return false
	}
	isShort, numbers := len(filled) < width, row.numbers()
	switch {
	case footnoteStart.MatchString(filled[0]) && (row.width != width || isShort && numbers <= 1):
		return true
	case numbers > 0:
		return false
	case row.width != width:
		return row.width == 1 || isAll(row.Forms[:row.width], numeral.Text)
	}
	// One word in a column of text may be a row whose numbers are missing, and 15OO is a typo.
	amongNumbers := f.survey.Columns[slices.Index(row.Forms, numeral.Text)].isMostlyNumbers()
	isLoneRemark := len(filled) == 1 && (f.finder.afterSummary || strings.Contains(filled[0], " "))
	startsWithDigit := strings.ContainsAny(filled[0][:1], "0123456789")
	return isShort && !startsWithDigit && (amongNumbers || isLoneRemark)
}

// footnoteStart matches "Source: …", "注：…", "* estimated" and "1) revised".
var footnoteStart = regexp.MustCompile(`^(\pL[\pL ]*(: |:$|：)|[*†©]|[(\[]?\w[)\]] \pL)`)

// checkWidth lets a row differ from the header only by empty, unnamed cells.
func (f *rowFilter) checkWidth(row *Row) error {
	t := f.table
	isFilled := func(cell string) bool { return numeral.Trim(cell) != "" }
	hasExtra := slices.ContainsFunc(row.Cells[len(t.Names):], isFilled)
	if !hasExtra && row.width >= t.named {
		return nil
	}
	model, hint := note.Plain("the header"), ""
	if t.header == nil {
		model = t.At(t.bodyLine)
	}
	if hasExtra {
		hint = "; a cell with the separator in it needs quotes"
	}
	if number, _ := t.splitNumber(row); hasExtra && number != "" {
		hint += ", and " + fmt.Sprintf(unquotedCommas, words.Quote(number))
	}
	fields := note.Plain(words.Count(row.width, "field"))
	ragged := note.Refuse("%v has %v, but %v has %v%v", t.At(row.Line), fields, model, len(t.Names), note.Plain(hint))
	if f.survey.Rows == 0 {
		return ragged.Try("; if they are parted wrongly, name the separator, as in", "Separator", ";")
	}
	return ragged.Try("; to leave the line out, give", "Skip", strconv.Itoa(row.Line))
}
