package fitfile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/read/encode"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// read returns a result with what comes from the file, and makes sure that it suits the request.
func (r Request) read(ctx context.Context, status *progress) (*Result, error) {
	t, err := r.open(ctx, status)
	if err != nil {
		return nil, err
	}
	defer t.Close()

	r.Log = t.Rejoin(r.Log)
	for i, column := range r.Log {
		c, err := t.Find(column)
		if err != nil {
			return nil, err
		}
		r.Log[i] = t.Names[c]
	}
	rows, err := encode.Read(t, encode.Request{
		Target: r.Target, Features: r.Features, Drop: r.Drop,
		TwoClasses: r.Logistic, Positive: r.Positive,
		Stream: r.rowFlags() == nil, HoldClasses: !r.Linear, Admit: r.admit,
	})
	if err != nil {
		return nil, err
	}
	if err := r.checkData(rows.Data, t); err != nil {
		return nil, t.Errorf("%w", err)
	}
	result := &Result{
		Request: r.suitedTo(setOf(rows.Data).Schema), Data: rows.Data, RowsRead: rows.RowsRead,
		LeftOut: note.Sentences(rows.Notes, note.Command), twoValued: rows.TwoValued && !r.Linear, status: status,
	}
	if r.ForReport {
		result.TargetUnit = rows.TargetUnit
		return result, result.describeColumns(t)
	}
	return result, nil
}

// suitedTo asks for a logistic fit if the target is classes, unless a line was asked for.
func (r Request) suitedTo(schema dataset.Schema) Request {
	r.Logistic = r.Logistic || schema.Classes != nil && !r.Linear
	return r
}

// checkData refuses flags that do not suit what the file turned out to hold.
func (r Request) checkData(d gdnb.Data, t *tabular.Table) error {
	const fewestForNetwork = 10
	set := setOf(d)
	needTwo := applying([]phrase{{"--linear", r.Linear}, {"--threshold", r.Threshold != 0}})
	switch {
	case len(set.Classes) > 2 && needTwo != nil:
		return fmt.Errorf("the target %s has %d classes, and %s needs two: "+
			"leave it out, or fit one class against the others with --positive",
			words.Quote(set.Target), len(set.Classes), needTwo[0])
	case r.Degree > 1 && countNumbers(set.Schema) == 0:
		return errors.New("--degree needs a feature of numbers, and these are all categories")
	case r.Hidden != nil && set.M < fewestForNetwork:
		return fmt.Errorf("--hidden needs at least %d complete rows, and this file has %d", fewestForNetwork, set.M)
	}
	for _, name := range r.Log {
		if err := checkLogarithm(name, d, t); err != nil {
			return err
		}
	}
	return nil
}

func checkLogarithm(name string, d gdnb.Data, t *tabular.Table) error {
	set, quoted := setOf(d), words.Quote(name)
	i := slices.IndexFunc(set.Inputs, func(input dataset.Input) bool { return input.Name == name })
	switch {
	case name == set.Target && set.Classes != nil:
		return fmt.Errorf("the target %s is classes, which have no logarithm: leave it out of --log", quoted)
	case name == set.Target:
	case i < 0:
		return fmt.Errorf("--log names %s, which is not in the fit: name it in --features too", quoted)
	case set.Inputs[i].Dates != "":
		return fmt.Errorf("%s is dates, whose logarithm would mean nothing: leave it out of --log", quoted)
	case set.Inputs[i].Levels != nil:
		return fmt.Errorf("%s is categories, which have no logarithm: leave it out of --log", quoted)
	}

	column, hasNone := d.Column(name), func(x float64) bool { return x <= 0 }
	first := slices.IndexFunc(column, hasNone)
	if first < 0 {
		return nil
	}
	others, mend := "", fmt.Sprintf("leave the row out with --skip %d, or the column out of --log", set.Line(first))
	if count := floats.Count(hasNone, column); count > 1 {
		others = fmt.Sprintf(" (%s have 0 or less)", words.Count(count, "row"))
		mend = "leave the column out of --log, or add a constant to it"
	}
	return fmt.Errorf("%s: %s is %v, and only numbers above 0 have a logarithm%s: %s",
		t.At(set.Line(first)), quoted, column[first], others, mend)
}

func (r *Result) describeColumns(t *tabular.Table) error {
	used := []string{r.Data.Target()}
	for _, input := range setOf(r.Data).Inputs {
		used = append(used, input.Name)
	}
	if r.Request.Features != nil || r.Request.Drop != nil {
		isUsed := func(name string) bool { return slices.Contains(used, name) }
		r.Unused = slices.DeleteFunc(slices.Clone(t.Names), isUsed)
	}
	var err error
	r.Columns, err = t.Summary(used...)
	return err
}
