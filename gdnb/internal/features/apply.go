package features

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/tabular"
)

// A Row is one row of a table as a model sees it. It is valid while it is visited.
type Row struct {
	Line   int
	Cells  []string  // as in the file, one for each of the table's Names
	X      []float64 // what Model.Predict takes, or nil
	Reason string    // why X is nil
}

// Apply finds a model's columns by name and visits every row. It checks the
// whole table first, so an error in the table comes before any row. The notes
// count the rows that get no prediction.
func Apply(t *tabular.Table, model gdnb.Model, visit func(Row) error) (notes []string, err error) {
	model.Features() // reports a Model that was never fitted
	var inputs []input
	for _, in := range dataset.ModelHandle(model).Schema().Inputs {
		c, err := t.FindName(in.Name)
		if err != nil {
			return nil, fmt.Errorf("the model needs the column %s: %w", tabular.Quote(in.Name), err)
		}
		inputs = append(inputs, input{Input: in, column: c, isText: len(in.Levels) > 0})
	}
	survey, err := t.Survey()
	if err != nil {
		return nil, err
	}
	if err := survey.Check(numberColumns(inputs)); err != nil {
		return nil, err
	}

	e, unseen := newEncoder(inputs), make([]int, len(inputs))
	var x []float64
	_, err = t.Scan(func(row *tabular.Row) error {
		result := Row{Line: row.Line, Cells: row.Cells}
		if row.LeftOut != "" {
			result.Reason = "it is " + row.LeftOut
		} else if i := e.gap(row); i >= 0 {
			result.Reason = tabular.Quote(inputs[i].Name) + " is missing"
		} else if x, i = e.appendRow(x[:0], row); i >= 0 {
			unseen[i]++
			result.Reason = fmt.Sprintf("the model has not seen %s in %s", tabular.Quote(tabular.Clean(row.Cells[inputs[i].column])), tabular.Quote(inputs[i].Name))
		} else {
			result.X = x
		}
		return visit(result)
	})
	if err != nil {
		return nil, err
	}

	notes = survey.Notes(numberColumns(inputs))
	if e.incomplete > 0 {
		notes = append(notes, fmt.Sprintf("no prediction for %s with missing values: %s", tabular.Count(e.incomplete, "row"), e.gaps()))
	}
	for i, rows := range unseen {
		if rows > 0 {
			c := e.categories[i]
			maps.DeleteFunc(c.found, func(key, _ string) bool { _, known := c.levels[key]; return known })
			notes = append(notes, fmt.Sprintf("no prediction for %s where %s is a category that the model has not seen: %s; it knows %s",
				tabular.Count(rows, "row"), tabular.Quote(inputs[i].Name), tabular.List(slices.Sorted(maps.Values(c.found))), tabular.List(inputs[i].Levels)))
		}
	}
	return notes, nil
}
