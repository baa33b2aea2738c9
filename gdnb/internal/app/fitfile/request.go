package fitfile

import (
	"runtime"

	"github.com/gdnb/gdnb/gdnb"
)

// A Request says what to fit. What its Settings leave out is chosen by [gdnb.Solve].
type Request struct {
	Source
	Target   string
	Features []string // nil for the default columns
	Drop     []string // columns to take out of the default ones

	Logistic     bool
	Linear       bool    // fit a line although the target is two words
	Positive     string  // the class that counts as 1, or "" for the usual choice
	Threshold    float64 // the probability from which it guesses that class; 0 means a half
	Ridge, Lasso Penalty
	Folds        int // 0 for no cross-validation, unless a penalty is Auto
	Degree       int
	Log          []string
	Hidden       []int // the widths of a network's hidden layers

	Settings gdnb.Settings
	Raw      bool // do not z-score
	// ForReport asks for the rows, the Columns, the Unused and the HeldOut score as well.
	ForReport bool
}

// A Penalty is a λ, or the wish to have one chosen by folds.
type Penalty struct {
	Lambda float64
	Auto   bool
}

// ChoosesLambda reports whether a penalty is Auto.
func (r Request) ChoosesLambda() bool { return r.Ridge.Auto || r.Lasso.Auto }

// transform takes the logarithms, and then adds the polynomial terms.
func (r Request) transform(d gdnb.Data) gdnb.Data {
	if r.Log != nil {
		runtime.GC() // an earlier copy makes room for this one
		d = d.Log(r.Log...)
	}
	if r.Degree > 1 {
		runtime.GC()
		d = d.Polynomial(r.Degree)
	}
	return d
}

// loss is where the request chooses a family. After the fit, everything asks the model for it.
func (r Request) loss(d gdnb.Data) gdnb.Problem {
	pose := gdnb.Linear
	if len(setOf(d).Classes) > 2 {
		pose = gdnb.Softmax
	} else if r.Logistic {
		pose = gdnb.Logistic
	}
	if r.Hidden != nil {
		return gdnb.Network(pose(d), r.Hidden...)
	}
	return pose(d)
}

// model is the run's, with the threshold that was asked for.
func (r Request) model(run gdnb.Run) gdnb.Model {
	if r.Threshold == 0 {
		return run.Model()
	}
	return run.Model().WithThreshold(r.Threshold)
}

// rowFlags names the flags that keep the rows in memory. With none, least squares needs
// only sums over the rows, penalised or not, so the file may be larger than memory.
func (r Request) rowFlags() []string {
	return applying([]phrase{
		{"--hidden", r.Hidden != nil},
		{"--logistic", r.Logistic},
		{"--degree", r.Degree > 1},
		{"--log", r.Log != nil},
		{"--lasso auto", r.Lasso.Auto},
		{"--ridge auto", r.Ridge.Auto},
		{"--folds", r.Folds > 0},
		{"--report", r.ForReport},
		{"--batch", r.Settings.Batch > 0},
	})
}

// descentFlags names the flags that overrule gdnb's own settings.
func (r Request) descentFlags() []string {
	return applying([]phrase{
		{"--alpha", r.Settings.Alpha != 0},
		{"--steps", r.Settings.Steps != 0},
		{"--batch", r.Settings.Batch != 0},
		{"--raw", r.Raw},
	})
}
