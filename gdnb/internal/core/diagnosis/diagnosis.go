// Package diagnosis says whether to believe a run, why, and what to do next.
//
// A run is compared with the optimum (verdict.go and explain.go) or, if it has none to find, is
// judged by its history (trend.go). Each other file looks for one kind of fault. The sentences
// serve cells and the command line alike, so they name no Go field and no flag.
package diagnosis

import (
	"fmt"
	"math"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

// A Run is what the diagnosis needs of a gdnb.Run and its settings.
type Run struct {
	Problem objective.Problem
	Theta   []float64
	Loss    float64
	Steps   int
	History []Point
	// Why it stopped, if it was for one of these reasons.
	BlewUp, Settled, StoppedEarly, Interrupted bool

	Alpha      float64
	AlphaAfter func(stepsDone int) float64
	Batch      int
	Beta       float64 // of its momentum
	// KnownRule is true of plain descent and of momentum, whose course can be forecast.
	HasRule, KnownRule, HasSchedule, HasHeldOut bool
}

// A Point converts from gdnb.Point.
type Point struct {
	Step, Rows    int
	Theta         []float64
	Loss, HeldOut float64
}

func (r Run) first() Point { return r.History[0] }

// last is where descent went, even if the run then went back to its best θ.
func (r Run) last() Point { return r.History[len(r.History)-1] }

// The values of a gdnb.Verdict.
const (
	Converged     = "converged"
	NotConverged  = "not_converged"
	Diverged      = "diverged"
	StillLearning = "still_learning"
	LevelledOff   = "levelled_off"
	Overfitting   = "overfitting"
)

// A Result has the fields of a gdnb.Diagnosis, where they are documented.
type Result struct {
	Verdict, Summary, BadlyScaled                          string
	Sound, AtNoiseFloor, Separable, Estimated              bool
	Condition, MaxAlpha, BestAlpha, StepsNeeded, StepsTo99 float64
	Constant, Findings, Warnings, Advice                   []string
	Collinear                                              [][]string
	DecidingRows                                           []int
	Remedies                                               remedy.List
}

// An examination gathers the evidence about a run, and fills in the result.
type examination struct {
	Run
	Result
	parts objective.Parts
	steps string // "2,000 steps"

	// A run that is judged by its history has none of these.
	*objective.Bowl
	distance      []float64          // from the optimum, along each axis
	columns       *leastsq.Objective // nil unless θ has a parameter for each column
	features      []string
	wrongGradient string // what is wrong with a user's gradient
}

func newExamination(r Run) *examination {
	none := math.NaN()
	e := &examination{Run: r, parts: objective.Of(r.Problem), steps: words.Count(r.Steps, "step")}
	e.Result = Result{Condition: none, MaxAlpha: none, BestAlpha: none, StepsNeeded: none, StepsTo99: none}
	e.Estimated = e.parts.Bowl == nil || e.parts.L1 > 0
	return e
}

// Of diagnoses a run.
func Of(r Run) Result {
	e := newExamination(r)
	if e.hasNoOptimumToFind() {
		e.examineTrend()
	} else {
		e.judge()
		e.explain()
	}
	for _, next := range e.Remedies {
		e.Advice = append(e.Advice, strings.Replace(string(next.Kind), "#", Figure(next.Value), 1))
	}
	return e.Result
}

// Failed reports whether a run diverged or had no optimum. It looks for the optimum only if it must.
func Failed(r Run) bool {
	e := newExamination(r)
	switch {
	case r.BlewUp || r.StoppedEarly || len(r.History) == 0:
		return r.BlewUp
	case e.hasNoOptimumToFind():
		return e.trendDiverged()
	case r.Settled && (!e.parts.MaySeparate() || e.parts.Penalised()):
		return false
	}
	e.judge()
	return e.Verdict == Diverged || e.Separable
}

func (e *examination) hasNoOptimumToFind() bool {
	return e.parts.Large(len(e.Theta)) && !e.parts.Convex()
}

// own reports whether the loss is the user's.
func (e *examination) own() bool { return e.parts.Family == nil }

func (e *examination) summarise(format string, args ...any) { e.Summary = fmt.Sprintf(format, args...) }

func (e *examination) find(format string, args ...any) {
	e.Findings = append(e.Findings, fmt.Sprintf(format, args...))
}

func (e *examination) warn(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}

func (e *examination) advise(kind remedy.Kind, value float64) {
	e.Remedies = append(e.Remedies, remedy.Remedy{Kind: kind, Value: value})
}

// Figure writes a number of a sentence to four digits.
func Figure(x float64) string {
	if math.Abs(x) >= 1e12 {
		return fmt.Sprintf("%.4g", x)
	}
	return words.Number(x, 4)
}

func quoted(names []string) string { return words.Names(names, 12) }
