package diagnosis

import (
	"fmt"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

// explain words the verdict, gives its reason, and chooses the remedies.
func (e *examination) explain() {
	if e.columns != nil {
		e.findBadlyScaled()
	}
	switch {
	case e.Verdict == Converged:
		e.explainConvergence()
	case e.Verdict == Diverged:
		e.explainDivergence()
	case e.StoppedEarly:
		e.summarise("Stopped early, on purpose: the held-out loss was least after %s, "+
			"so θ is not the optimum of the training loss.", e.steps)
	case e.Separable:
		e.explainSeparation()
	case e.Fault != objective.Sound:
		e.explainFault()
	case e.AtNoiseFloor:
		e.explainNoise()
	default:
		e.explainShortfall()
	}
	if e.Axes != nil && !e.Separable && (!e.Estimated || e.Fault == objective.Sound) {
		e.explainShape()
	}
	if e.BadlyScaled != "" && e.Verdict != Converged {
		e.explainScaling()
	}
	if e.wrongGradient != "" { // no other remedy can help before that one
		e.warn("%s", e.wrongGradient)
		e.Remedies = remedy.List{{Kind: remedy.MendGradient}}
	}
	if !e.own() && !e.manyClasses() && e.Fault == objective.Sound {
		e.examineRows()
	}
	if e.columns != nil {
		e.warnOfColumns()
	}
}

func (e *examination) notConverged(format string, args ...any) {
	e.summarise("Not converged after %s: %s.", e.steps, fmt.Sprintf(format, args...))
}

func (e *examination) explainConvergence() {
	switch {
	case e.own():
		e.summarise("Converged to a local minimum after %s: by an estimate from the loss around it, "+
			"every parameter is within 0.01%% of it. There may be a lower one elsewhere.", e.steps)
	case e.parts.L1 > 0 && len(e.Axes) < len(e.Theta) && !e.manyClasses():
		e.summarise("Converged after %s: every coefficient is within 0.01%% of an exact optimum. "+
			"There are many, as collinear features can share their effect in any way.", e.steps)
	default:
		e.summarise("Converged after %s: every coefficient is within 0.01%% of the exact optimum.", e.steps)
	}
}

func (e *examination) explainDivergence() {
	if e.bottomless() {
		e.summarise("Diverged: the loss fell without limit within %s.", e.steps)
		e.advise(remedy.MendLoss, 0)
		return
	}
	e.summariseDivergence()
	limit := roundedDown(e.MaxAlpha, 4)
	switch {
	case e.wrongGradient != "":
		return
	case !e.KnownRule:
		e.find("The update rule moves θ away from the optimum: α may be too large for it, or its sign wrong.")
		e.advise(remedy.CheckRule, 0)
		return
	case e.Estimated:
		e.find("α = %.4g is too large for this loss, so the steps overshoot.", e.Alpha)
	case e.Alpha > e.MaxAlpha:
		e.find("α = %.4g is above the largest stable α, %.4g, so each step overshoots by more than the last.",
			e.Alpha, limit)
	case e.Batch > 0:
		e.find("α = %.4g would be stable on all samples together, but a batch of %d can be much steeper.",
			e.Alpha, e.Batch)
	default:
		e.find("The schedule raises α above the largest stable α, %.4g.", limit)
	}
	e.advise(remedy.LowerAlpha, e.safeAlpha())
}

func (e *examination) summariseDivergence() {
	switch first := e.first().Loss; {
	case !objective.Finite(e.Loss):
		e.summarise("Diverged: the loss overflowed within %s.", e.steps)
	case e.Loss > first:
		e.summarise("Diverged: the loss grew from %.6g to %.6g in %s.", first, e.Loss, e.steps)
	default:
		e.summarise("Diverged: the loss is lower after %s, but one part of it is already growing without bound.",
			e.steps)
	}
}

// bottomless reports whether a loss of the user's ran off downwards.
func (e *examination) bottomless() bool {
	first := e.first().Loss
	floor := first - 1e12*(1+math.Abs(first))
	return e.own() && slices.ContainsFunc(e.History, func(p Point) bool { return p.Loss < floor })
}

// explainFault says why there is no optimum to trust.
func (e *examination) explainFault() {
	switch {
	case e.bottomless():
		e.notConverged("the loss seems to fall without limit")
		e.advise(remedy.MendLoss, 0)
	case e.Fault == objective.Saddle:
		e.notConverged("θ is at or near a saddle or a summit, " +
			"where the gradient vanishes but the loss falls in some direction")
		e.advise(remedy.MoveStart, 0)
	case e.Fault == objective.Flat:
		e.notConverged("the loss has no slope or curvature to measure here, so θ may be on a plateau, " +
			"or the loss may have no minimum")
		e.advise(remedy.MoveStart, 0)
	case e.Fault == objective.Corner:
		e.notConverged("θ is on a corner of the loss, such as |x| has, and the loss is lower nearby")
		e.advise(remedy.DecayPastCorner, 0)
	case e.Fault == objective.Unproven:
		e.notConverged("θ is on a corner of the loss, such as |x| has, and it cannot be shown to be a minimum")
		e.advise(remedy.DecayPastCorner, 0)
	case e.Fault == objective.Sloping:
		e.notConverged("θ is not in a bowl, and the loss is lower nearby")
		switch {
		case e.Settled:
			e.advise(remedy.MoveStart, 0)
		case e.bounces():
			e.advise(remedy.LowerAlpha, e.safeAlpha())
		default:
			e.advise(remedy.MoreSteps, 0)
		}
	case e.Fault == objective.TooFar:
		e.notConverged("the optimum is far away, or there is none. A further search did not reach it either")
		if e.parts.Penalised() {
			e.advise(remedy.MoreSteps, 0)
		} else {
			e.advise(remedy.AddRidge, 0)
		}
	default:
		e.explainUnresolved()
	}
}

func (e *examination) explainNoise() {
	e.notConverged("the run hovers at its noise floor, and %s", e.worstCoefficient())
	e.find("Each batch of %d pulls θ its own way, so θ circles the optimum instead of settling. "+
		"The loss is %.6g, and %s.", e.Batch, e.Loss, e.leastLoss())
	switch {
	case e.alphaIsTooLarge():
		e.advise(remedy.LowerAlpha, e.safeAlpha())
	case e.HasSchedule:
		e.advise(remedy.DecayLonger, 0)
	default:
		e.advise(remedy.DecayAlpha, 0)
	}
}

func (e *examination) explainShortfall() {
	if e.Interrupted {
		e.steps += " (interrupted)"
	}
	e.notConverged("%s", e.worstCoefficient())
	e.find("The loss is %.6g, and %s.", e.Loss, e.leastLoss())
	to99 := words.Rounded(e.StepsTo99, 4)
	forecast := fmt.Sprintf("At this α, removing 99%% of the remaining error takes about %s %s",
		Figure(to99), words.Plural(to99, "more step"))
	switch {
	case e.wrongGradient != "":
	case e.tooNoisy():
		e.find("α = %.4g is too large for batches of %d: their noise grows faster than descent damps it, "+
			"so the loss swings or blows up.", e.Alpha, e.Batch)
	case e.Estimated && (e.bounces() || math.IsInf(to99, 1)):
		e.find("α = %.4g is too large for this loss, so θ bounces instead of settling.", e.Alpha)
	case math.IsInf(to99, 1):
		e.find("α = %.4g is at the limit of stability, so θ bounces across the valley for ever.", e.Alpha)
	case !math.IsNaN(e.StepsNeeded):
		e.find("%s, and converging takes about %s.", forecast, Figure(words.Rounded(e.StepsNeeded, 4)))
	case !math.IsNaN(to99):
		e.find("%s, unless the noise of the batches stops it sooner.", forecast)
	}

	plainBatch := e.steady() && e.Batch == 0 && e.Beta == 0
	switch {
	case e.alphaIsTooLarge():
		e.advise(remedy.LowerAlpha, e.safeAlpha())
	case e.BadlyScaled != "": // explainScaling has the remedy
	case e.columns != nil && e.parts.L2 == 0 && e.columns.ZScoredCondition() > leastsq.HopelessCondition:
		e.advise(remedy.DropCollinear, 0)
	case plainBatch && e.Alpha > e.BestAlpha*1.001:
		e.advise(remedy.StopZigzag, roundedDown(e.BestAlpha, 3))
	case plainBatch && !e.Estimated && e.Alpha < e.BestAlpha/3:
		e.advise(remedy.RaiseAlpha, roundedDown(e.BestAlpha, 2))
	case plainBatch && e.Estimated && e.Alpha < e.steepestAlpha()/3:
		e.advise(remedy.RaiseAlpha, roundedDown(e.steepestAlpha(), 2))
	case plainBatch && e.Condition > objective.NarrowValley:
		e.advise(remedy.UseMomentum, 0)
	default:
		e.advise(remedy.MoreSteps, 0)
	}
}

func (e *examination) alphaIsTooLarge() bool {
	return e.tooNoisy() || e.Estimated && (e.bounces() || e.steady() && e.Alpha > e.MaxAlpha)
}

// bounces reports whether plain steps on all samples have lately raised the loss, which
// only too large an α does.
func (r Run) bounces() bool {
	recent := r.History[max(0, len(r.History)-5):]
	for i := 1; i < len(recent) && !r.HasRule && r.Batch == 0; i++ {
		if recent[i].Loss-recent[i-1].Loss > 1e-9*math.Abs(recent[i].Loss) {
			return true
		}
	}
	return false
}

// steepestAlpha suits both the start and the end, of which either may be the steeper.
func (e *examination) steepestAlpha() float64 {
	steepest, _ := e.parts.CurvaturesAtStart(e.first().Theta)
	if e.Axes != nil && e.Verdict != Diverged {
		steepest = max(steepest, e.Axes[0].Value)
	}
	return 1 / steepest
}

// safeAlpha has two digits.
func (e *examination) safeAlpha() float64 {
	α := e.BestAlpha
	if e.Estimated || e.Batch > 0 || e.Condition > 10 { // the best α is too close to the limit to round
		α = e.steepestAlpha()
	}
	if e.Batch > 0 {
		α = e.parts.SafeBatchAlpha(1/α, e.Batch) * (1 - e.Beta)
	}
	if e.Estimated && α > e.Alpha/2 { // the steep part lies elsewhere
		α = e.Alpha / 10
	}
	return roundedDown(α, 2)
}

func (e *examination) explainShape() {
	where := "The loss is"
	if e.own() {
		where = "By an estimate, the loss here is"
	} else if e.Estimated {
		where = "Near the optimum the loss is"
	}
	shape := "a round bowl, with condition number " + Figure(e.Condition)
	switch {
	case len(e.Theta) == 1:
		shape = "a parabola, with curvature " + Figure(e.Axes[0].Value)
	case e.Condition > objective.NarrowValley:
		shape = "a narrow valley, with condition number " + Figure(e.Condition)
	case e.Condition > 2:
		shape = "an oval bowl, with condition number " + Figure(e.Condition)
	}
	if e.parts.Large(len(e.Theta)) {
		shape += " or more"
	}
	limit := fmt.Sprintf("%.4g", roundedDown(e.MaxAlpha, 4))
	best := fmt.Sprintf("%.4g", roundedDown(e.BestAlpha, 4))
	if e.Beta == 0 && best == limit {
		best = "just below that"
	}
	switch {
	case e.Beta > 0:
		e.find("%s %s. With this momentum α must stay under %s; without it the best is %s.", where, shape, limit, best)
	case !e.KnownRule || e.Batch > 0:
		e.find("%s %s. For plain batch descent α must stay under %s, and the best is %s.", where, shape, limit, best)
	default:
		e.find("%s %s. α must stay under %s, and the best is %s.", where, shape, limit, best)
	}
}

func (e *examination) worstCoefficient() string {
	j, off := e.Worst(e.distance)
	found := e.Scaling.Original(e.Theta)[j]
	exact := found - off
	if e.own() {
		return fmt.Sprintf("θ[%d] is %.6g, which by an estimate is %.3g from the nearest minimum",
			j, found, math.Abs(off))
	}
	if math.Abs(exact) < 1e-9*e.Yardsticks[j] {
		exact = 0
	}
	name, line, lines := "the intercept", j, e.parts.Spared()
	if j >= lines {
		name = fmt.Sprintf("the coefficient of %q", e.features[(j-lines)%len(e.features)])
		line = (j - lines) / len(e.features)
	}
	if e.manyClasses() {
		name += fmt.Sprintf(" for class %q", e.parts.Samples.Classes[line])
	}
	if e.parts.Samples.Terms != nil {
		name += ", before the terms are multiplied out,"
	}
	return fmt.Sprintf("%s is %.6g where the exact optimum has %.6g", name, found, exact)
}

func (e *examination) leastLoss() string {
	switch {
	case e.own():
		return fmt.Sprintf("could fall by about %.3g more", e.Excess(e.distance))
	case e.LeastLoss <= 1e-28*e.meanSquaredTarget(): // a perfect fit, whose loss is only rounding
		return "the least possible is 0"
	}
	return fmt.Sprintf("the least possible is %.6g", e.LeastLoss)
}

// roundedDown keeps that many digits of a limit, which rounding must not pass.
func roundedDown(x float64, digits int) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(x))-float64(digits-1))
	return words.Rounded(math.Floor(x/unit*(1+1e-12))*unit, digits)
}
