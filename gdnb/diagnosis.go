package gdnb

import (
	"cmp"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/diagnosis"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

// A Verdict says whether to believe a run.
type Verdict string

// The verdicts.
const (
	// Converged means that the intercept and every coefficient are within 0.01% of the
	// exact optimum's. A flat loss does not earn it. For a loss of your own it means a
	// local minimum, by an estimate.
	Converged    Verdict = diagnosis.Converged
	NotConverged Verdict = diagnosis.NotConverged
	Diverged     Verdict = diagnosis.Diverged

	// A [Network] has no exact optimum. Unless it diverged, it gets one of these, by the course of its
	// held-out loss if it has one. So does a loss of your own with over 200 parameters.
	StillLearning Verdict = diagnosis.StillLearning
	LevelledOff   Verdict = diagnosis.LevelledOff
	Overfitting   Verdict = diagnosis.Overfitting
)

// A Diagnosis judges a run against the optimum, and explains it.
type Diagnosis struct {
	Verdict Verdict
	// Sound is true if the run converged, or levelled off with no fault found.
	Sound bool
	// AtNoiseFloor is true of a stochastic run that has arrived, and now hovers around
	// the optimum because each batch pulls its own way.
	AtNoiseFloor bool
	// Separable is true of classes that a boundary parts, wholly or in some samples, so that
	// the log loss has no optimum.
	Separable bool
	// Estimated is true unless the loss is quadratic. The figures below then hold only near
	// the optimum, and for a loss of your own the verdict is an estimate too.
	Estimated bool

	// Condition is the loss's steepest curvature over its flattest: 1 for a round bowl.
	// It and the two α are NaN where a loss of your own is no bowl.
	Condition float64
	// MaxAlpha is the α above which batch descent diverges, with this run's momentum.
	MaxAlpha float64
	// BestAlpha is the α at which plain batch descent converges fastest.
	BestAlpha float64
	// StepsNeeded is how many more steps would converge, and StepsTo99 how many would
	// remove 99% of the distance to the optimum. They are +Inf for never, and NaN where
	// a schedule, a rule other than momentum, or noise leaves no forecast.
	StepsNeeded, StepsTo99 float64

	BadlyScaled string     // the feature most to blame for the condition number, if z-scoring would help
	Constant    []string   // features that never vary
	Collinear   [][]string // groups in which a feature follows, or nearly, from the others
	// DecidingRows are a few rows that lie far from the others and decide the fit: their lines
	// in the file or, for data from no file, their places counted from 1.
	DecidingRows []int

	// The same in sentences.
	Summary  string   // the verdict
	Findings []string // why
	Warnings []string // faults of the data, whatever the verdict
	Advice   []string // what to do next

	remedies
}

type remedies = remedy.List

// String returns all the sentences, one to a line.
func (d Diagnosis) String() string {
	lines := append([]string{d.Summary}, d.Findings...)
	for _, warning := range d.Warnings {
		lines = append(lines, "Warning: "+warning)
	}
	if len(d.Advice) > 0 {
		lines = append(lines, "Next: "+strings.Join(d.Advice, " "))
	}
	return strings.Join(lines, "\n")
}

// Diagnose says whether a run converged, why, and what to do next.
func (r Run) Diagnose() Diagnosis {
	if len(r.History) == 0 || r.Problem == nil {
		panic(misuse.Errorf("the run is empty: get one from gdnb.Descend or gdnb.Solve"))
	}
	d := diagnosis.Of(r.evidence())
	return Diagnosis{
		Verdict: Verdict(d.Verdict), Sound: d.Sound,
		AtNoiseFloor: d.AtNoiseFloor, Separable: d.Separable, Estimated: d.Estimated,
		Condition: d.Condition, MaxAlpha: d.MaxAlpha, BestAlpha: d.BestAlpha,
		StepsNeeded: d.StepsNeeded, StepsTo99: d.StepsTo99,
		BadlyScaled: d.BadlyScaled, Constant: d.Constant, Collinear: d.Collinear, DecidingRows: d.DecidingRows,
		Summary: d.Summary, Findings: d.Findings, Warnings: d.Warnings, Advice: d.Advice, remedies: d.Remedies,
	}
}

func (r Run) evidence() diagnosis.Run {
	s := r.Settings
	evidence := diagnosis.Run{
		Problem: r.Problem, Theta: r.Theta, Loss: r.Loss, Steps: r.Steps,
		BlewUp: r.Stop == StopDiverged, Settled: r.Stop == StopConverged,
		StoppedEarly: r.Stop == StopEarly, Interrupted: r.Stop == StopInterrupted,
		Alpha: s.Alpha, AlphaAfter: s.alphaAfter, Batch: s.Batch,
		HasRule: s.Rule != nil, HasSchedule: s.Schedule != nil, HasHeldOut: s.HeldOut != Data{},
	}
	evidence.Beta, evidence.KnownRule = momentumOf(s.Rule)
	for _, point := range r.History {
		evidence.History = append(evidence.History, diagnosis.Point(point))
	}
	return evidence
}

// A GradientCheck compares a problem's gradient with the measured slope of its loss.
type GradientCheck struct {
	OK       bool      // every slope that was measured agrees to about five digits
	Gradient []float64 // what the problem's Gradient returned
	Measured []float64 // (J(θ + h) − J(θ − h)) / 2h along each parameter; NaN for those passed over

	outcome string
}

// CheckGradient tests p's gradient at θ by finite differences. Choose a θ that is
// neither zeros nor the optimum, where a wrong gradient can be right by chance.
//
// Of more than 50 parameters it measures 50. One of them is found by a search through all the
// parameters for a wrong slope, and the others are spread evenly.
func CheckGradient(p Problem, θ []float64) GradientCheck {
	if len(θ) == 0 || !objective.Finite(θ...) {
		panic(misuse.Errorf("θ is %v: give a finite number for each parameter", θ))
	}
	c := diagnosis.CheckGradient(p, θ)
	return GradientCheck{OK: c.Wrong == nil, Gradient: c.Gradient, Measured: c.Measured, outcome: c.String()}
}

// String gives the outcome, with the three worst slopes if some are wrong.
func (c GradientCheck) String() string { return cmp.Or(c.outcome, "Nothing was checked.") }
