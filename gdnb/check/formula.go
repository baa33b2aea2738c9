package check

import "slices"

// A formula works out a ready-made function as a student's loops would, and holds their variables.
// Each value on the way passes through a named stage. A known mistake is an edit of some stages,
// and the right steps for an input are the values that pass through them.
type formula struct {
	edits    edits
	right    float64 // what the stage would give without the edit that is being made
	previous float64 // the entry before this one, in a stage that has one for each j

	// The loops over the rows and the features.
	X                          [][]float64
	targets, predictions, θ, x []float64 // x is row i of X
	i, j                       int
	m, n                       float64
	z, h, y, residual, feature float64 // z is θ·x, and h is the prediction that is made from it
	isLogistic                 bool
	exponent, power            float64

	// The updates of θ.
	start, lastMeans     []float64 // the θ that came in, and the means in the latest gradient
	lastM, α, oldθ, g    float64
	turn, firstTurn      int // the row that counts, if θ moves after each row
	allRows, size, batch int // batch is the row at which the batch begins
	round                int // the number of the step, the batch or the column
	roundName            string

	// The z-score and the penalty.
	values                      []float64
	value, sum, mean, deviation float64
}

// An edit gives another value for a stage.
type edit struct {
	stage   string
	instead func(f *formula) float64
}

type edits = []edit

// stage gives the right value, unless it is edited. Two edits of one stage are made in turn.
func (f *formula) stage(name string, right float64) float64 {
	for _, e := range f.edits {
		if e.stage == name {
			f.right = right
			right = e.instead(f)
		}
	}
	return right
}

func (f *formula) index(name string, right int) int { return int(f.stage(name, float64(right))) }

// has is a stage that is false in the right formula.
func (f *formula) has(name string) bool { return f.stage(name, 0) != 0 }

// entries passes each entry of a vector through a stage.
func (f *formula) entries(name string, right []float64) []float64 {
	results := make([]float64, len(right))
	f.previous = 0
	for f.j = range right {
		f.previous = f.stage(name, right[f.j])
		results[f.j] = f.previous
	}
	return results
}

func at[N int | float64](stage string, instead func(f *formula) N) edits {
	return edits{{stage, func(f *formula) float64 { return float64(instead(f)) }}}
}

func applying(stage string, change func(float64) float64) edits {
	return at(stage, func(f *formula) float64 { return change(f.right) })
}

func setting(stage string, value float64) edits {
	return applying(stage, func(float64) float64 { return value })
}

func scaling(stage string, factor float64) edits {
	return applying(stage, func(right float64) float64 { return factor * right })
}

// always makes a stage true for has.
func always(stage string) edits { return setting(stage, 1) }

func both(a, b edits) edits { return slices.Concat(a, b) }
