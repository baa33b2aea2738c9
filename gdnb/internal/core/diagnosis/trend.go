package diagnosis

import (
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

// This file judges a run that has no optimum to be compared with, by its history: that of a
// network, or of a large loss of the user's.

const (
	// A loss has levelled off if the last quarter of the run brought less than this share of its fall.
	levelShare = 0.01
	// A run over-fits if its held-out loss is this many times its least.
	overfitFrom = 1.1
)

// A trend is the course of the held-out loss or, if there is none, of the training loss.
type trend struct {
	name         string
	reference    float64 // the loss at the start or, if that is lower, of ignoring the features
	before, late Point   // where it was least before the last quarter of the run, and within that
	of           func(Point) float64
}

func (r Run) trend() trend {
	t := trend{name: "loss", of: func(p Point) float64 { return p.Loss }, before: r.first(), late: r.last()}
	if r.HasHeldOut {
		t.name, t.of = "held-out loss", func(p Point) float64 { return p.HeldOut }
	}
	t.reference = t.of(r.first())
	if net := objective.Of(r.Problem).Network(); net != nil {
		t.reference = min(t.reference, constantLoss(net))
	}
	for _, p := range r.History {
		least := &t.before
		if p.Step > r.last().Step*3/4 {
			least = &t.late
		}
		if t.of(p) < t.of(*least) {
			*least = p
		}
	}
	return t
}

// constantLoss is a network's loss if it ignored the features.
func constantLoss(net *network.Objective) float64 { return net.Head.ConstantLoss(net.Column(net.N)) }

// falls reports whether the last quarter brought more than that share of the whole fall.
func (t trend) falls(share float64) bool {
	return t.of(t.before)-t.of(t.late) > share*max(1e-4*math.Abs(t.reference), t.reference-t.of(t.late))
}

func (t trend) overfits() bool {
	rise, fall := t.late.HeldOut-t.before.HeldOut, t.reference-t.before.HeldOut
	return t.late.HeldOut > overfitFrom*t.before.HeldOut && rise > levelShare/10*fall && t.late.Loss < t.before.Loss
}

// HasLevelledOff tells a run when to stop. It is stricter than the verdict.
func HasLevelledOff(r Run) bool { return !r.trend().falls(levelShare / 10) }

// trendDiverged is true if the loss has doubled. For a network, so must that of ignoring the features.
func (e *examination) trendDiverged() bool {
	from := e.first().Loss
	if net := e.parts.Network(); net != nil {
		from = max(from, constantLoss(net))
	}
	return e.BlewUp || e.doubled(from)
}

func (e *examination) examineTrend() {
	t := e.trend()
	e.judgeTrend(t)
	if e.own() {
		e.find("With %s, no optimum was looked for: the run is judged by its history.",
			words.Count(len(e.Theta), "parameter"))
		if wrong := findWrongGradient(e.Problem, e.first().Theta); wrong != "" {
			e.warn("%s", wrong)
			e.advise(remedy.MendGradient, 0)
		}
	} else {
		e.examineNetwork(t)
	}
	switch {
	case e.Verdict == Overfitting:
		e.advise(remedy.StopEarly, float64(t.before.Step))
	case e.Remedies != nil: // a fault was found, and comes first
	case e.Verdict == Diverged:
		e.find("α = %.4g is too large for this loss, so the steps overshoot.", e.Alpha)
		e.advise(remedy.LowerAlpha, min(e.Alpha/10, 1))
	case e.Verdict == StillLearning:
		e.advise(remedy.MoreSteps, 0)
	default:
		e.Sound = true
	}
}

func (e *examination) judgeTrend(t trend) {
	last := e.last()
	e.steps = words.Count(last.Step, "step")
	if e.Interrupted {
		e.steps += " (interrupted)"
	}
	loss := func(p Point) string { return words.Digits(t.of(p), 4) }
	switch {
	case e.trendDiverged():
		e.Verdict = Diverged
		e.summariseDivergence()
	case e.StoppedEarly || e.Steps < last.Step && !t.falls(levelShare):
		e.Verdict = LevelledOff
		e.summarise("Levelled off, and stopped early: the held-out loss was least after %s, at %s, "+
			"and that θ was kept.", words.Count(e.Steps, "step"), words.Digits(min(t.of(t.before), t.of(t.late)), 4))
	case t.overfits():
		e.Verdict = Overfitting
		e.summarise("Over-fitting after %s: the held-out loss was least at step %s, and has risen from %s to %s.",
			e.steps, words.Whole(t.before.Step), loss(t.before), loss(last))
		e.find("Meanwhile the training loss fell from %.4g to %.4g, "+
			"so the model is learning what is true of its own samples only.", t.before.Loss, last.Loss)
	case !e.Settled && (t.falls(levelShare) || last.Step < 10):
		e.Verdict = StillLearning
		e.summarise("Still learning after %s: in the last quarter of the run, the %s went from %s to %s.",
			e.steps, t.name, loss(t.before), loss(t.late))
	default:
		e.Verdict = LevelledOff
		e.summarise("Levelled off after %s: the %s is %s, and has nearly stopped falling.", e.steps, t.name, loss(last))
	}
}
