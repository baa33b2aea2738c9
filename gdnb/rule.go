package gdnb

import (
	"cmp"
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// A Rule moves θ, given the gradient there. What it must remember between steps goes
// in [Step.Memory], so that one value serves any number of runs.
type Rule interface {
	Update(step *Step)
}

// A Step is what a [Rule] works on. The rule changes Theta in place.
type Step struct {
	Theta    []float64
	Gradient []float64
	Alpha    float64 // with the schedule applied
	Number   int     // 1 for the first step

	memory    [][]float64
	restarted int // the step at which Nesterov last lost its momentum
}

// Memory returns vector number k, from 0. Each is as long as θ, starts as zeros, and
// lasts for the run.
func (s *Step) Memory(k int) []float64 {
	for len(s.memory) <= k {
		s.memory = append(s.memory, make([]float64, len(s.Theta)))
	}
	return s.memory[k]
}

// plain is θ ← θ − α∇J. The whole gradient is known before any parameter moves.
type plain struct{}

func (plain) Update(s *Step) {
	for j, slope := range s.Gradient {
		s.Theta[j] -= s.Alpha * slope
	}
}

// Momentum is the heavy-ball rule, which gathers speed along a valley:
//
//	v ← βv + ∇J,  θ ← θ − αv
type Momentum struct {
	Beta float64 // the share of v that is kept, from 0 to under 1, such as 0.9
}

// Update takes one step.
func (m Momentum) Update(s *Step) {
	β, velocity := m.beta(), s.Memory(0)
	for j, slope := range s.Gradient {
		velocity[j] = β*velocity[j] + slope
		s.Theta[j] -= s.Alpha * velocity[j]
	}
}

func (m Momentum) beta() float64 { return share("Momentum's Beta", m.Beta, 0.9) }

// Nesterov is one of the rules that [Solve] uses. It gathers momentum until it runs uphill, and then
// starts afresh (O'Donoghue and Candès, 2015). At k steps from the last such restart:
//
//	x ← θ − α∇J,  θ ← x + (k − 1)/(k + 2) · (x − the last x)
type Nesterov struct{}

// Update takes one step.
func (Nesterov) Update(s *Step) {
	last, uphill := s.Memory(0), 0.0
	for j, slope := range s.Gradient {
		uphill += slope * (s.Theta[j] - s.Alpha*slope - last[j])
	}
	if uphill > 0 {
		s.restarted = s.Number - 1
	}
	k := float64(s.Number - s.restarted)
	for j, slope := range s.Gradient {
		x := s.Theta[j] - s.Alpha*slope
		s.Theta[j], last[j] = x+(k-1)/(k+2)*(x-last[j]), x
	}
}

// Adam (Kingma and Ba, 2015) gives each parameter a step of about α, however steep
// the loss is along it. At step t:
//
//	m ← β₁m + (1 − β₁)∇J,  v ← β₂v + (1 − β₂)(∇J)²
//	θ ← θ − α · m/(1 − β₁ᵗ) / (√(v/(1 − β₂ᵗ)) + ε)
//
// A run's Settings hold the values that were used.
type Adam struct {
	Beta1   float64 // 0 means 0.9
	Beta2   float64 // 0 means 0.999
	Epsilon float64 // 0 means 1e-8
}

// Update takes one step.
func (a Adam) Update(s *Step) {
	a = a.completed()
	β1, β2, ε := a.Beta1, a.Beta2, a.Epsilon
	m, v, t := s.Memory(0), s.Memory(1), float64(s.Number)
	// Both averages start at zero, and these undo that pull.
	filled1, filled2 := 1-math.Pow(β1, t), 1-math.Pow(β2, t)
	for j, slope := range s.Gradient {
		m[j] = β1*m[j] + (1-β1)*slope
		v[j] = β2*v[j] + (1-β2)*slope*slope
		s.Theta[j] -= s.Alpha * (m[j] / filled1) / (math.Sqrt(v[j]/filled2) + ε)
	}
}

func (a Adam) completed() Adam {
	return Adam{
		Beta1:   share("Adam's Beta1", cmp.Or(a.Beta1, 0.9), 0.9),
		Beta2:   share("Adam's Beta2", cmp.Or(a.Beta2, 0.999), 0.999),
		Epsilon: share("Adam's Epsilon", cmp.Or(a.Epsilon, 1e-8), 1e-8),
	}
}

func share(name string, value, usual float64) float64 {
	if !(value >= 0 && value < 1) {
		panic(misuse.Errorf("%s is %v: set it between 0 and 1, such as %v", name, value, usual))
	}
	return value
}

// LBFGS is a rule that learns the curvature of the loss from its last 20 steps, and aims each
// step at the bottom of that bowl. It halves a step until the loss falls, so α sets only the
// first. It needs all the samples in every step, and no Schedule.
type LBFGS struct{ search *objective.QuasiNewton }

// Update takes one step.
func (l LBFGS) Update(s *Step) {
	if l.search == nil {
		panic(misuse.Errorf("LBFGS needs the loss as well as its gradient: give gdnb.LBFGS{} itself as Settings.Rule"))
	}
	l.search.Step(s.Theta, s.Gradient, s.Alpha)
}

// momentumOf returns β for the rules whose course can be forecast.
func momentumOf(rule Rule) (β float64, known bool) {
	switch rule := rule.(type) {
	case nil:
		return 0, true
	case Momentum:
		return rule.beta(), true
	case *Momentum:
		return rule.beta(), true
	}
	return 0, false
}
