package encode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// An input is a column that a model uses.
type input struct {
	column int
	isText bool
	// isClasses makes one value of a text, the number of its level, in place of one-hot features.
	isClasses bool
	// missingIsLevel makes a missing cell the category tabular.MissingCategory.
	missingIsLevel bool

	// What an encoder has met.
	met     *categories
	missing int

	dataset.Input
}

// An encoder turns rows into numbers during one pass, and counts those it cannot.
type encoder struct {
	plan
	incomplete int // rows
}

func newEncoder(p plan, decimal byte) *encoder {
	e := &encoder{plan: slices.Clone(p)}
	for i, in := range p {
		if in.isText && in.isClasses {
			e.plan[i].met = newCategories(in.Levels, classKey(decimal))
		} else if in.isText {
			e.plan[i].met = newCategories(in.Levels, tabular.Fold)
		}
	}
	return e
}

func (in *input) isMissing(row *tabular.Row) bool {
	form := row.Forms[in.column]
	if in.isText {
		return form == numeral.Missing && !in.missingIsLevel
	}
	return form&numeral.Number == 0
}

// accepts is true of a row of data that has a value for every input.
func (e *encoder) accepts(row *tabular.Row) bool {
	if row.LeftOut != "" || row.AllNumbers() {
		return row.LeftOut == ""
	}
	isComplete := true
	for i := range e.plan {
		if in := &e.plan[i]; in.isMissing(row) {
			in.missing++
			isComplete = false
		}
	}
	if !isComplete {
		e.incomplete++
	}
	return isComplete
}

// appendRow encodes a row that it accepts. unseen is the first input whose cell is none of its levels.
func (e *encoder) appendRow(x []float64, row *tabular.Row) (_ []float64, unseen *input) {
	for i := range e.plan {
		in := &e.plan[i]
		if !in.isText {
			x = append(x, row.Values[in.column])
			continue
		}
		cell := row.Text(in.column)
		if row.Forms[in.column] == numeral.Missing {
			cell = tabular.MissingCategory
		}
		level := in.met.levelOf(cell)
		if level < 0 && unseen == nil {
			unseen = in
		}
		if in.isClasses {
			x = append(x, float64(max(level, 0)))
			continue
		}
		start := len(x)
		x = append(x, make([]float64, max(len(in.Levels)-1, 0))...)
		if level > 0 {
			x[start+level-1] = 1
		}
	}
	return x, unseen
}

// emptiest lists the inputs with missing cells, those with most first.
func (p plan) emptiest() []input {
	inputs := slices.DeleteFunc(slices.Clone(p), func(in input) bool { return in.missing == 0 })
	slices.SortStableFunc(inputs, func(a, b input) int { return b.missing - a.missing })
	return inputs
}

// gaps lists the missing cells by column.
func (e *encoder) gaps() note.Plain {
	const most = 10
	var counts []string
	for _, in := range e.emptiest() {
		counts = append(counts, fmt.Sprintf("%d in %s", in.missing, words.Quote(in.Name)))
	}
	if len(counts) > most {
		counts = append(counts[:most], "more in "+words.Count(len(counts)-most, "other column"))
	}
	return note.Plain(strings.Join(counts, ", "))
}
