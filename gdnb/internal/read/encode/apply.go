package encode

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A Row is one row of a table and a model's answer. It is valid while it is visited.
type Row struct {
	// Cells has one for each of the table's Names: as in the file, but with a decimal point if its numbers have commas.
	Cells []string
	// Prediction is what Model.Predict gives, or NaN if there can be none.
	Prediction float64
	// Outputs are what the model's family made the Prediction from, or nil if there is none.
	Outputs []float64
}

// Apply finds a model's columns by name and visits every row. It checks the
// whole table first, so an error in the table comes before any row. The notes
// count the rows that get no prediction.
func Apply(t *tabular.Table, model gdnb.Model, visit func(Row) error) ([]note.Note, error) {
	model.Features() // reports a Model that was never fitted
	fitted := dataset.ModelHandle(model).Fitted()
	inputs, err := findInputs(t, fitted.Inputs)
	if err != nil {
		return nil, err
	}
	survey, err := t.Survey()
	if err != nil {
		return nil, err
	}
	if err := survey.Check(inputs.numberColumns()); err != nil {
		return nil, err
	}

	p := predictor{encoder: newEncoder(inputs, t.Decimal), model: fitted}
	withCommas := columnsWithCommas(t, survey, inputs)
	_, err = t.Scan(func(row *tabular.Row) error {
		for range row.EmptyAbove {
			p.empty++
			if err := visit(Row{Cells: make([]string, len(row.Cells)), Prediction: math.NaN()}); err != nil {
				return err
			}
		}
		answer := p.predict(row)
		for _, c := range withCommas {
			if row.Forms[c]&(numeral.Comma|numeral.Ambiguous) != 0 {
				row.Cells[c] = numeral.WithPoint(row.Cells[c])
			}
		}
		return visit(answer)
	})
	if err != nil {
		return nil, err
	}
	notes := slices.Concat(differences(t, survey, inputs), survey.Notes(inputs.numberColumns()), p.notes(t))
	return note.Gather(notes), nil
}

// findInputs also has the table read each column as the model remembers it.
func findInputs(t *tabular.Table, remembered []dataset.Input) (inputs plan, err error) {
	for _, in := range remembered {
		c, err := t.FindName(in.Name)
		if err != nil {
			return nil, fmt.Errorf("the model needs the column %s: %w", words.Quote(in.Name), err)
		}
		missingIsLevel := slices.Contains(in.Levels, tabular.MissingCategory)
		inputs = append(inputs, input{Input: in, column: c, isText: len(in.Levels) > 0, missingIsLevel: missingIsLevel})
		t.Used = append(t.Used, c)
		t.Expect(in.Decimal)
		if order := numeral.DateOrder(in.Dates); order != "" {
			if !slices.Contains(numeral.DateOrders, order) {
				return nil, fmt.Errorf("the model is damaged (%q is no order of dates): save it again", in.Dates)
			}
			if err := t.ReadAsDates(c, order); err != nil {
				return nil, err
			}
		}
	}
	return inputs, nil
}

// A predictor applies a model during one pass, and keeps count of the rows that it cannot.
type predictor struct {
	*encoder
	model      *dataset.Fitted
	x, outputs []float64

	empty                  int
	noLogarithm, overflows tabular.Lines
	firstNoLogarithm       *dataset.NoLogarithm
}

func (p *predictor) predict(row *tabular.Row) Row {
	none := Row{Cells: row.Cells, Prediction: math.NaN()}
	if !p.accepts(row) {
		return none
	}
	x, unseen := p.appendRow(p.x[:0], row)
	p.x = x
	if unseen != nil {
		unseen.met.unseen++
		return none
	}
	var err error
	p.outputs, err = p.model.Outputs(p.outputs[:0], p.x)
	if cause, ok := errors.AsType[*dataset.NoLogarithm](err); ok {
		p.firstNoLogarithm = cmp.Or(p.firstNoLogarithm, cause)
		p.noLogarithm.Add(row.Line)
		return none
	}
	prediction := p.model.Family.Predict(p.outputs)
	if math.IsNaN(prediction) || math.IsInf(prediction, 0) {
		p.overflows.Add(row.Line)
		return none
	}
	return Row{row.Cells, prediction, p.outputs}
}

func (p *predictor) notes(t *tabular.Table) (notes []note.Note) {
	none := func(count int, sentence string, evidence ...any) {
		if count > 0 {
			notes = append(notes, note.New(note.ManyRowsLost, "no prediction for "+sentence, evidence...))
		}
	}
	rows := func(n int) note.Plain { return note.Plain(words.Count(n, "row")) }
	none(p.empty, "%v", note.Plain(words.Count(p.empty, "empty row")))
	none(p.incomplete, "%v with missing values: %v", rows(p.incomplete), p.gaps())
	for _, in := range p.plan {
		if c := in.met; in.isText && c.unseen > 0 {
			maps.DeleteFunc(c.found, func(key, _ string) bool { _, known := c.levels[key]; return known })
			none(c.unseen, "%v where %v is a category that the model has not seen: %v; it knows %v",
				rows(c.unseen), in.Name, slices.Sorted(maps.Values(c.found)), in.Levels)
		}
	}
	if first := p.firstNoLogarithm; first != nil {
		none(p.noLogarithm.Count, "%v: only numbers above 0 have a logarithm, and %v is %v",
			t.AtLines(p.noLogarithm), first.Column, first.Value)
	}
	none(p.overflows.Count, "%v: it is too large for a number", t.AtLines(p.overflows))
	return notes
}

// columnsWithCommas lists the columns to write with a decimal point. A column that the model
// does not use may hold codes such as 1,2, so it counts only if the model's have commas too.
func columnsWithCommas(t *tabular.Table, survey *tabular.Survey, inputs plan) (columns []int) {
	for c := range survey.Columns {
		i := slices.IndexFunc(inputs, func(in input) bool { return in.column == c })
		isNumbers := i >= 0 && !inputs[i].isText || i < 0 && t.Decimal == ','
		if isNumbers && survey.Columns[c].IsAllNumbers() && survey.DecimalMark(c) == "comma" {
			columns = append(columns, c)
		}
	}
	return columns
}

// differences tells where the numbers are not spelt as those were that the model was fitted on.
func differences(t *tabular.Table, survey *tabular.Survey, inputs plan) (notes []note.Note) {
	inUnit := func(unit string) note.Plain {
		if unit == "" {
			return "with no unit"
		}
		return note.Plain("in " + words.Quote(unit))
	}
	for _, fitted := range inputs {
		column := &survey.Columns[fitted.column]
		if fitted.Unit == nil || column.Kind != tabular.Numbers {
			continue
		}
		was, now := *fitted.Unit, column.Unit
		// A frame has lost its units, so only a share above 1 shows that one is wrong.
		if !strings.EqualFold(was, now) && (!t.IsFrame || now != "" || was == "%" && column.Highest() > 1) {
			advice := "no unit is converted"
			if was == "%" || now == "%" {
				advice = "5%% is read as 0.05, and 5 as 5"
			}
			notes = append(notes, note.New(note.Questioned, "%v was fitted %v, and now comes %v: "+advice,
				fitted.Name, inUnit(was), inUnit(now)))
		}
		mark := survey.DecimalMark(fitted.column)
		if mark != "" && fitted.Decimal != "" && mark != fitted.Decimal && !t.IsFrame {
			n := note.New(note.Questioned, "%v was fitted with a decimal %v and is now read with a decimal %v",
				fitted.Name, note.Plain(fitted.Decimal), note.Plain(mark))
			notes = append(notes, n.About(fitted.Name))
		}
	}
	return notes
}
