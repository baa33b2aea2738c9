package gdnb

import (
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Descend walks downhill on p's loss from s.Start: it takes the gradient, updates θ,
// and repeats until one of the reasons in [Stop] holds. The same settings give the
// same run.
func Descend(p Problem, s Settings) Run {
	parts := partsOf(p)
	s = s.completed(parts)
	route := parts.Route(s.Steps) // p.Loss and p.Gradient, by the cheapest arithmetic
	log := newRecorder(p, s, route)
	step := &Step{Theta: slices.Clone(s.Start), Gradient: make([]float64, len(s.Start)), Alpha: s.Alpha}
	if isPlainStochastic(parts, s) {
		return descendRowByRow(parts, s, step, log)
	}
	gradient, rule := gradientFor(parts, route, s), ruleFor(parts, route, s)

	for log.goOn(step) {
		if s.Schedule != nil {
			step.Alpha = s.alphaAfter(step.Number)
		}
		step.Number++
		gradient(step.Gradient, step.Theta)
		rule.Update(step)
	}
	return log.Run
}

// gradientFor returns what writes each step's gradient: on all samples, or on the next batch.
func gradientFor(parts objective.Parts, route rows.Route, s Settings) func(dst, θ []float64) {
	if s.Batch == 0 {
		return route.Gradient
	}
	mean, batches := parts.Mean(), rows.NewBatches(parts.Samples.M, s.Seed, s.InOrder)
	return func(dst, θ []float64) {
		mean.BatchGradient(dst, θ, batches.Next(s.Batch))
		if parts.L2 > 0 {
			parts.AddRidgeSlope(dst, θ)
		}
	}
}

func ruleFor(parts objective.Parts, route rows.Route, s Settings) Rule {
	rule := s.Rule
	switch given := rule.(type) {
	case nil:
		rule = plain{}
	case Adam:
		if parts.Network() != nil {
			rule = tunedAdam(given)
		}
	case LBFGS:
		if s.Batch > 0 || s.Schedule != nil {
			panic(misuse.Errorf("LBFGS chooses the length of each step from the loss on all samples: " +
				"leave Batch and Schedule out"))
		}
		return LBFGS{&objective.QuasiNewton{Parts: parts, Route: route}}
	}
	if parts.L1 > 0 {
		rule = &lassoRule{Rule: rule, λ: parts.L1, spared: parts.Spared()}
	}
	if s.adaptive && parts.Family == nil {
		rule = &cautious{Rule: rule, route: route}
	}
	if s.adaptive {
		rule = &adaptiveAlpha{Rule: rule}
	}
	return rule
}

// The rest of this file is shortcuts, which take the same steps in less time.

func isPlainStochastic(parts objective.Parts, s Settings) bool {
	return parts.PlainLeastSquares() && s.Batch == 1 && s.Rule == nil && s.Schedule == nil && s.LossBelow == 0
}

// descendRowByRow takes many steps in one call. A step on one sample is so short that the
// calls around it would take most of the time.
func descendRowByRow(parts objective.Parts, s Settings, step *Step, log *recorder) Run {
	batches := rows.NewBatches(parts.Samples.M, s.Seed, s.InOrder)
	for log.goOn(step) {
		samples := batches.Next(log.nextPoint - step.Number)
		parts.Bowl.StepOnEach(step.Theta, samples, s.Alpha)
		step.Number += len(samples)
	}
	return log.Run
}

// tunedAdam takes Adam's steps, several parameters at a time.
type tunedAdam Adam

func (a tunedAdam) Update(s *Step) {
	t := float64(s.Number)
	filled1, root2 := 1-math.Pow(a.Beta1, t), math.Sqrt(1-math.Pow(a.Beta2, t))
	simd.Adam(s.Theta, s.Memory(0), s.Memory(1), s.Gradient, a.Beta1, a.Beta2, s.Alpha*root2/filled1, a.Epsilon*root2)
}
