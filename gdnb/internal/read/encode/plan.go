// Package encode turns a table's columns into a target and features: to fit
// a model, in memory or streamed, and to apply one by column name.
package encode

import (
	"errors"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A Request says what to read from a table.
type Request struct {
	Target   string
	Features []string // nil for the default columns
	Drop     []string // columns that are not to be among the default ones

	// TwoClasses numbers the target as classes even if it is numbers. A target of text always is.
	TwoClasses bool
	// Positive, if not empty, is the class that is 1. All other classes are then 0.
	Positive string

	// Stream keeps sums in place of the rows, which is enough for batch descent on a line.
	Stream bool
	// HoldClasses overrules Stream if the target turns out to be classes.
	HoldClasses bool
	// Admit, if set, may refuse about that many rows before memory is reserved for them.
	Admit func(schema dataset.Schema, rows int) error
}

// findColumns looks up the names of the request.
func (r *reading) findColumns() (err error) {
	t := r.table
	if r.target, err = t.Find(r.Target); err != nil {
		return err
	}
	if r.features, err = r.findOthers(r.Features, "a feature too"); err != nil {
		return err
	}
	if r.features != nil {
		t.Used = append(slices.Clone(r.features), r.target)
	}
	t.Ignored, err = r.findOthers(r.Drop, "dropped")
	return err
}

// findOthers returns the columns of a list, none of which may be the target.
func (r *reading) findOthers(names []string, role string) ([]int, error) {
	t := r.table
	columns, err := t.FindAll(names)
	for i, c := range columns {
		if c == r.target {
			return nil, t.Errorf("%s is the target, so it cannot be %s", words.Quote(t.Names[c]), role)
		}
		if slices.Contains(columns[:i], c) {
			return nil, t.Errorf("the column %s is named twice", words.Quote(t.Names[c]))
		}
	}
	return columns, err
}

// A plan says how a row is encoded: its features, and then its target, whose Levels are the classes.
type plan []input

func (p plan) features() plan { return p[:len(p)-1] }

func (p plan) target() *input { return &p[len(p)-1] }

func (p plan) schema() dataset.Schema {
	schema := dataset.Schema{Target: p.target().Name, Classes: p.target().Levels}
	for _, in := range p.features() {
		schema.Inputs = append(schema.Inputs, in.Input)
	}
	return schema
}

func (p plan) numberColumns() (columns []int) {
	for _, in := range p {
		if !in.isText {
			columns = append(columns, in.column)
		}
	}
	return columns
}

func sameColumn(a, b input) bool {
	return a.column == b.column && a.isText == b.isText && a.missingIsLevel == b.missingIsLevel
}

// choosePlan takes the columns that a survey calls for. Their levels come later.
func (r *reading) choosePlan(survey *tabular.Survey) {
	columns := r.features
	if columns == nil {
		columns, r.columnNotes = r.defaultColumns(survey)
	}
	r.plan = nil
	for _, c := range append(slices.Clip(columns), r.target) {
		r.plan = append(r.plan, r.describe(survey, c))
	}
	target := r.plan.target()
	target.isText, target.isClasses = target.isText || r.TwoClasses, true
	target.missingIsLevel = target.isText && survey.Columns[r.target].MissingIsCategory
}

// describe returns a column as an input, with what a model remembers of its spelling.
func (r *reading) describe(survey *tabular.Survey, c int) input {
	column := &survey.Columns[c]
	in := input{Input: dataset.Input{Name: column.Name}, column: c, isText: column.Kind == tabular.Text}
	switch {
	case in.isText:
		in.missingIsLevel = missingIsCategory(column, survey.Rows)
	case column.Dates != "":
		in.Dates = string(column.Dates)
	case !r.table.IsFrame || column.Unit != "":
		in.Unit, in.Decimal = new(column.Unit), survey.DecimalMark(c)
	}
	return in
}

// checkPlan reports why a plan made from a whole survey cannot be fitted.
func (r *reading) checkPlan(survey *tabular.Survey) error {
	t := r.table
	if err := survey.Check(r.plan.numberColumns()); err != nil {
		return err
	}
	for _, c := range r.plan.numberColumns() {
		if survey.Columns[c].Kind != tabular.Numbers {
			return t.Errorf("the column %s has no values", words.Quote(t.Names[c]))
		}
	}
	if len(r.plan.features()) > 0 {
		return nil
	}
	reason := errors.New("there is no other column")
	if len(r.columnNotes) > 0 {
		reason = note.Gather(r.columnNotes)[0]
	}
	return t.Errorf("there is no feature to predict %s from: %w", words.Quote(t.Names[r.target]), reason)
}
