package tabular

import (
	"math"
	"regexp"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// These are numbers that may not mean what they say. Nothing proves it, so
// they are kept as they are, with a note.

var dateName = regexp.MustCompile(`date|datum|fecha|日期|时间`)

// MayBeLabels returns a note if a column of numbers may be no quantity.
func (c *Column) MayBeLabels() []note.Note {
	within := func(low, high float64) bool { return low <= c.low && c.low < c.high && c.high <= high }
	isWhole := c.seen&numeral.Number == numeral.Neutral && c.sum == math.Trunc(c.sum)
	isNamedAsDate := dateName.MatchString(nameKey(c.Name))
	// A spreadsheet counts days from 1900, so 36526 is 1 January 2000.
	isRecentDays := isWhole && c.count > 5 && within(36526, 55000) && c.high-c.low < 2000
	kept := func(doubt, lead, option string) []note.Note {
		n := note.New(note.Questioned, "kept the column %v as numbers, though "+doubt, c.Name)
		return []note.Note{n.About(c.Name).Try(lead, option, c.Name)}
	}
	isDigitsOfDates := isWhole && within(19000101, 21001231)
	switch {
	case c.Kind != Numbers || c.Dates != "":
	case c.isNamedAsIdentifier() && isWhole:
		return kept("its name is that of an identifier", "; if it is only a label, give", "Drop")
	case isRecentDays || isNamedAsDate && within(20000, 60000):
		return kept("it may be dates as a spreadsheet counts them, in days", "; if so, give", "Dates")
	case isDigitsOfDates && (isNamedAsDate || c.count > 5 && c.high-c.low < 60000):
		return kept("it may be dates such as 20240131, which are not evenly spaced", "; if so, give", "Dates")
	}
	return nil
}

// missingCode returns a note if the least value is one that instruments and surveys write for none.
func (c *Column) missingCode() []note.Note {
	if !slices.Contains([]float64{-999, -999.9, -9999, -99999}, c.low) || c.Dates != "" {
		return nil
	}
	return []note.Note{note.New(note.Questioned, "kept %v in %v as a number", c.low, c.Name).About(c.Name).
		Try("; if it marks a missing value, give", "Missing", numeral.Format(c.low))}
}
