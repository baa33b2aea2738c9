package probe

import (
	"reflect"
	"slices"
)

// An array is an argument or a result: one number, a vector or a table.
type array struct {
	shape   []int
	numbers []float64     // row by row
	other   reflect.Value // anything else, such as a string, which is passed on as it is
}

func scalar(x float64) array { return array{numbers: []float64{x}} }

func arrayOf(v reflect.Value) array {
	switch {
	case v.CanFloat():
		return scalar(v.Float())
	case v.CanInt():
		return scalar(float64(v.Int()))
	case v.Kind() != reflect.Slice:
		return array{other: v}
	}
	a := array{shape: []int{v.Len()}}
	for i := range v.Len() {
		item := arrayOf(v.Index(i))
		if item.isOther() || len(item.shape) > 1 || i > 0 && !slices.Equal(item.shape, a.shape[1:]) {
			return array{other: v}
		}
		a.shape = append(a.shape[:1], item.shape...)
		a.numbers = append(a.numbers, item.numbers...)
	}
	return a
}

// value is the reverse of arrayOf.
func (a array) value(t reflect.Type) reflect.Value {
	if a.isOther() {
		return a.other
	}
	if len(a.shape) == 0 {
		return reflect.ValueOf(a.numbers[0]).Convert(t)
	}
	v := reflect.MakeSlice(t, 0, a.shape[0])
	for item := range slices.Chunk(a.numbers, len(a.numbers)/a.shape[0]) {
		v = reflect.Append(v, array{shape: a.shape[1:], numbers: item}.value(t.Elem()))
	}
	return v
}

func (a array) isOther() bool { return a.other.IsValid() }

func (a array) equal(b array) bool {
	return slices.Equal(a.shape, b.shape) && slices.Equal(a.numbers, b.numbers) && a.other == b.other
}

func (a array) mapped(f func(k int, x float64) float64) array {
	a.numbers = indexed(a.numbers, f)
	return a
}

// width is the length of a row. A vector is one row.
func (a array) width() int { return a.shape[len(a.shape)-1] }

func (a array) rows() [][]float64 { return slices.Collect(slices.Chunk(a.numbers, a.width())) }

// along rewrites each line of numbers that runs along dimension d. f may change their length.
func (a array) along(d int, f func(line []float64) []float64) array {
	switch {
	case len(a.shape) < 2:
		line := f(a.numbers)
		return array{shape: []int{len(line)}, numbers: line}
	case d == 0:
		return a.transposed().along(1, f).transposed()
	}
	rows := each(a.rows(), f)
	return array{shape: []int{len(rows), len(rows[0])}, numbers: slices.Concat(rows...)}
}

func (a array) transposed() array {
	m, n := a.shape[0], a.shape[1]
	a.shape = []int{n, m}
	return a.mapped(func(k int, _ float64) float64 { return a.numbers[k%m*n+k/m] })
}

// item is the word for one step along dimension d.
func (a array) item(d int) string {
	switch {
	case len(a.shape) < 2:
		return "entry"
	case d == 0:
		return "row"
	}
	return "column"
}
