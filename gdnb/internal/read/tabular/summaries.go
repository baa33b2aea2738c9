package tabular

import (
	"maps"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A row is left out as a summary only on proof. This file has the proof for a row with no label:
// it is the exact sum of the block above it or below it. labelled.go has the proofs that start from a word.
//
// Some proofs come after their row has been visited. So a pass leaves out the summaries
// that the pass before it found, and is repeated if it finds others.

const (
	checkedColumns = 24 // the first and the last columns of numbers
	keptBlocks     = 16 // that a total of subtotals may span, unless it is the whole table's
	headRows       = 2  // at the start of a block that may be its total: a country, and then its first region
)

// What the summaries are called, in Row.LeftOut.
const aTotal, aSummary = "a total", "a summary"

// summaries are the rows that were proved to sum up others, by line.
type summaries map[int32]statistic

// summaryKind names what a row is, if it is known to sum up others.
func (t *Table) summaryKind(row *Row) string {
	which := t.summaries[int32(row.Line)]
	if which == noStatistic && t.cannotBeData(row) {
		which = row.statistic
	}
	switch which {
	case noStatistic:
		return ""
	case sum:
		return aTotal
	}
	return aSummary
}

// A summaryFinder looks at every row of one pass. A block of rows ends at a summary,
// at a row that may be one, and at a blank line.
type summaryFinder struct {
	survey  *Survey
	columns []int
	values  []float64 // of the latest row, in those columns
	found   summaries

	block     *rowSet   // the open one
	headLines []int     // of its first rows
	closed    []*rowSet // the latest blocks
	all       *rowSet   // every closed block

	firstLine    int32 // of the table's first row
	firstValues  []float64
	afterSummary bool
	afterSum     bool // the open block follows an exact sum
	headHasText  bool

	// These rows add up exactly, but with too few digits to rule out chance.
	shortSums   []mention // of their block
	shortTotals []mention // of the whole table, in its last row

	labelled
}

func newSummaryFinder(survey *Survey) *summaryFinder {
	t, f := survey.table, &summaryFinder{survey: survey, found: summaries{}}
	for c, h := range t.headings {
		if t.isNumeric(c) && !h.asText && h.Dates == "" && !h.mayCountRows {
			f.columns = append(f.columns, c)
		}
	}
	if extra := len(f.columns) - checkedColumns; extra > 0 {
		f.columns = slices.Delete(f.columns, checkedColumns/2, checkedColumns/2+extra)
	}
	f.values = make([]float64, len(f.columns))
	f.block, f.all, f.plain, f.subtotals = f.newSet(), f.newSet(), f.newSet(), f.newSet()
	f.uses, f.groups = map[string]*labelUse{}, map[string]*rowSet{}
	for _, name := range t.groupNames {
		f.groups[name] = f.newSet()
	}
	return f
}

// newSet starts with the rows of the parts.
func (f *summaryFinder) newSet(parts ...*rowSet) *rowSet {
	set := &rowSet{tallies: slices.Repeat([]tally{emptyTally}, len(f.columns))}
	for _, part := range parts {
		set.merge(part)
	}
	return set
}

// see takes each row that is no comment or footnote.
func (f *summaryFinder) see(row *Row, isLast bool) {
	if !row.has(numeral.Number) {
		return
	}
	for i, c := range f.columns {
		f.values[i] = row.Values[c]
	}
	if row.afterBlank {
		f.closeBlock()
	}
	if f.firstValues == nil {
		f.firstLine, f.firstValues = int32(row.Line), slices.Clone(f.values)
	}
	if row.statistic != noStatistic && f.seeLabelled(row, isLast) {
		return
	}
	f.afterSummary, f.lastLabel = false, label{}
	if f.seeSum(row, isLast) {
		return
	}
	f.addToGroups(row)
	f.block.add(f.values)
	if f.block.rows <= headRows {
		f.headLines, f.headHasText = append(f.headLines, row.Line), row.has(numeral.Text)
	}
	if f.block.rows <= keptRows {
		f.checkHeads()
	}
}

func (f *summaryFinder) closeBlock() {
	if f.block.rows == 0 {
		return
	}
	for _, r := range f.justAbove {
		r.try(f.block)
	}
	f.justAbove, f.lastBlock = nil, f.block
	f.plain.merge(f.block)
	f.push(f.block)
	f.block, f.headLines, f.afterSum = f.newSet(), nil, false
}

func (f *summaryFinder) push(block *rowSet) {
	f.all.merge(block)
	f.closed = append(f.closed, block)
	if len(f.closed) > keptBlocks {
		f.closed = slices.Delete(f.closed, 0, 1)
	}
}

// pushRow makes a block of a row that may be a summary. It still counts as data in any total further down.
func (f *summaryFinder) pushRow() {
	alone := f.newSet()
	alone.add(f.values)
	f.push(alone)
}

// anySpan reports whether a test holds for the rows above: for the open block with
// the last closed one, with the last two, and so on, or with all.
func (f *summaryFinder) anySpan(holds func(*rowSet) bool) bool {
	span := f.newSet(f.block)
	for _, block := range slices.Backward(f.closed) {
		span.merge(block)
		if holds(span) {
			return true
		}
	}
	return span.rows < f.block.rows+f.all.rows && holds(f.newSet(f.all, f.block))
}

// seeSum returns true if the row is an exact sum of the rows above it, and so ends their block.
func (f *summaryFinder) seeSum(row *Row, isLast bool) bool {
	sums := f.block.exactSums(f.values)
	isProof := func(span *rowSet) bool { return span.isExactSum(f.values) }
	maySpanBlocks := f.block.rows == 0 || isLast
	isBlockTotal := sums != nil && isProof(f.block)
	if isBlockTotal || f.repeatsLoneRow(row) || maySpanBlocks && f.anySpan(isProof) {
		f.found[int32(row.Line)] = sum
		f.closeBlock()
		f.afterSummary, f.afterSum = true, true
		return true
	}
	endsTable := isLast && f.all.rows+f.block.rows >= 3
	isTableTotal := endsTable && f.isShortSum(f.newSet(f.all, f.block).exactSums(f.values))
	if !isTableTotal && !f.isShortSum(sums) {
		return false
	}
	if isTableTotal {
		f.shortTotals = append(f.shortTotals, row.mention())
	} else if len(f.shortSums) < mostLabels {
		f.shortSums = append(f.shortSums, row.mention())
	}
	f.closeBlock()
	f.pushRow()
	return true
}

// isShortSum passes over ratings, which often add up.
func (f *summaryFinder) isShortSum(columns []int) bool {
	return slices.ContainsFunc(columns, func(column int) bool { return math.Abs(f.values[column]) > 10 })
}

// repeatsLoneRow is true of the subtotal of a block of one row, in a table that has other subtotals.
func (f *summaryFinder) repeatsLoneRow(row *Row) bool {
	lacksName := f.headHasText && !row.has(numeral.Text)
	return f.afterSum && f.block.rows == 1 && lacksName && slices.Equal(f.block.row(0), f.values)
}

// checkHeads ends the open block if one of its first rows is the sum of the rows after it, as in a pivot table.
func (f *summaryFinder) checkHeads() {
	rest := f.block
	for i, line := range f.headLines {
		rest = rest.without(f.block.row(i))
		if !rest.isExactSum(f.block.row(i)) {
			continue
		}
		f.found[int32(line)] = sum
		data := f.newSet()
		for j := range f.block.rows {
			if j != i {
				data.add(f.block.row(j))
			}
		}
		f.block = data
		f.closeBlock()
		f.afterSum = true
		return
	}
}

// conclude ends the pass, and reports whether the table already knew all that was found.
func (f *summaryFinder) conclude() (isSettled bool) {
	t := f.survey.table
	f.closeBlock()
	// A country may stand above all of its provinces.
	if f.firstValues != nil && f.all.without(f.firstValues).isExactSum(f.firstValues) {
		f.found[f.firstLine] = sum
	}
	if len(f.found) == 0 { // short sums are doubtful only in a table that has longer ones
		f.shortSums = nil
	}
	hasNewGroups := f.concludeLabelled()
	for _, row := range slices.Concat(f.shortSums, f.shortTotals) {
		f.survey.noteRow(row.line, row.excerpt, note.Questioned, "which may sum up other rows")
	}

	isSettled = !hasNewGroups && maps.Equal(f.found, t.summaries)
	t.summaries = f.found
	return isSettled
}
