package gdnb

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Fit z-scores d and descends, with the settings that [Tune] chooses, until θ has
// converged as far as float64 allows. [Run.Diagnose] says whether it got there.
func Fit(d Data) Run { return Solve(Linear(d.ZScore())) }

// Solve chooses what the settings leave out, and descends until θ has converged as far as
// float64 allows. [Run.Diagnose] says whether it got there. Z-score the data first.
//
// On plain least squares, or with an Alpha, Batch, Rule or Schedule, it chooses as [Tune]
// does. On [Logistic] and [Softmax] with no lasso it uses [LBFGS]. Otherwise it uses [Nesterov]'s
// momentum, with an α that follows the curvature.
//
// A [Network] has no optimum to reach. It gets [Adam] with α = 0.003 and, past 256 samples,
// batches of 64. It runs until it levels off or, with HeldOut samples, until their loss stops falling.
func Solve(p Problem, settings ...Settings) Run {
	if len(settings) > 1 {
		panic(misuse.Errorf("Solve got %d Settings: give one, or none", len(settings)))
	}
	parts, s := partsOf(p), Settings{}
	if len(settings) == 1 {
		s = settings[0]
	}
	s.solving = true
	if parts.Network() != nil {
		return Descend(p, s.forNetwork(parts))
	}
	start := s.start(parts)
	if parts.PlainLeastSquares() || s.Alpha != 0 || s.stochastic(parts) || s.Rule != nil || s.Schedule != nil {
		return Descend(p, s.tuned(parts, start))
	}

	route := parts.Route(math.MaxInt32)
	gradient := objective.GradientAt(route, start)
	s.Rule, s.Alpha, s.adaptive = Nesterov{}, objective.FirstAlpha(route, start, gradient), true
	if parts.MaySeparate() && parts.L1 == 0 {
		s.Rule = LBFGS{}
	}
	if s.Steps != 0 || s.Epochs != 0 {
		return Descend(p, s)
	}
	s.Steps = parts.AffordableSteps(len(start))
	if s.Tolerance == 0 {
		s.Tolerance = parts.SettledShare()
		// A start near the optimum has little gradient left to shrink.
		if length := floats.Norm(gradient, 2); s.Start != nil && parts.Family != nil && length > 0 {
			s.Tolerance *= max(1, floats.Norm(objective.GradientAt(route, make([]float64, len(start))), 2)/length)
		}
	}
	return Descend(p, s)
}

// Tune fills in what s leaves out for descending on Linear(d), from the curvature of
// the loss and without the exact answer.
//
// With no Alpha it chooses one. It then adds [Momentum] if the loss is a narrow
// valley, or [Decay] if s has a Batch. With neither Steps nor Epochs it allows enough
// steps to converge, up to four million, and sets a Tolerance to stop at.
func Tune(d Data, s Settings) Settings { return s.tuned(objective.Of(Linear(d)), s.Start) }

func (s Settings) tuned(p objective.Parts, start []float64) Settings {
	steepest, flattest := p.CurvaturesAtStart(start)
	switch {
	case s.Alpha != 0:
	case s.stochastic(p):
		s.Alpha = p.SafeBatchAlpha(steepest, s.Batch)
		if s.Schedule == nil {
			s.Schedule = Decay(int(min(math.Ceil(10/(s.Alpha*flattest)), objective.MostSteps)))
		}
	case s.Rule != nil || !p.PlainLeastSquares():
		s.Alpha = 1 / steepest
	case steepest/flattest > objective.NarrowValley:
		// This damps the flattest direction critically. The textbook α, four times as
		// large, takes half the steps but first lets the loss grow enormously.
		s.Alpha = 1 / steepest
		s.Rule = Momentum{Beta: min(math.Pow(1-math.Sqrt(flattest/steepest), 2), 1-1e-7)}
	default:
		s.Alpha = 2 / (steepest + flattest)
	}
	if s.Steps != 0 || s.Epochs != 0 {
		return s
	}

	shrink := p.SettledShare()
	tolerance := shrink * flattest / steepest
	if p.Bowl == nil {
		tolerance = shrink // nothing else would end the run, so it must be within reach
	}
	s.Tolerance = cmp.Or(s.Tolerance, tolerance)
	steps := float64(objective.MostSteps)
	β, known := momentumOf(s.Rule)
	rate := max(objective.LogShrink(s.Alpha*steepest, β), objective.LogShrink(s.Alpha*flattest, β))
	switch {
	case s.stochastic(p):
		steps = max(1000/(s.Alpha*flattest), 20*float64(p.Samples.M/s.Batch))
		if p.Large(p.Parameters()) {
			steps = min(steps, 1000*float64(p.Samples.M/s.Batch))
		}
	case p.Bowl == nil:
		steps = float64(p.AffordableSteps(len(start)))
	case known && rate < 0 && s.Schedule == nil:
		steps = 10 + 1.3*math.Log(shrink)/rate
	}
	s.Steps = int(max(10, min(steps, objective.MostSteps)))
	return s
}

// forNetwork fills in what s leaves out. A network has no curvature that would decide the settings,
// so these are usual ones.
func (s Settings) forNetwork(parts objective.Parts) Settings {
	const (
		usualBatch, fewSamples = 64, 256
		fewestEpochs           = 20
		mostSteps              = 50_000
		mostMultiplications    = 1e11 // about ten seconds
	)
	m := parts.Samples.M
	if s.Rule == nil {
		s.Rule = Adam{}
	}
	s.Alpha = cmp.Or(s.Alpha, 0.003)
	if s.Batch == 0 && m > fewSamples {
		s.Batch = usualBatch
	}
	if s.Steps != 0 || s.Epochs != 0 {
		return s
	}
	batch, epoch := cmp.Or(min(s.Batch, m), m), s.stepsPerEpoch(parts)
	s.Steps = max(fewestEpochs*epoch, int(min(mostSteps, mostMultiplications/float64(batch*parts.Parameters()))))
	s.untilLevel = true
	if s.HeldOut != (Data{}) {
		s.Patience = cmp.Or(s.Patience, max(500, 10*epoch))
	}
	return s
}

// adaptiveAlpha lets α grow, ever more slowly, but never past 1 / the curvature that the
// last step met. A log loss flattens as it falls, so an α that is safe at first soon crawls.
type adaptiveAlpha struct {
	Rule
	θ, gradient []float64 // at the last step
}

func (a *adaptiveAlpha) Update(s *Step) {
	if a.θ != nil {
		floats.Sub(a.θ, s.Theta)
		floats.Sub(a.gradient, s.Gradient)
		s.Alpha *= 1 + 4/float64(s.Number)
		if limit := 1 / objective.Curvature(a.θ, a.gradient); limit > 0 && limit < s.Alpha {
			s.Alpha = limit
		}
	}
	a.θ, a.gradient = append(a.θ[:0], s.Theta...), append(a.gradient[:0], s.Gradient...)
	a.Rule.Update(s)
}

// cautious takes a step back, and halves α, wherever a loss of the user's is NaN or +Inf,
// as log θ is at 0 and below.
type cautious struct {
	Rule
	route       rows.Route
	θ, gradient []float64 // where the last step began
}

func (c *cautious) Update(s *Step) {
	// A measured gradient is NaN just inside the edge, too.
	if objective.Finite(s.Gradient...) || c.θ == nil {
		c.θ, c.gradient = append(c.θ[:0], s.Theta...), append(c.gradient[:0], s.Gradient...)
	}
	c.Rule.Update(s)
	for halvings := 0; halvings < 60 && !(c.route.Loss(s.Theta) < math.Inf(1)); halvings++ {
		copy(s.Theta, c.θ)
		copy(s.Gradient, c.gradient)
		s.Alpha /= 2
		s.restarted = s.Number - 1 // with no momentum
		c.Rule.Update(s)
	}
}
