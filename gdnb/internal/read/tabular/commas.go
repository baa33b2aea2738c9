package tabular

import (
	"regexp"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// In a file that commas part, 1,500 and 2,6 without quotes are two cells each,
// and every later cell of their row lands under the wrong name.

// splitNumber returns two neighbouring cells that may be one number, the likeliest
// first. isSure says that the second, such as 050, is hardly a number by itself.
func (t *Table) splitNumber(row *Row) (number string, isSure bool) {
	if t.text == nil || t.text.dialect.separator != ',' {
		return "", false
	}
	best := 0
	for c := 1; c < len(row.Cells); c++ {
		before, after := numberStart.FindStringSubmatch(row.Cells[c-1]), numberEnd.FindStringSubmatch(row.Cells[c])
		if before == nil || after == nil {
			continue
		}
		isThousands := len(before[1]) <= 3 && len(after[1]) == 3
		if rank := 1 + count(isThousands) + count(isThousands && after[1][0] == '0'); rank > best {
			best, number = rank, row.Cells[c-1]+","+row.Cells[c]
		}
	}
	return number, best == 3
}

var (
	numberStart = regexp.MustCompile(`^\D{0,5}(\d+)$`)
	numberEnd   = regexp.MustCompile(`^(\d+)(?:\.\d+)?\D{0,5}$`)
)

const unquotedCommas = "the likely cause is commas inside numbers that are not quoted, " +
	"for thousands or decimals, as in %v"

// checkOverflow refuses numbers that run on past the header's last name, unless the
// user has said that commas are separators.
func (f *rowFilter) checkOverflow(row *Row) error {
	t := f.table
	if t.named == len(t.Names) || row.Forms[t.named] == numeral.Missing || f.survey.overflow != nil {
		return nil
	}
	number, isSure := t.splitNumber(row)
	// Text in the nameless column is a remark, unless it has been pushed out of the last one.
	last := &f.survey.Columns[t.named-1]
	isPushed := row.Forms[t.named-1]&numeral.Number != 0 && last.texts > last.count
	if number == "" || row.Forms[t.named]&numeral.Number == 0 && !isSure && !isPushed {
		return nil
	}
	const sentence = "%v runs on past the header's last name, %v: " + unquotedCommas
	if t.options.Separator != "" {
		f.survey.overflow = []note.Note{note.New(note.Questioned, sentence, t.At(row.Line), last.Name, number)}
		return nil
	}
	return note.Refuse(sentence+". Quote such numbers, or name the last column", t.At(row.Line), last.Name, number).
		Try("; to insist that every comma parts two cells, give", "Separator", ",")
}

// hasRowNames reports whether rows that are one field wider than the header start with
// a name, as R writes them. Unquoted commas give the same shape, so where they could be
// the cause the names must count the rows, and there is a note.
func (t *Table) hasRowNames(rows []Row) bool {
	isStated := t.options.Separator != ""
	names, counts, allSplit := map[string]bool{}, true, len(rows) > 0
	for i, row := range rows {
		number, isSure := t.splitNumber(&row)
		if isSure && !isStated || len(row.Cells) != len(rows[0].Cells) && row.has(numeral.Number) {
			return false
		}
		allSplit = allSplit && number != ""
		counts = counts && row.Values[0] == rows[0].Values[0]+float64(i) && rows[0].Values[0] <= 1
		if row.Forms[0] == numeral.Text {
			names[row.Cells[0]] = true
		}
	}
	if counts && allSplit && !isStated {
		number, _ := t.splitNumber(&rows[0])
		const sentence = "took the first field for row names, as R writes them, " +
			"since %v has one more than the header; if it is no name, " + unquotedCommas
		t.tell(note.New(note.Questioned, sentence, t.At(rows[0].Line), number).
			Try("; if every comma parts two cells, give", "Separator", ","))
	}
	eachHasItsName := len(names) == len(rows) && len(rows) > 1
	return counts || eachHasItsName && (!allSplit || isStated) && t.isNumeric(1)
}
