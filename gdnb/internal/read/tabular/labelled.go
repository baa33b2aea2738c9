package tabular

import (
	"maps"
	"slices"
	"sync"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A row with a summary word is a summary if its numbers bear the word out. They may be those of
// the rows above it, of the block below it, of the whole table, or of the rows that share its name.

// mostLabels bounds the labels that are counted, and the rows that wait for a proof.
const mostLabels = 1000

// labelled is the part of a summaryFinder that follows the rows with a summary word.
type labelled struct {
	uses      map[string]*labelUse
	waiting   []*labelledRow
	justAbove []*labelledRow     // the waiting rows directly above the open block
	lastBlock *rowSet            // the latest that has no labelled row
	plain     *rowSet            // every closed block that has none
	subtotals *rowSet            // the labelled rows that were proved at once
	groups    map[string]*rowSet // the rows that have a name in one of their cells
	lastLabel label              // of the row above
}

// A labelUse counts the rows that have one label.
type labelUse struct {
	rows   int
	proved summaries
}

// isCategory is true of a label such as the grade Average: half of its rows are no summaries, so none is.
func (u *labelUse) isCategory() bool { return 2*len(u.proved) <= u.rows }

// isCommonCategory is true once there is no point in checking further rows.
func (u *labelUse) isCommonCategory() bool { return u.rows > mostSpellings && u.isCategory() }

// A labelledRow waits for a proof from the rows below it.
type labelledRow struct {
	label
	mention
	use    *labelUse
	values []float64
	names  []string // that the rows which it sums up may share
	isLast bool
}

func (r *labelledRow) isProved() bool { return r.use.proved[int32(r.line)] != noStatistic }

func (r *labelledRow) prove() { r.use.proved[int32(r.line)] = r.statistic }

func (r *labelledRow) try(set *rowSet) {
	if !r.isProved() && r.isBorneOut(set) {
		r.prove()
	}
}

func (r *labelledRow) agreesWith(set *rowSet) bool {
	return set != nil && set.agreement(r.values, r.statistic) != nil
}

func (r *labelledRow) isBorneOut(set *rowSet) bool {
	return set != nil && areEnough(set.agreement(r.values, r.statistic), r.digitsNeeded())
}

// useOf returns one shared count for all labels past the limit.
func (f *summaryFinder) useOf(cell string) *labelUse {
	key := labelText(cell)
	if f.uses[key] == nil && len(f.uses) >= mostLabels {
		key = ""
	}
	if f.uses[key] == nil {
		f.uses[key] = &labelUse{proved: summaries{}}
	}
	return f.uses[key]
}

// seeLabelled returns false for a row whose label has turned out to be an ordinary value.
func (f *summaryFinder) seeLabelled(row *Row, isLast bool) bool {
	cell := row.Cells[row.labelColumn]
	use := f.useOf(cell)
	if use.isCommonCategory() {
		return false
	}
	use.rows++
	f.closeBlock()
	r := &labelledRow{label: labelOf(cell), use: use, values: slices.Clone(f.values), isLast: isLast}
	r.line = row.Line

	if f.survey.table.cannotBeData(row) || f.continuesFooter(r) || f.anySpan(r.isBorneOut) {
		r.prove()
	}
	r.try(f.lastBlock)
	if !r.isProved() && r.statistic == sum { // a SUM over a whole column counts the subtotals too
		r.try(f.newSet(f.all, f.subtotals))
	}
	f.afterSummary, f.lastLabel = r.isProved(), r.label
	if r.isProved() {
		f.subtotals.add(r.values)
		f.proveFooterAbove(r)
		return true
	}

	f.pushRow()
	if len(f.justAbove) < mostLabels {
		f.justAbove = append(f.justAbove, r)
	}
	if len(f.waiting) == mostLabels {
		f.waiting = slices.DeleteFunc(f.waiting, (*labelledRow).isProved)
	}
	if len(f.waiting) < mostLabels {
		r.text, r.names = row.excerpt(), []string{r.name}
		if r.name == "" {
			r.names = row.names()
		}
		f.waiting = append(f.waiting, r)
	}
	return true
}

// continuesFooter is true of "Std dev" directly under a proved "Mean". The first row of the
// next block may be someone called Max, so such a word also needs numbers that agree, however short.
func (f *summaryFinder) continuesFooter(r *labelledRow) bool {
	if !f.afterSummary || !r.sharesFooter(f.lastLabel) {
		return false
	}
	return r.statistic != sum && !r.isEveryday() || r.agreesWith(f.lastBlock) || f.anySpan(r.agreesWith)
}

// proveFooterAbove does the same for the rows between a proved summary and its block.
func (f *summaryFinder) proveFooterAbove(r *labelledRow) {
	for _, above := range f.justAbove {
		if above.sharesFooter(r.label) && above.agreesWith(f.lastBlock) {
			above.prove()
		}
	}
}

// cannotBeData is true of a row that starts with a summary word where a number belongs,
// and of a total that lacks cells or has no numbers.
func (t *Table) cannotBeData(row *Row) bool {
	if row.statistic == noStatistic {
		return false
	}
	column := int(row.labelColumn)
	if isAll(row.Forms[:column], numeral.Missing) && t.isNumeric(column) {
		return true
	}
	lacksNumbers := !row.has(numeral.Number) && slices.Contains(t.numeric, true)
	return (row.width < t.named || lacksNumbers) && labelOf(row.Cells[column]).isPlainlyTotal()
}

func (f *summaryFinder) addToGroups(row *Row) {
	if len(f.groups) == 0 {
		return
	}
	for _, name := range row.names() {
		if group := f.groups[name]; group != nil {
			group.add(f.values)
		}
	}
}

// concludeLabelled adds the proved rows to f.found, and questions those that are kept although they are
// called totals. It reports whether a label names a group of rows, which the next pass has to add up.
func (f *summaryFinder) concludeLabelled() (hasNewGroups bool) {
	t := f.survey.table
	categories := sync.OnceValue(f.survey.categoryNames)
	for _, r := range f.waiting {
		r.try(f.plain)
		for _, name := range r.names {
			r.try(f.groups[name])
		}
		if r.isProved() || r.use.isCommonCategory() {
			continue
		}
		for _, name := range r.names {
			if categories()[name] && labelOf(name).statistic == noStatistic && !slices.Contains(t.groupNames, name) {
				t.groupNames, hasNewGroups = append(t.groupNames, name), true
			}
		}
	}
	for _, use := range f.uses {
		if !use.isCategory() {
			maps.Copy(f.found, use.proved)
		}
	}
	for _, r := range f.waiting {
		isMean := r.statistic == mean && r.name == "" && !r.isEveryday()
		isFooter := isMean && r.isLast && r.use.rows == 1
		if f.found[int32(r.line)] == noStatistic && (r.isPlainlyTotal() || isFooter) {
			f.survey.noteRow(r.line, r.excerpt, note.Questioned, "which is named like a total but does not add up")
		}
	}
	return hasNewGroups
}

// names lists a row's cells of text, as a label would spell them.
func (r *Row) names() (names []string) {
	for c, form := range r.Forms {
		if form != numeral.Text {
			continue
		}
		if name := labelText(r.Cells[c]); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// categoryNames holds the values of the text columns that have few enough to be counted.
func (s *Survey) categoryNames() map[string]bool {
	names := map[string]bool{}
	for c := range s.Columns {
		for spelling := range s.Columns[c].spellings {
			names[labelText(spelling)] = true
		}
	}
	return names
}
