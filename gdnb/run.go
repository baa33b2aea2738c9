package gdnb

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A Run is the result of [Descend].
type Run struct {
	Problem  Problem
	Settings Settings // with Start, Steps and Adam's defaults filled in

	Theta []float64 // where it ended, in the scaling of the problem's data
	Loss  float64   // the loss there, on all samples, with any penalty
	Steps int       // how many updates it made
	Stop  Stop      // why it ended

	// History holds the start, each of the first 400 steps, later steps 0.5% to 1% apart,
	// and the last: under 2,200 points for a million steps, and under 8,200 for any run.
	// The last point of a diverged run may not be finite. With Settings.Patience, the
	// history goes on past Steps.
	//
	// A [Network], or a [Softmax] of over 100 parameters, has its points 5% or one epoch apart,
	// whichever is more, and three epochs if a pass is long and nothing is held out.
	// Past 20,000 parameters, only the first and the last have a Theta.
	History []Point
}

// A Point is the state after one step.
type Point struct {
	Step    int
	Rows    int // samples used so far, counting repeats; Step if the problem has none
	Theta   []float64
	Loss    float64 // on all samples, with any penalty
	HeldOut float64 // the loss on Settings.HeldOut, without a penalty; 0 if there are none
}

// Data returns the samples of the problem, and false if it has none.
func (r Run) Data() (Data, bool) {
	samples := objective.Of(r.Problem).Samples
	return wrap(samples), samples != nil
}

// Model returns the fitted model of a run on [Linear], [Logistic], [Softmax] or [Network], with or without a penalty.
func (r Run) Model() Model {
	parts := objective.Of(r.Problem)
	if parts.Family == nil {
		panic(misuse.Errorf("Model needs a run on gdnb.Linear, Logistic, Softmax or Network: " +
			"for another problem, read the run's Theta"))
	}
	return Model(parts.Model(r.Theta).Handle())
}

// String describes the end of the run in one line.
func (r Run) String() string {
	θ := fmt.Sprintf("θ = %.6g", r.Theta)
	if len(r.Theta) > 100 || objective.Of(r.Problem).Network() != nil {
		θ = words.Count(len(r.Theta), "parameter")
	}
	text := fmt.Sprintf("%s, loss %.6g after %s", θ, r.Loss, words.Count(r.Steps, "step"))
	switch {
	case r.Stop == StopSteps && len(r.History) > 0 && r.Loss-r.History[0].Loss > math.Abs(r.History[0].Loss)/100:
		text += fmt.Sprintf(" (%s, and the loss has grown from %.6g)", r.Stop, r.History[0].Loss)
	case r.Stop != "":
		text += " (" + string(r.Stop) + ")"
	}
	return text
}

const (
	// The gap to the next recorded step is about this fraction of the steps so far. That is
	// finer than a plot can show, and the history grows only with their logarithm.
	recordEvery = 200
	// A model of many parameters has fewer points and, past mostKept, no θ in them but the first and the last.
	recordLargeEvery = 20
	mostKept         = 20_000
	longPass         = 100_000_000 // multiplications
	watchEvery       = 200 * time.Millisecond
)

// A recorder keeps a run's history. At each point, the rules of stop.go say whether to go on.
type recorder struct {
	Run
	parts   objective.Parts
	route   rows.Route
	heldOut rows.Route // nil if nothing is held out
	samples int        // 1 if the problem has none
	epoch   int        // in steps
	large   bool

	nextPoint        int   // the step to record next
	best             Point // on the held-out samples
	watched          time.Time
	firstGradient    float64 // its length, if there is a Tolerance
	separationTested bool
}

func newRecorder(p Problem, s Settings, route rows.Route) *recorder {
	parts := objective.Of(p)
	r := &recorder{Run: Run{Problem: p, Settings: s}, parts: parts, route: route, samples: 1, watched: time.Now()}
	r.epoch, r.large = s.stepsPerEpoch(parts), parts.Family != nil && parts.Large(len(s.Start))
	if parts.Samples != nil {
		r.samples = parts.Samples.M
	}
	if s.HeldOut != (Data{}) {
		heldOut := s.HeldOut.ScaledLike(wrap(parts.Samples)).rows()
		if parts.Family != nil {
			misuse.Refuse(parts.Family.Check(heldOut.Table, heldOut.FittedTarget()))
		}
		r.heldOut = parts.Mean().On(heldOut.Table)
	}
	return r
}

// goOn reports whether to take another step.
func (r *recorder) goOn(step *Step) bool {
	return step.Number < r.nextPoint && !r.mustStop(step) || r.record(step)
}

// record adds the step to the history and reports whether to go on.
func (r *recorder) record(step *Step) bool {
	r.add(step)
	r.Stop = r.reasonToStop()
	if r.Stop != "" {
		if r.Settings.Patience > 0 && r.Stop != StopDiverged {
			r.Theta, r.Loss, r.Steps = slices.Clone(r.best.Theta), r.best.Loss, r.best.Step
		}
		return false
	}
	if r.Settings.Watch != nil && time.Since(r.watched) >= watchEvery {
		r.Settings.Watch(r.Run)
		r.watched = time.Now()
	}
	r.nextPoint = r.Steps + min(r.gap(), r.Settings.Steps-r.Steps)
	return true
}

func (r *recorder) add(step *Step) {
	r.Theta, r.Loss, r.Steps = slices.Clone(step.Theta), r.route.Loss(step.Theta), step.Number
	rowsSeen := r.Steps/r.epoch*r.samples + r.Steps%r.epoch*r.Settings.Batch
	point := Point{Step: r.Steps, Rows: rowsSeen, Theta: slices.Clone(r.Theta), Loss: r.Loss}
	if r.heldOut != nil {
		point.HeldOut = r.heldOut.Loss(r.Theta)
	}
	if point.Step == 0 || point.HeldOut < r.best.HeldOut {
		r.best = point
	}
	if last := len(r.History) - 1; r.large && last > 0 && len(r.Theta) > mostKept {
		r.History[last].Theta = nil
	}
	r.History = append(r.History, point)
}

// gap is the number of steps from the last point to the next.
func (r *recorder) gap() int {
	if !r.large {
		gap := max(1, r.Steps/recordEvery)
		// An even pace would hide a zigzag whose period divides it.
		_, uneven := math.Modf(float64(len(r.History)) * math.Phi)
		return gap + int(uneven*float64(gap))
	}
	// A point takes a pass over the samples, so points are whole epochs apart. A short run still gets four.
	epochs := max(1, r.Steps/recordLargeEvery/r.epoch)
	if r.Settings.Batch > 0 && r.heldOut == nil && r.samples*len(r.Theta) > longPass {
		epochs = max(3, epochs)
	}
	return max(1, min(epochs*r.epoch, r.Settings.Steps/4))
}
