package diagnosis

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// judge compares the run with the optimum. It gives the verdict and the figures, but no sentence.
func (e *examination) judge() {
	if samples := e.parts.Samples; samples != nil && len(e.Theta) == e.parts.Parameters() {
		e.columns, e.features = e.parts.Columns(), samples.Features()
	}
	if e.own() {
		e.Bowl = objective.OwnBowl(e.shapeOfOwnLoss(), e.first().Theta)
	} else {
		e.Bowl = objective.ModelBowl(e.parts.ShapeNear(e.Theta), e.columns)
	}
	e.distance, e.Separable = e.Distances(e.Theta), e.Fault == objective.Separable
	if e.Axes != nil {
		steepest, flattest := e.Axes[0].Value, e.Axes[len(e.Axes)-1].Value
		e.Condition = steepest / flattest
		e.MaxAlpha = 2 * (1 + e.Beta) / steepest
		e.BestAlpha = 2 / (steepest + flattest)
	}

	e.Verdict = NotConverged
	switch never := math.Inf(1); {
	case !e.BlewUp && e.Fault == objective.Sound && e.Converged(e.distance):
		e.Verdict, e.Sound, e.StepsNeeded, e.StepsTo99 = Converged, true, 0, 0
	case e.diverged():
		e.Verdict, e.StepsNeeded, e.StepsTo99 = Diverged, never, never
	case e.Separable:
		e.StepsNeeded, e.StepsTo99 = never, never
	case e.Fault == objective.Sound:
		e.AtNoiseFloor = e.Batch > 0 && !e.tooNoisy() && e.hovers()
		e.forecast()
	}
}

func (e *examination) shapeOfOwnLoss() objective.Shape {
	start, parts := e.first().Theta, e.parts
	e.wrongGradient = findWrongGradient(e.Problem, start)
	if e.BlewUp {
		return objective.Shape{Optimum: start, Fault: objective.Sloping}
	}
	if e.wrongGradient == "" {
		e.wrongGradient = findWrongGradient(e.Problem, e.Theta)
	}
	if e.wrongGradient != "" {
		parts = parts.ByLossAlone()
	}
	return parts.ShapeNear(e.Theta)
}

// steady reports whether the rule's course can be forecast and α is constant.
func (r Run) steady() bool { return r.KnownRule && !r.HasSchedule }

// doubled reports whether the loss has more than doubled from this one.
func (r Run) doubled(from float64) bool { return r.Loss-from > math.Abs(from)+1e-12 }

func (e *examination) diverged() bool {
	first, unstable := e.first().Loss, e.Alpha > e.MaxAlpha*(1+1e-12)
	switch {
	case e.BlewUp:
		return true
	case e.Estimated && e.parts.Samples != nil && (e.Batch > 0 || e.HasRule):
		// Jitter alone doubles the loss of a start near a perfect fit.
		return e.doubled(max(first, e.Problem.Loss(make([]float64, len(e.Theta)))))
	case e.Estimated:
		return e.doubled(first)
	case e.steady() && (unstable || e.Batch == 0):
		return unstable
	}
	// With no theory to go by: far worse than both the start and predicting 0.
	return e.Loss > 100*max(first, e.meanSquaredTarget()/2)
}

func (e *examination) meanSquaredTarget() float64 {
	mean, deviation := e.columns.Spread(e.columns.N)
	return mean*mean + deviation*deviation
}

func (e *examination) forecast() {
	if !e.steady() {
		return
	}
	if e.AtNoiseFloor || e.tooNoisy() {
		e.StepsNeeded, e.StepsTo99 = math.Inf(1), math.Inf(1)
		return
	}
	hundredth := floats.Norm(e.distance, 2) / 100
	e.StepsTo99 = e.stepsUntil(func(distance []float64) bool { return floats.Norm(distance, 2) <= hundredth })
	if e.Batch == 0 {
		e.StepsNeeded = e.stepsUntil(e.Converged)
	}
}

// stepsUntil returns the number of steps after which done holds, or +Inf.
func (e *examination) stepsUntil(done func(distance []float64) bool) float64 {
	tooFew, enough := 0.0, 1.0
	for !done(e.After(e.distance, enough, e.Alpha, e.Beta)) {
		tooFew, enough = enough, 2*enough
		if enough > 1e60 {
			return math.Inf(1)
		}
	}
	for enough-tooFew > max(1, 1e-9*enough) {
		if middle := math.Floor((tooFew + enough) / 2); done(e.After(e.distance, middle, e.Alpha, e.Beta)) {
			enough = middle
		} else {
			tooFew = middle
		}
	}
	return enough
}

// tooNoisy reports whether the batches' noise grows faster than descent damps it. A batch's gradient
// is noisier the further θ is from the optimum, so a share of each error comes back as noise.
// If all of it does, the run has no floor to settle on.
func (e *examination) tooNoisy() bool {
	if e.Batch == 0 || !e.KnownRule {
		return false
	}
	α, share := e.AlphaAfter(max(0, e.Steps-1)), 0.0
	for _, axis := range e.Axes {
		share += α * axis.Value / ((1 - e.Beta) * max(0, 2-α*axis.Value/(1+e.Beta)))
	}
	m, batch := float64(e.parts.Samples.M), float64(e.Batch)
	return share*(m-batch)/(batch*(m-1)) >= 1
}

// hovers reports whether the loss still above the least is noise rather than way left to go.
func (e *examination) hovers() bool {
	lastQuarter := len(e.History) * 3 / 4
	recent := e.History[lastQuarter:]
	if recent[0].Theta == nil {
		return false
	}
	excess, centre := 0.0, make([]float64, len(e.Theta))
	for _, point := range recent {
		excess += e.Excess(e.Distances(point.Theta)) / float64(len(recent))
		floats.AddScaled(centre, 1/float64(len(recent)), point.Theta)
	}
	// Noise comes from the residuals. An excess that dwarfs them feeds on itself.
	if !e.own() && max(excess, e.Excess(e.distance)) > 10*e.LeastLoss {
		return false
	}
	if !e.KnownRule || e.Estimated {
		return e.Excess(e.Distances(centre)) < excess/4
	}
	// On average a stochastic run goes where batch descent goes.
	expected := e.Distances(e.first().Theta)
	for i, point := range e.History[:lastQuarter] {
		expected = e.After(expected, float64(e.History[i+1].Step-point.Step), e.AlphaAfter(point.Step), e.Beta)
	}
	return e.Excess(expected) < excess/20
}
