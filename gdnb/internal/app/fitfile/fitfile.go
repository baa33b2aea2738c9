// Package fitfile takes a file to a judged model, and a model and a file to predictions.
// It is the work behind gdnb fit and gdnb predict.
package fitfile

import (
	"context"
	"fmt"
	"io"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/interval"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A Result is a fit on all complete rows, and its verdict.
type Result struct {
	Request  Request
	RowsRead int
	Data     gdnb.Data // in the file's units
	LeftOut  []string  // what the reader left out or assumed

	Ridge, Lasso float64 // as given, or as chosen
	Validations  []Validation
	FittedRows   gdnb.Data // the Data, without those that a network holds out
	Run          gdnb.Run
	Model        gdnb.Model
	Score        Score
	Diagnosis    gdnb.Diagnosis
	HeldOut      HeldOut

	// Estimates are those of a line's Equation, the intercept first. With none, NoEstimates may say why.
	Estimates   []interval.Estimate
	NoEstimates string

	Columns    []tabular.Summary
	TargetUnit string   // such as "%"
	Unused     []string // the columns that Request.Features passes over

	twoValued bool
	status    *progress
}

// File reads and fits, and shows on log how far a long job has come. Cancelling ctx
// is an error until the descent has begun, and after that returns the fit so far.
func File(ctx context.Context, request Request, log io.Writer) (*Result, error) {
	request.noteMemory(log)
	status := startProgress(log, isTerminal(log))
	defer status.end()

	var result *Result
	var err error
	done := make(chan struct{})
	go func() {
		result, err = request.readAndFit(ctx, status)
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		// Some stages, such as an eigendecomposition, cannot be stopped. With nothing to keep, they are abandoned.
		if !status.fitSoFar.Load() {
			return nil, ctx.Err()
		}
		status.end()
		fmt.Fprintln(log, "Interrupted: judging the fit so far. Ctrl-C again ends the command at once.")
		<-done
	}
	if err == nil && request.ForReport && !result.IsNetwork() {
		result.HeldOut = result.holdOutUntilInterrupted(ctx)
	}
	return result, err
}

func (r Request) readAndFit(ctx context.Context, status *progress) (result *Result, err error) {
	defer misuse.Recover(&err)
	result, err = r.read(ctx, status)
	if err != nil {
		return nil, err
	}
	if err := result.fit(ctx, "Descending"); err != nil {
		return nil, err
	}
	if !result.Diverged() && result.Fitted().IsLine() {
		result.Estimates, result.NoEstimates = result.estimatesAround(result.Fitted().Written(words.Digits).Centres)
	}
	return result, nil
}

// fit chooses any λ that was left open, descends and judges. It learns from the Data alone.
func (r *Result) fit(ctx context.Context, title string) (err error) {
	defer misuse.Recover(&err)
	r.Ridge, r.Lasso = r.Request.Ridge.Lambda, r.Request.Lasso.Lambda
	if err := r.validate(ctx); err != nil {
		return err
	}
	settings := r.Request.Settings
	settings.Context = ctx
	settings.Watch = func(run gdnb.Run) {
		r.status.fitSoFar.Store(true)
		r.status.say("%s: step %s of at most %s, loss %.6g (Ctrl-C keeps the fit so far)",
			title, words.Whole(run.Steps), words.Whole(run.Settings.Steps), run.Loss)
	}
	r.FittedRows = r.Data
	if r.IsNetwork() { // whose held-out rows tell it when to stop
		r.FittedRows, settings.HeldOut = r.Data.Split(heldOutShare, settings.Seed)
	}
	d := r.Request.transform(r.FittedRows)
	if !r.Request.Raw {
		d = d.ZScore()
	}
	r.Run = gdnb.Solve(r.withPenalties(r.Request.loss(d)), settings)

	r.status.fitSoFar.Store(true)
	r.status.say("Judging the fit")
	r.Model, r.Diagnosis = r.Request.model(r.Run), r.Run.Diagnose()
	r.Score = scoreOf(r.Model, r.FittedRows)
	if r.IsNetwork() && !r.Diverged() {
		r.HeldOut = r.tryOn(settings.HeldOut)
	}
	return nil
}

func (r *Result) withPenalties(p gdnb.Problem) gdnb.Problem {
	return gdnb.Lasso(gdnb.Ridge(p, r.Ridge), r.Lasso)
}

// Penalised reports whether there is a ridge or a lasso.
func (r *Result) Penalised() bool { return r.Ridge > 0 || r.Lasso > 0 }

// IsNetwork reports whether the model has hidden layers.
func (r *Result) IsNetwork() bool { return r.Request.Hidden != nil }

// Diverged reports whether the model's numbers mean nothing.
func (r *Result) Diverged() bool { return r.Diagnosis.Verdict == gdnb.Diverged }

// Sound reports whether the model can be believed.
func (r *Result) Sound() bool { return r.Diagnosis.Sound }

// Fitted returns the model with its family, columns and transforms.
func (r *Result) Fitted() *dataset.Fitted { return fittedOf(r.Model) }

func fittedOf(m gdnb.Model) *dataset.Fitted { return dataset.ModelHandle(m).Fitted() }

func setOf(d gdnb.Data) *dataset.Set { return dataset.Handle(d).Set() }
