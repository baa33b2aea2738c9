package gdnb

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Data is m samples, each of n features and a target, with the columns' names and
// scaling. It never changes: methods return new values and copies.
type Data dataset.Handle

// XY returns data with one feature, named "x", and a target named "y".
func XY(x, y []float64) Data {
	X := make([][]float64, len(x))
	for i := range x {
		X[i] = x[i : i+1]
	}
	return newData(X, y, func(int) string { return "x" })
}

// NewData returns data with one row of X for each sample. The rows hold the
// features alone, without x₀ = 1. They are named "x1", "x2", … and the target "y".
func NewData(X [][]float64, y []float64) Data {
	return newData(X, y, func(j int) string { return fmt.Sprint("x", j+1) })
}

func newData(X [][]float64, y []float64, name func(j int) string) Data {
	if len(X) != len(y) {
		panic(misuse.Errorf("there are %d samples of x but %d of y: give one y for each", len(X), len(y)))
	}
	if len(X) == 0 || len(X[0]) == 0 {
		panic(misuse.Errorf("the data is empty: give at least one sample with one feature"))
	}
	n := len(X[0])
	schema := dataset.Schema{Target: "y"}
	for j := range n {
		schema.Inputs = append(schema.Inputs, dataset.Input{Name: name(j)})
	}
	values, sound := rows.Pack(X, y)
	if !sound {
		requireNumbers(X, y, name)
	}
	return wrap(dataset.New(schema, values))
}

func requireNumbers(X [][]float64, y []float64, name func(j int) string) {
	for i, x := range X {
		if len(x) != len(X[0]) {
			panic(misuse.Errorf("X[%d] has %d features but X[0] has %d: give every row the same number",
				i, len(x), len(X[0])))
		}
		if j := slices.IndexFunc(x, notFinite); j >= 0 {
			panic(misuse.Errorf("%s is %v at index %d: remove that sample or give it a number", name(j), x[j], i))
		}
	}
	if i := slices.IndexFunc(y, notFinite); i >= 0 {
		panic(misuse.Errorf("y is %v at index %d: remove that sample or give it a number", y[i], i))
	}
}

func notFinite(x float64) bool { return !objective.Finite(x) }

func quoted(names []string) string { return words.Names(names, 12) }

func wrap(set *dataset.Set) Data { return Data(set.Handle()) }

func (d Data) set() *dataset.Set {
	set := dataset.Handle(d).Set()
	if set == nil || set.M == 0 {
		panic(misuse.Errorf("the data is empty: make it with gdnb.XY, gdnb.NewData or frame.Data"))
	}
	return set
}

// rows is set for callers that visit the samples.
func (d Data) rows() *dataset.Set {
	set := d.set()
	if set.Summarised() {
		misuse.Refuse(dataset.ErrNoRows)
	}
	return set
}

// Named returns the data with new names: the target's, then one for each feature.
// Logarithms and polynomial terms are named after them.
func (d Data) Named(target string, features ...string) Data {
	if n := d.set().Raw().N; len(features) != n {
		panic(misuse.Errorf("Named got %d feature names for %d features: give the target's name, "+
			"then one for each feature", len(features), n))
	}
	for j, name := range features {
		if name == target || slices.Contains(features[:j], name) {
			panic(misuse.Errorf("two columns are named %q: give each its own name", name))
		}
	}
	return wrap(d.set().Renamed(target, features))
}

// Len returns m, the number of samples.
func (d Data) Len() int { return d.set().M }

// Features returns the features' names. A text column has one feature, named
// "column=category", for each category but the first.
func (d Data) Features() []string { return d.set().Features() }

// Target returns the target's name.
func (d Data) Target() string { return d.set().FittedTarget() }

// Notes says what was left out or changed on the way to this data.
func (d Data) Notes() []string { return slices.Clone(d.set().Notes) }

// X returns the matrix of the formulas: one row for each sample, holding x₀ = 1 and
// then the features, z-scored if the data is.
func (d Data) X() [][]float64 { return d.rows().Matrix() }

// Y returns the targets, which are never scaled.
func (d Data) Y() []float64 { return d.rows().Column(d.set().N) }

// Column returns the target or one feature, z-scored if the data is. A column that
// [Data.Log] replaced comes back as it was.
func (d Data) Column(name string) []float64 {
	if name == d.Target() {
		return d.Y()
	}
	j := slices.Index(d.Features(), name)
	if j < 0 && d.set().Transformed() && slices.Contains(append(d.set().Encoded(), d.set().Target), name) {
		return wrap(d.set().Raw()).Column(name)
	}
	if j < 0 {
		panic(misuse.Errorf("there is no column %q: choose one of %s", name, quoted(append(d.Features(), d.Target()))))
	}
	mean, deviation := d.set().Of(j)
	column := d.rows().Column(j)
	for i, x := range column {
		column[i] = (x - mean) / deviation
	}
	return column
}

// Split holds out a share of the samples, chosen by seed, for testing. Split before
// z-scoring, so that the held-out samples have no say in the scaling.
func (d Data) Split(heldOut float64, seed uint64) (train, test Data) {
	set := d.rows()
	if !(heldOut > 0 && heldOut < 1) || set.M < 2 {
		panic(misuse.Errorf("cannot hold out %v of %d samples: give a share between 0 and 1, such as 0.2, "+
			"and at least 2 samples", heldOut, set.M))
	}
	order := rows.NewBatches(set.M, seed, false).Next(set.M)
	held := min(max(1, int(math.Round(heldOut*float64(set.M)))), set.M-1)
	return wrap(set.Subset(order[held:])), wrap(set.Subset(order[:held]))
}

// String describes the data in one line.
func (d Data) String() string {
	if d == (Data{}) {
		return "no data: it was never made, or loading it failed"
	}
	text := fmt.Sprintf("%s: %s from %s", words.Count(d.Len(), "sample"), d.Target(), strings.Join(d.Features(), ", "))
	if d.set().Mean != nil {
		text += " (z-scored)"
	}
	return text
}
