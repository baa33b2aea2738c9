// Package rows holds a table of numbers, and deals its rows out to threads and batches.
package rows

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Scaling maps feature j to (x − Mean[j]) / Deviation[j]. Nil slices change nothing.
type Scaling struct{ Mean, Deviation []float64 }

// Of returns the mean and the deviation that apply to feature j.
func (s Scaling) Of(j int) (mean, deviation float64) {
	if s.Mean == nil {
		return 0, 1
	}
	return s.Mean[j], s.Deviation[j]
}

// Apply scales a row's features in place.
func (s Scaling) Apply(features []float64) {
	for j, mean := range s.Mean {
		features[j] = (features[j] - mean) / s.Deviation[j]
	}
}

// Original returns the θ that does on raw features what θ does on scaled ones. θ is the
// intercepts of one or more lines, and then the slopes of each.
func (s Scaling) Original(θ []float64) []float64 {
	original, n := slices.Clone(θ), len(s.Mean)
	if n == 0 {
		return original
	}
	lines := len(θ) / (n + 1)
	for k := range θ[lines:] {
		original[lines+k] /= s.Deviation[k%n]
		original[k/n] -= original[lines+k] * s.Mean[k%n]
	}
	return original
}

// A Table is M rows of N features and a target, seen through a Scaling.
type Table struct {
	M, N int
	Scaling

	values []float64
	chosen []int32                // a Subset's rows among the values
	copied *lazy.Value[[]float64] // and those rows side by side
}

// Values returns the unscaled rows, the target last. A summarised table has none.
// A Subset copies its rows for this, so a single visit should use Row.
func (t Table) Values() []float64 {
	if t.copied == nil {
		return t.values
	}
	return t.copied.Get(func() []float64 { return t.copy(Scaling{}) })
}

// ScaledValues is Values with the scaling applied.
func (t Table) ScaledValues() []float64 {
	if t.Mean == nil {
		return t.Values()
	}
	return t.copy(t.Scaling)
}

func (t Table) copy(scaling Scaling) []float64 {
	values := NewValues(t.M * (t.N + 1))
	inSpans(t.M, t.N+1, func(from, to int) {
		for i := from; i < to; i++ {
			row := values[i*(t.N+1):]
			copy(row, t.Whole(i))
			scaling.Apply(row)
		}
	})
	return values
}

// Subset returns the chosen rows, without copying them.
func (t Table) Subset(chosen []int32) Table {
	subset := Table{M: len(chosen), N: t.N, Scaling: t.Scaling, values: t.values, chosen: chosen}
	if t.chosen != nil {
		subset.chosen = make([]int32, len(chosen))
		for k, i := range chosen {
			subset.chosen[k] = t.chosen[i]
		}
	}
	subset.copied = new(lazy.Value[[]float64])
	return subset
}

var inOrder = First(ChunkRows)

// Load fills a block with (x − centre)·factor, for up to a chunk of the unscaled rows, from first on.
func (t *Table) Load(block simd.Matrix, first int, centre, factor []float64) {
	if t.chosen != nil {
		simd.Standardise(block, t.values, t.N+1, t.chosen[first:][:block.Rows], centre, factor)
		return
	}
	simd.Standardise(block, t.values[first*(t.N+1):], t.N+1, inOrder[:block.Rows], centre, factor)
}

// Place returns where row i stands in the table that this one is a subset of, if it is one.
func (t *Table) Place(i int) int {
	if t.chosen != nil {
		return int(t.chosen[i])
	}
	return i
}

// Whole returns the unscaled features of row i, followed by its target.
func (t *Table) Whole(i int) []float64 { return t.values[t.Place(i)*(t.N+1):][:t.N+1] }

// Column returns a copy of one unscaled column. Column N is the target.
func (t *Table) Column(j int) []float64 {
	column := make([]float64, t.M)
	for i := range column {
		column[i] = t.At(i, j)
	}
	return column
}

// At returns one unscaled value. Column N is the target.
func (t *Table) At(i, j int) float64 { return t.Whole(i)[j] }

// spare is the capacity after a table's values that saves simd.Logistic a copy of the last rows.
const spare = 2

// Hold makes a table of rows in memory.
func Hold(features int, values []float64) Table {
	return Table{M: len(values) / (features + 1), N: features, values: values}
}

// Pack copies each row of X, followed by its y, into one slice. It may fail on huge
// numbers, and always does on a row of another length or a number that is not finite.
func Pack(X [][]float64, y []float64) (values []float64, sound bool) {
	n := len(X[0])
	values = NewValues(len(X) * (n + 1))
	var faulty atomic.Bool
	inSpans(len(X), n+1, func(from, to int) {
		for i := from; i < to; i++ {
			row := values[i*(n+1):][:n+1]
			copy(row, X[i])
			row[n] = y[i]
			if len(X[i]) != n || !(simd.Dot(X[i], X[i])+y[i]*y[i] <= math.MaxFloat64) {
				faulty.Store(true)
			}
		}
	})
	return values, !faulty.Load()
}

// Summarised reports whether the rows are gone.
func (t Table) Summarised() bool { return t.values == nil }

// Row returns the unscaled features and the target of row i.
func (t Table) Row(i int) (features []float64, target float64) {
	row := t.Whole(i)
	return row[:t.N], row[t.N]
}

// Matrix returns the X of the formulas: for each row, x₀ = 1 and then the scaled features.
func (t Table) Matrix() [][]float64 {
	width := t.N + 1
	X, values := make([][]float64, t.M), make([]float64, t.M*width)
	for i := range X {
		X[i] = values[i*width:][:width:width]
		X[i][0] = 1
		copy(X[i][1:], t.Whole(i))
		t.Apply(X[i][1:])
	}
	return X
}
