package gdnb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/diagnosis"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// Stop is the reason that a run ended. Whether it ended near the optimum is another
// question, which [Run.Diagnose] answers.
type Stop string

// The reasons to stop.
const (
	StopSteps       Stop = "out of steps"
	StopLoss        Stop = "loss low enough"       // see Settings.LossBelow
	StopConverged   Stop = "gradient small enough" // see Settings.Tolerance
	StopDiverged    Stop = "diverged"              // the loss grew 10¹⁰-fold, or is not a number
	StopInterrupted Stop = "interrupted"           // see Settings.Context
	StopEarly       Stop = "stopped early"         // see Settings.Patience
	StopNoOptimum   Stop = "no optimum"            // Solve found that the classes are separable
	StopLevel       Stop = "levelled off"          // Solve found that a network has nearly stopped learning
)

// reasonToStop returns "" if the run should go on.
func (r *recorder) reasonToStop() Stop {
	s := &r.Settings
	converged := s.Tolerance > 0 && r.gradientHasShrunk()
	switch {
	case notFinite(r.Loss) || !objective.Finite(r.Theta...) || r.blewUp():
		return StopDiverged
	case s.LossBelow != 0 && r.Loss < s.LossBelow:
		return StopLoss
	case s.Patience > 0 && r.Steps-r.best.Step >= s.Patience:
		return StopEarly
	case s.solving && r.separable(converged):
		return StopNoOptimum
	case converged || s.adaptive && r.stoodStill():
		return StopConverged
	case s.untilLevel && r.levelledOff():
		return StopLevel
	case r.Steps >= s.Steps:
		return StopSteps
	case s.Context != nil && s.Context.Err() != nil:
		return StopInterrupted
	}
	return ""
}

// mustStop holds the tests that cannot wait for the next point of the history.
func (r *recorder) mustStop(step *Step) bool {
	s := &r.Settings
	interrupted := s.Context != nil && s.Context.Err() != nil
	return interrupted || s.LossBelow != 0 && r.route.Loss(step.Theta) < s.LossBelow
}

func (r *recorder) gradientHasShrunk() bool {
	length := floats.Norm(r.parts.Slope(r.route, r.Theta), 2)
	if r.Steps == 0 {
		r.firstGradient = length
	}
	return length <= r.Settings.Tolerance*r.firstGradient
}

// blewUp compares with the first two losses and with the loss at zeros, because a run that
// starts at a perfect fit has a loss of nearly 0, which rounding alone would multiply.
func (r *recorder) blewUp() bool {
	const growth = 1e10
	if len(r.History) < 3 {
		return false
	}
	limit := growth * max(math.Abs(r.History[0].Loss), math.Abs(r.History[1].Loss))
	if limit == 0 || r.Loss <= limit {
		return false
	}
	return r.parts.Family == nil || r.Loss > growth*r.route.Loss(make([]float64, len(r.Theta)))
}

// epochsDone counts whole passes over the samples.
func (r *recorder) epochsDone() int { return r.Steps / r.epoch }

// separable tests once, in a run that is slow to end, whether it has an end.
func (r *recorder) separable(converged bool) bool {
	if !r.parts.MaySeparate() || r.parts.Penalised() || r.Settings.Patience > 0 {
		return false
	}
	if r.Loss*float64(r.samples) < math.Ln2/2 { // one sample on the wrong side would cost more
		return true
	}
	// Along a direction that separates, LBFGS halves the gradient at each step, and so seems to converge.
	slow := r.Steps >= 300 || converged && r.Steps >= 40
	if r.separationTested || !slow || r.large && converged || r.epochsDone() < 10 {
		return false
	}
	r.separationTested = true
	return r.parts.ShapeNear(r.Theta).Fault == objective.Separable
}

// levelledOff waits until the noise of a few epochs cannot mislead it.
func (r *recorder) levelledOff() bool {
	const fewestSteps, fewestEpochs = 1000, 40
	return r.Steps >= fewestSteps && r.epochsDone() >= fewestEpochs && diagnosis.HasLevelledOff(r.evidence())
}

// stoodStill reports whether θ has not moved in the last half of the run, as happens
// once the gradient is all rounding.
func (r *recorder) stoodStill() bool {
	half, _ := slices.BinarySearchFunc(r.History, r.Steps/2, func(p Point, step int) int { return p.Step - step })
	now, before := r.Theta, r.History[half].Theta
	if before == nil {
		before = r.History[0].Theta
	}
	size := floats.Norm(now[r.parts.Spared():], math.Inf(1))
	// The longer the run, the narrower its valley, and the more rounding moves θ along it.
	still := min(1e-6, 5e-13*float64(r.Steps))
	for j := range now {
		if math.Abs(now[j]-before[j]) > still*max(size, math.Abs(now[j])) {
			return false
		}
	}
	return r.Steps >= 200
}
