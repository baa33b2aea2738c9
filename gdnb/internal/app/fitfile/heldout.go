package fitfile

import (
	"context"
	"fmt"
	"math"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const (
	heldOutShare = 0.2
	// Under this many rows, the luck of the split moves the RMSE by more than an eighth.
	fewHeldOut = 30
	// Two models stand in for each other if their errors on the same rows are this close.
	alikeWithin = 0.03
)

// HeldOut is how a fit on part of the rows does on the rest: a network's own fit, or else a second one.
type HeldOut struct {
	Train, Test Score // with no Rows if there is no score
	// MeanOnly is the held-out score of always predicting the training rows' mean, which
	// for classes is the share of each.
	MeanOnly Score
	// Caveats say why there is no score, or why it is weak.
	Caveats []string
}

// Few reports whether too few rows were held out to rely on their score.
func (h HeldOut) Few() bool { return h.Test.Rows < fewHeldOut }

func unscored(format string, args ...any) HeldOut {
	return HeldOut{Caveats: []string{fmt.Sprintf(format, args...)}}
}

// tryOn scores the model on rows that it has not learnt from.
func (r *Result) tryOn(test gdnb.Data) HeldOut {
	h := HeldOut{Train: r.Score, Test: scoreOf(r.Model, test)}
	h.MeanOnly = constantScore(r.FittedRows.Y(), test.Y(), r.Score.Classes)
	if h.Few() {
		h.Caveats = append(h.Caveats, fmt.Sprintf("Only %s could be held out, too few to rely on: "+
			"another seed may give a very different error.", words.Count(test.Len(), "row")))
	}
	return h
}

// holdOutUntilInterrupted does not wait for a second fit that cannot be stopped.
func (r *Result) holdOutUntilInterrupted(ctx context.Context) HeldOut {
	done := make(chan HeldOut, 1)
	if ctx.Err() == nil {
		go func() { done <- r.holdOut(ctx) }()
	}
	select {
	case h := <-done:
		if ctx.Err() == nil {
			return h
		}
	case <-ctx.Done():
	}
	return unscored("The run was interrupted before a model could be tried on held-out rows.")
}

// holdOut fits again, on part of the rows.
func (r *Result) holdOut(ctx context.Context) HeldOut {
	rows, parameters := r.Data.Len(), len(r.Model.Features())+1
	fewest := parameters + 1
	if r.Penalised() {
		fewest = 3
	}
	switch {
	case r.Diverged():
		return unscored("The descent diverged, so there is no model to try on held-out rows.")
	case r.Diagnosis.Separable:
		return unscored("With no optimum, there is no model to try on held-out rows.")
	case rows-max(1, int(math.Round(heldOutShare*float64(rows)))) < fewest:
		return unscored("With %s for %s, there are too few rows to hold any out. "+
			"The error on new rows is unknown, and may be far above the error on these.",
			words.Count(rows, "row"), words.Count(parameters, "parameter"))
	}
	train, test := r.Data.Split(heldOutShare, r.Request.Settings.Seed)
	second := &Result{Request: r.Request, Data: train, status: r.status}
	if !r.Request.ChoosesLambda() {
		second.Request.Folds = 0 // they would choose nothing
	}
	const title = "Fitting again, with rows held out"
	r.status.say(title)
	switch err := second.fit(ctx, title); {
	case err != nil:
		return unscored("With rows held out, a second fit failed: %v.", err)
	case second.Diverged():
		return unscored("A second descent, with rows held out, diverged: α is too close to its limit.")
	case second.Diagnosis.Separable:
		return unscored("With rows held out, the classes of the rest are separable, " +
			"so a second fit has no optimum. A penalty, such as --ridge auto, would give it one.")
	}

	h := second.tryOn(test)
	if second.Diagnosis.Verdict == gdnb.Converged && r.Sound() {
		return h
	}
	// Two runs that stop short, or at a random point of their noise, need not end alike.
	own, other := scoreOf(r.Model, train).typicalError(), h.Train.typicalError()
	if !(math.Abs(own-other) <= alikeWithin*other) {
		return unscored("A second descent, with rows held out, ended somewhere else: "+
			"on its rows it has an error of %s, where this equation has %s. "+
			"So its held-out error would say nothing about this equation. "+
			"Only fits that have settled can stand in for each other.",
			words.Number(other, 4), words.Number(own, 4))
	}
	h.Caveats = append(h.Caveats, "This is the error of a descent that has not converged; "+
		"a converged one may score differently.")
	return h
}
