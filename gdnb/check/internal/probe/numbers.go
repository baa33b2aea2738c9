package probe

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// In this file a nil list of numbers stands for a result that could not be had.

// noise is the size under which a number counts as 0.
const noise = 1e-11

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func largest(numbers []float64) float64 { return floats.Norm(numbers, math.Inf(1)) }

func zero(numbers []float64) bool { return largest(numbers) < noise }

func near(a, b float64) bool { return math.Abs(a-b) <= noise+2e-6*math.Abs(b) }

// same compares to about six digits. An entry that should be 0 carries its neighbours' rounding error.
func same(a, b []float64) bool {
	floor := 1e-8 * largest(b)
	return a != nil && b != nil && finite(floor) &&
		slices.EqualFunc(a, b, func(a, b float64) bool { return near(a, b) || math.Abs(a-b) <= floor })
}

// ratio finds the r for which a = r·b, if there is just one.
func ratio(a, b []float64) (r float64, ok bool) {
	if len(a) != len(b) || zero(b) || !finite(largest(b)) {
		return 0, false
	}
	k := floats.MaxIdx(each(b, math.Abs))
	r = a[k] / b[k]
	return r, same(a, times(r, b))
}

func all[T any](list []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !ok(x) })
}

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !keep(x) })
}

func indexed[T, U any](list []T, f func(k int, x T) U) (results []U) {
	results = slices.Grow(results, len(list))
	for k, x := range list {
		results = append(results, f(k, x))
	}
	return results
}

func each[T, U any](list []T, f func(T) U) []U {
	return indexed(list, func(_ int, x T) U { return f(x) })
}

func times(factor float64, numbers []float64) []float64 {
	return each(numbers, func(x float64) float64 { return factor * x })
}

// minus is a − b, with 0 where they differ only by rounding. A single b serves for every entry.
func minus(a, b []float64) []float64 {
	if len(b) != len(a) && len(b) != 1 {
		return nil
	}
	return indexed(a, func(k int, x float64) float64 {
		if difference := x - b[k%len(b)]; math.Abs(difference) > 1e-12*math.Abs(x) {
			return difference
		}
		return 0
	})
}

// orNaN turns a missing result into one that matches nothing.
func orNaN(numbers []float64) []float64 {
	if numbers == nil {
		return []float64{math.NaN()}
	}
	return numbers
}

func onlyFirst(line []float64) []float64 { return line[:1] }

func afterFirst(line []float64) []float64 { return line[min(1, len(line)-1):] }

func onlyLast(line []float64) []float64 { return line[len(line)-1:] }

func mean(numbers []float64) float64 { return floats.Sum(numbers) / float64(len(numbers)) }

// written shows numbers as Go prints them, so that they look like those in the example below.
func written(numbers ...float64) string {
	if len(numbers) == 1 {
		return fmt.Sprintf("%.4g", numbers[0]+0) // adding 0 turns −0 into 0
	}
	return fmt.Sprintf("%.4g", each(numbers, func(x float64) float64 { return x + 0 }))
}

func (a array) String() string {
	switch {
	case a.isOther():
		return fmt.Sprint(a.other)
	case a.shape == nil:
		return written(a.numbers...)
	case len(a.shape) == 1:
		return fmt.Sprintf("%.4g", a.numbers)
	}
	return fmt.Sprintf("%.4g", a.rows())
}
