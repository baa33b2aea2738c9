package encode

import (
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// This file chooses the features when the user names none.

const (
	mostDefaultCategories = 20
	rowsForEachCategory   = 4 // on average
)

const nameIt = "; name it as a feature to use it"

// missingIsCategory is true if the options say so, or if more than one cell in twenty is missing.
func missingIsCategory(column *tabular.Column, rows int) bool {
	return column.MissingIsCategory || 20*column.Missing > rows
}

// hasFewValues reports whether a text column is a default feature. It is if the user has asked for its categories.
func hasFewValues(column *tabular.Column, rows int) bool {
	values, filled := column.Values(), rows-column.Missing
	varies := values > 1 || missingIsCategory(column, rows)
	return column.MissingIsCategory || varies && values <= mostDefaultCategories && filled >= rowsForEachCategory*values
}

// defaultColumns also says why each of the other columns is left out.
func (r *reading) defaultColumns(survey *tabular.Survey) (columns []int, notes []note.Note) {
	for c := range survey.Columns {
		switch column := &survey.Columns[c]; {
		case c == r.target || column.Kind == tabular.Blank || slices.Contains(r.table.Ignored, c):
		case column.Kind == tabular.Empty:
			notes = append(notes, column.LeftOut("has no values"))
		case column.IsAside:
			notes = append(notes, column.LeftOut(tabular.LiesAside))
		case slices.Contains(r.tooEmpty, c):
			const why = "is missing in %v of %v rows, so that the fit keeps at least half of them" + nameIt
			n := column.LeftOut(why, column.Missing, survey.Rows)
			n.Kind = note.ManyRowsLost
			notes = append(notes, n)
		case column.Kind == tabular.Text && !hasFewValues(column, survey.Rows):
			notes = append(notes, textNote(column))
		case column.IsRowNumber():
			notes = append(notes, column.LeftOut("numbers the rows"+nameIt))
		default:
			columns, notes = append(columns, c), append(notes, column.MayBeLabels()...)
		}
	}
	return columns, notes
}

func textNote(column *tabular.Column) note.Note {
	if n, mayBeNumbers := column.Advise(column.LeftOut("is %v", column.Describe())); mayBeNumbers {
		return n
	}
	if column.Values() == 1 {
		return column.LeftOut("is %v, with only that value", column.Describe())
	}
	return column.LeftOut("is %v, with too many different values"+nameIt, column.Describe())
}

// losesTooManyRows reports whether the default columns cost more than half of the rows that have a target.
func (r *reading) losesTooManyRows(e *encoder, survey *tabular.Survey) bool {
	withTarget, complete := survey.Rows-e.target().missing, survey.Rows-e.incomplete
	return r.features == nil && len(e.features()) > 1 && 2*complete < withTarget
}

// leaveOutEmptiest takes a pass to find how few of the emptiest columns must go. One column always stays.
func (r *reading) leaveOutEmptiest(e *encoder) error {
	order := e.features().emptiest()
	// completeWithout[n] counts the rows that become complete when the nth emptiest column has gone too.
	completeWithout, withTarget := make([]int, len(order)+1), 0
	_, err := r.table.Scan(func(row *tabular.Row) error {
		if row.LeftOut != "" || e.target().isMissing(row) {
			return nil
		}
		n := len(order)
		for n > 0 && !order[n-1].isMissing(row) {
			n--
		}
		completeWithout[n]++
		withTarget++
		return nil
	})
	complete := completeWithout[0]
	for n := 0; 2*complete < withTarget && n < min(len(order), len(e.features())-1); n++ {
		r.tooEmpty = append(r.tooEmpty, order[n].column)
		complete += completeWithout[n+1]
	}
	return err
}
