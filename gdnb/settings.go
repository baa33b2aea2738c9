package gdnb

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// Settings say how to descend. Only Alpha is required, and [Tune] can choose that.
type Settings struct {
	// Alpha is the learning rate α, above 0.
	Alpha float64
	// Steps is the most updates to make; 0 means 1000.
	Steps int
	// Epochs is the most passes over the samples, in place of Steps.
	Epochs int
	// Start is the first θ; nil means zeros, or a random start for a [Network].
	Start []float64

	// Batch is how many samples a step uses: 0 for all (batch descent), 1 for
	// stochastic descent, more for mini-batches. An epoch's last batch may be smaller.
	Batch int
	// Seed decides how the samples are shuffled before each epoch, and where a network starts.
	Seed uint64
	// InOrder turns the shuffling off.
	InOrder bool

	// Rule turns a gradient into an update; nil means θ ← θ − α∇J.
	Rule Rule
	// Schedule changes α from step to step; nil keeps it constant.
	Schedule Schedule

	// LossBelow stops the run once the loss is under it; 0 means never.
	LossBelow float64
	// Tolerance stops the run once the gradient has shrunk to this share of its first
	// length; 0 means never. It is tested at the steps that the history keeps.
	Tolerance float64
	// HeldOut are samples that the run does not learn from. Their loss is recorded in
	// [Point]. Give them as they are: they are transformed and scaled like the problem's.
	HeldOut Data
	// Patience stops the run early, once that many steps have not lowered the HeldOut loss;
	// 0 means never. The run then has the θ at which that loss was least.
	Patience int
	// Context, once cancelled, stops the run and returns it as it stands.
	Context context.Context
	// Watch is shown the run so far, at most five times a second.
	Watch func(Run)

	solving    bool // stop once more steps cannot help
	adaptive   bool // α follows the curvature
	untilLevel bool // stop once a network has levelled off
}

// completed checks s and fills in its defaults. Epochs become Steps, and a Batch of
// every sample becomes 0.
func (s Settings) completed(p objective.Parts) Settings {
	s.check()
	if p.Samples == nil && (s.Batch > 0 || s.HeldOut != Data{}) {
		panic(misuse.Errorf("this problem has no samples to batch or hold out: leave Batch and HeldOut out, " +
			"or make the problem with gdnb.PerRow"))
	}
	if !s.stochastic(p) {
		s.Batch = 0
	}
	s.Start = s.start(p)
	switch adam := s.Rule.(type) {
	case Adam:
		s.Rule = adam.completed()
	case *Adam:
		s.Rule = adam.completed()
	}
	if s.Epochs > 0 {
		epoch := s.stepsPerEpoch(p)
		s.Steps, s.Epochs = min(s.Epochs, math.MaxInt/epoch)*epoch, 0
	}
	s.Steps = cmp.Or(s.Steps, 1000)
	return s
}

// stochastic reports whether a step uses only some of the samples.
func (s Settings) stochastic(p objective.Parts) bool {
	if p.Samples == nil || s.Batch <= 0 || s.Batch >= p.Samples.M {
		return false
	}
	wrap(p.Samples).rows() // refuses streamed data
	return true
}

func (s Settings) stepsPerEpoch(p objective.Parts) int {
	if !s.stochastic(p) {
		return 1
	}
	return (p.Samples.M + s.Batch - 1) / s.Batch
}

// start returns a copy of the first θ.
func (s Settings) start(p objective.Parts) []float64 {
	if s.Start == nil && p.Network() != nil {
		return p.Network().Widths.Start(s.Seed)
	}
	if s.Start == nil && p.Samples != nil {
		return make([]float64, p.Parameters())
	}
	if len(s.Start) == 0 {
		panic(misuse.Errorf("this problem does not say how many parameters it has: set Start, such as []float64{0, 0}"))
	}
	if !objective.Finite(s.Start...) {
		panic(misuse.Errorf("Start is %v: give a finite number for each parameter", s.Start))
	}
	p.Require(s.Start)
	return slices.Clone(s.Start)
}

func (s Settings) check() {
	switch {
	case !(s.Alpha > 0) || notFinite(s.Alpha):
		panic(misuse.Errorf("Alpha is %v: set it to a number above 0, such as 0.01, or let gdnb.Tune choose it",
			s.Alpha))
	case min(s.Steps, s.Epochs, s.Batch) < 0:
		panic(misuse.Errorf("Steps, Epochs and Batch are %d, %d and %d: make each 0 or more",
			s.Steps, s.Epochs, s.Batch))
	case s.Steps > 0 && s.Epochs > 0:
		panic(misuse.Errorf("both Steps and Epochs are set: keep one of them"))
	case s.Patience < 0 || s.Patience > 0 && s.HeldOut == (Data{}):
		panic(misuse.Errorf("Patience is %d: give a number of steps, and HeldOut samples to watch", s.Patience))
	case !(s.Tolerance >= 0) || math.IsNaN(s.LossBelow):
		panic(misuse.Errorf("Tolerance is %v and LossBelow is %v: give numbers, the Tolerance 0 or more",
			s.Tolerance, s.LossBelow))
	}
}

// A Schedule returns what α is multiplied by, given how many steps are done.
type Schedule func(stepsDone int) float64

// Decay returns the schedule 1/(1 + t/halfAt), which halves α after halfAt steps.
// It is slow enough to reach the optimum from anywhere, and fast enough to quiet the
// noise of stochastic descent.
func Decay(halfAt int) Schedule {
	if halfAt <= 0 {
		panic(misuse.Errorf("Decay got %d: give the number of steps after which α is halved, such as 100", halfAt))
	}
	return decay(halfAt).factor
}

type decay float64

func (halfAt decay) factor(t int) float64 { return 1 / (1 + float64(t)/float64(halfAt)) }

// alphaAfter applies the schedule, if there is one.
func (s *Settings) alphaAfter(stepsDone int) float64 {
	if s.Schedule == nil {
		return s.Alpha
	}
	factor := s.Schedule(stepsDone)
	if factor < 0 || notFinite(factor) {
		panic(misuse.Errorf("the Schedule returned %v after %d steps: make it return a finite number, 0 or more",
			factor, stepsDone))
	}
	return s.Alpha * factor
}

// MarshalText writes the halfAt of a schedule from [Decay], so that a notebook can keep it
// between cells. It fails for any other schedule.
func (s Schedule) MarshalText() ([]byte, error) {
	// All values of one method share their code.
	if reflect.ValueOf(s).Pointer() != reflect.ValueOf(decay(1).factor).Pointer() {
		return nil, errors.New("only a schedule from gdnb.Decay can be written as text")
	}
	const t = math.MaxInt
	halfAt := math.Round(t / (1/s(t) - 1))
	return strconv.AppendFloat(nil, halfAt, 'f', -1, 64), nil
}

// UnmarshalText reads what [Schedule.MarshalText] wrote.
func (s *Schedule) UnmarshalText(text []byte) error {
	halfAt, err := strconv.ParseFloat(string(text), 64)
	if err == nil {
		*s = decay(halfAt).factor
	}
	return err
}
