package check

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

func supported(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		return supported(t.Elem())
	}
	zero := reflect.Zero(t)
	return zero.CanFloat() || zero.CanInt() || zero.CanUint() || t.Kind() == reflect.Bool || t.Kind() == reflect.String
}

// clone leaves no spare capacity, so that slicing past the end panics.
func clone(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	if v.Kind() != reflect.Slice || v.IsNil() {
		c.Set(v)
		return c
	}
	c.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
	for i := range v.Len() {
		c.Index(i).Set(clone(v.Index(i)))
	}
	return c
}

// withNaN copies an input, with NaN for every number of its first argument.
func withNaN(input []reflect.Value) []reflect.Value {
	input = each(input, clone)
	for _, v := range leaves(input[0]) {
		if v.CanFloat() {
			v.SetFloat(math.NaN())
		}
	}
	return input
}

func items(slice reflect.Value) []reflect.Value {
	list := make([]reflect.Value, slice.Len())
	for i := range list {
		list[i] = slice.Index(i)
	}
	return list
}

// leaves lists the single values in some results.
func leaves(values ...reflect.Value) (all []reflect.Value) {
	for _, v := range values {
		if v.Kind() == reflect.Slice {
			all = append(all, leaves(items(v)...)...)
		} else {
			all = append(all, v)
		}
	}
	return all
}

func (o outcome) equal(other outcome) bool {
	if o.panicked != "" || other.panicked != "" {
		outOfRange := func(o outcome) bool { return strings.Contains(o.panicked, "out of range") }
		return o.panicked != "" && other.panicked != "" && outOfRange(o) == outOfRange(other)
	}
	return slices.EqualFunc(o.results, other.results, same)
}

// same compares to six digits. The two infinities count as one.
func same(a, b reflect.Value) bool {
	// An entry that should be 0 carries the rounding error of its larger neighbours.
	var largest float64
	for _, v := range leaves(a, b) {
		if v.CanFloat() && isFinite(v.Float()) {
			largest = max(largest, math.Abs(v.Float()))
		}
	}
	return equalBy(a, b, func(a, b float64) bool {
		if !isFinite(a) || !isFinite(b) {
			return identical(math.Abs(a), math.Abs(b))
		}
		return math.Abs(a-b) <= 1e-12+1e-8*largest+1e-6*math.Abs(b)
	})
}

// identical is ==, except that NaN equals NaN.
func identical(a, b float64) bool { return cmp.Compare(a, b) == 0 }

func equalBy(a, b reflect.Value, equalFloats func(a, b float64) bool) bool {
	switch {
	case a.Kind() == reflect.Slice:
		return slices.EqualFunc(items(a), items(b), func(a, b reflect.Value) bool { return equalBy(a, b, equalFloats) })
	case a.CanFloat():
		return equalFloats(a.Float(), b.Float())
	}
	return a.Equal(b)
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (o outcome) finite() bool {
	notFinite := func(v reflect.Value) bool { return v.CanFloat() && !isFinite(v.Float()) }
	return !slices.ContainsFunc(leaves(o.results...), notFinite)
}

// blank reports a result of nothing but zeros, or of nothing at all.
func (o outcome) blank() bool {
	return o.results != nil && !slices.ContainsFunc(leaves(o.results...), func(v reflect.Value) bool {
		return !v.IsZero() && (!v.CanFloat() || v.Float() != 0) // −0 is not the zero value
	})
}

func (o outcome) broken() bool { return o.panicked != "" || !o.finite() }

// telling is false for a panic, NaN or zeros, which too many mistakes give.
func (o outcome) telling() bool { return !o.broken() && !o.blank() }

// shape says how long the results are, as in "3 rows of length 2".
func (o outcome) shape() string {
	var shapes []string
	for _, v := range o.results {
		switch {
		case v.Kind() != reflect.Slice:
		case v.Type().Elem().Kind() != reflect.Slice || v.Len() == 0:
			shapes = append(shapes, fmt.Sprintf("length %d", v.Len()))
		default:
			widths := each(items(v), func(row reflect.Value) string { return strconv.Itoa(row.Len()) })
			width := strings.Join(slices.Compact(widths), " or ")
			shapes = append(shapes, fmt.Sprintf("%d rows of length %s", v.Len(), width))
		}
	}
	return strings.Join(shapes, " and ")
}

func (o outcome) String() string {
	switch {
	case o.runaway != "":
		return "no result"
	case o.panicked != "":
		return "panic: " + o.panicked
	}
	return strings.Join(each(o.results, format), ", ")
}

// format writes one more digit than the checks compare, so that unequal results look unequal.
func format(v reflect.Value) string {
	const longest = 20
	switch {
	case v.CanFloat():
		return strconv.FormatFloat(v.Float()+0, 'g', 7, 64) // adding 0 turns −0 into 0
	case v.Kind() == reflect.String:
		return strconv.Quote(v.String())
	case v.Kind() != reflect.Slice:
		return fmt.Sprint(v)
	}
	texts := each(items(v)[:min(v.Len(), longest)], format)
	if v.Len() > longest {
		texts = append(texts, fmt.Sprintf("… %d more", v.Len()-longest))
	}
	return "[" + strings.Join(texts, " ") + "]"
}
