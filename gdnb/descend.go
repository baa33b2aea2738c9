package gdnb

import "slices"

// Descend walks downhill on p's loss from s.Start: it takes the gradient, updates θ,
// and repeats until one of the reasons in [Stop] holds. The same settings give the
// same run.
func Descend(p Problem, s Settings) Run {
	s = s.completed(p)
	slope := newSlope(p, s)
	log := newRecorder(p, s, slope)
	defer log.release()

	rule := s.Rule
	if rule == nil {
		rule = plain{}
	}
	step := &Step{Theta: slices.Clone(s.Start), Gradient: make([]float64, len(s.Start)), Alpha: s.Alpha}

	for log.record(step) {
		for until := log.nextRecord(); step.Number < until && !log.mustStop(step); {
			if slope.takeSteps != nil {
				step.Number += slope.takeSteps(step.Theta, until-step.Number)
				continue
			}
			if s.Schedule != nil {
				step.Alpha = s.Schedule.scale(s.Alpha, step.Number)
			}
			step.Number++
			slope.next(step.Gradient, step.Theta)
			rule.Update(step)
		}
	}
	return log.run
}
