package encode

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A Result is a table made ready for descent.
type Result struct {
	Data     gdnb.Data
	RowsRead int // below the header, those left out included
	RowsUsed int
	// TwoValued says that a target of numbers has just two values.
	TwoValued bool
	// TargetUnit is what stands beside the target's numbers, such as "%".
	TargetUnit string
	// Notes tell of what was left out or assumed.
	Notes []note.Note
}

// A reading encodes by a plan while it surveys, starting with the plan that a
// glance suggests. Only if the whole table calls for another, as when a
// category first shows late, does it take a further pass.
type reading struct {
	Request
	table    *tabular.Table
	target   int
	features []int // nil for the default columns
	tooEmpty []int // the default columns that would cost too many rows

	plan        plan
	columnNotes []note.Note
	rows        int       // an estimate
	targets     []float64 // the different values that the last pass met, up to three
	result      Result
}

var errNewPlan = errors.New("the table calls for another plan")

// Read picks a target and features.
func Read(t *tabular.Table, request Request) (Result, error) {
	r := reading{Request: request, table: t}
	if err := r.findColumns(); err != nil {
		return Result{}, err
	}
	survey, err := t.Glance(nil)
	if err == nil && !survey.Settled {
		survey, err = t.Glance(nil)
	}
	if err != nil {
		return Result{}, err
	}
	r.choosePlan(survey)
	r.rows = survey.ExpectedRows()
	err = r.startAgain()
	for passes := 0; errors.Is(err, errNewPlan); passes++ {
		if passes == tabular.MaxPasses {
			return Result{}, t.Errorf("%w", tabular.ErrChanged)
		}
		err = r.keep()
	}
	return r.result, err
}

// keep makes the result's data of what a pass gives.
func (r *reading) keep() error {
	schema, gather := r.plan.schema(), r.hold
	if n := len(schema.Features()); n > tabular.MaxColumns {
		const sentence = "the categories make %d features, and the limit is %d: name fewer text columns"
		return r.table.Errorf(sentence, n, tabular.MaxColumns)
	}
	if r.Admit != nil {
		if err := r.Admit(schema, r.rows); err != nil {
			return err
		}
	}
	if holdsClasses := r.HoldClasses && r.plan.target().isText; r.Stream && !holdsClasses {
		gather = dataset.Stream
	}
	set, err := gather(schema, r.pass)
	if err != nil {
		return err
	}
	set.Schema = r.plan.schema() // a unit may first show late
	set.Notes = note.Sentences(slices.Concat(r.result.Notes, r.plan.oneHotNotes()), note.Notebook)
	set.LineWord = r.table.Line
	r.result.Data = gdnb.Data(set.Handle())
	return nil
}

func (r *reading) hold(schema dataset.Schema, scan dataset.Scan) (*dataset.Set, error) {
	const mostAhead = 1 << 27 // values to reserve on an estimate
	width := len(schema.Features()) + 1
	expected := min(r.rows+r.rows/16, mostAhead/width)
	values, lines := rows.NewValues(expected * width)[:0], make([]int32, 0, expected)
	err := scan(func(block []float64, ofBlock []int32) {
		values, lines = append(values, block...), append(lines, ofBlock...)
	})
	set := dataset.New(schema, values)
	set.Lines = lines
	return set, err
}

// startAgain gives a new plan the categories of the table's first rows, and asks for a pass with it.
func (r *reading) startAgain() error {
	if !slices.ContainsFunc(r.plan, func(in input) bool { return in.isText }) {
		return errNewPlan
	}
	e, _, err := r.encode(r.table.Glance, func([]float64, []int32) {})
	r.takeLevels(e)
	return cmp.Or(err, errNewPlan)
}

// takeLevels adopts the categories that an encoder met, and reports whether they are news.
func (r *reading) takeLevels(e *encoder) (changed bool) {
	for i, in := range e.plan {
		if in.isText && in.isClasses {
			r.plan[i].Levels = r.classes(in.met)
		} else if in.isText {
			r.plan[i].Levels = in.met.foundLevels()
		}
		changed = changed || !slices.Equal(r.plan[i].Levels, in.Levels)
	}
	return changed
}

// A useBlock takes whole rows, each its features and then its target, and the line of each row
// in the file. Both slices are used again afterwards.
type useBlock = func(values []float64, lines []int32)

// A scanner is a table's Scan or its Glance.
type scanner func(tabular.Visit) (*tabular.Survey, error)

// encode passes the complete rows to block.
func (r *reading) encode(scan scanner, block useBlock) (*encoder, *tabular.Survey, error) {
	const blockSize = 1 << 15
	e := newEncoder(r.plan, r.table.Decimal)
	var values []float64
	var lines []int32
	r.targets = nil
	survey, err := scan(func(row *tabular.Row) error {
		if !e.accepts(row) {
			return nil
		}
		var unseen *input
		values, unseen = e.appendRow(values, row)
		lines = append(lines, int32(row.Line))
		if y := values[len(values)-1]; len(r.targets) < 3 && !slices.Contains(r.targets, y) {
			r.targets = append(r.targets, y)
		}
		if len(values) >= blockSize {
			block(values, lines)
			values, lines = values[:0], lines[:0]
		}
		if unseen != nil && r.features != nil { // a default column with too many is left out by the next plan
			return e.checkCategories()
		}
		return nil
	})
	if err == nil && len(values) > 0 {
		block(values, lines)
	}
	return e, survey, err
}

func (e *encoder) checkCategories() error {
	for _, in := range e.features() {
		if !in.isText || in.met.tooMany == "" {
			continue
		}
		const sentence = "the column %v has more than %v categories, which is the limit: " +
			"leave it out, or group its values"
		n := note.Refuse(sentence, in.Name, maxCategories)
		if numeral.IsDate(in.met.tooMany) {
			return n.Try("; to read the dates as numbers of days, give", "Dates", in.Name)
		}
		return n
	}
	return nil
}

// pass hands block every complete row. It returns errNewPlan if what it passed must be discarded.
func (r *reading) pass(block useBlock) error {
	t := r.table
	e, survey, err := r.encode(t.Scan, block)
	if err != nil {
		return err
	}
	if r.result.RowsRead > 0 && r.result.RowsRead != survey.RowsRead {
		return t.Errorf("%w", tabular.ErrChanged)
	}
	r.choosePlan(survey)
	r.rows = survey.Rows
	if !survey.Settled {
		return r.startAgain()
	}
	if err := r.checkPlan(survey); err != nil {
		return err
	}
	if !slices.EqualFunc(r.plan, e.plan, sameColumn) {
		return r.startAgain()
	}
	if r.losesTooManyRows(e, survey) {
		if err := r.leaveOutEmptiest(e); err != nil {
			return err
		}
		r.choosePlan(survey)
		return r.startAgain()
	}
	if e.incomplete == survey.Rows {
		n := note.Refuse("every row has a missing value (%v): name the features without the emptiest columns", e.gaps())
		return t.Errorf("%w", r.keepRows(n, e))
	}
	if err := cmp.Or(r.checkClasses(e.target(), survey), e.checkCategories()); err != nil {
		return t.Errorf("%w", err)
	}
	if r.takeLevels(e) {
		return errNewPlan
	}
	if len(r.plan.schema().Features()) == 0 {
		return t.Errorf("there is no feature to predict from: %s is the same in every row", words.Quote(r.plan[0].Name))
	}
	r.result = Result{RowsRead: survey.RowsRead, RowsUsed: survey.Rows - e.incomplete, Notes: r.notes(e, survey)}
	r.result.TargetUnit = survey.Columns[r.target].Unit
	r.result.TwoValued = !e.target().isText && len(r.targets) == 2
	return nil
}
