package dataset

import (
	"math"
	"slices"
)

const mostFarRows = 10

// A cell is a value, and the line of its row.
type cell struct {
	line  int
	value float64
}

// extremes are each column's lowest and highest values, the most extreme first: those
// that may be far out, and the next one. The last place only takes what is pushed out.
type extremes []struct{ lowest, highest [mostFarRows + 2]cell }

func newExtremes(width int) extremes {
	e := make(extremes, 1)
	for k := range e[0].lowest {
		e[0].lowest[k].value, e[0].highest[k].value = math.Inf(1), math.Inf(-1)
	}
	return slices.Repeat(e, width)
}

// enclose reports whether add would change nothing. It is true of nearly every row, and is faster.
func (e extremes) enclose(row []float64) bool {
	for j, x := range row[:len(e)] {
		if x < e[j].lowest[mostFarRows].value || x > e[j].highest[mostFarRows].value {
			return false
		}
	}
	return true
}

func (e extremes) add(row []float64, line int) {
	for j, x := range row {
		lowest, highest := &e[j].lowest, &e[j].highest
		for k := mostFarRows; k >= 0 && x < lowest[k].value; k-- {
			lowest[k], lowest[k+1] = cell{line, x}, lowest[k]
		}
		for k := mostFarRows; k >= 0 && x > highest[k].value; k-- {
			highest[k], highest[k+1] = cell{line, x}, highest[k]
		}
	}
}

func (s *Set) extremes() extremes {
	if s.stream != nil {
		return s.stream.extremes
	}
	e := newExtremes(s.N + 1)
	for i := range s.M {
		if row := s.Whole(i); !e.enclose(row) {
			e.add(row, s.Line(i))
		}
	}
	return e
}

// A Range is a column's lowest and highest value, after any logarithm.
type Range [2]float64

// Ranges returns the range of each encoded input, and then that of the target.
func (s *Set) Ranges() (ranges []Range) {
	for _, column := range s.extremes() {
		ranges = append(ranges, Range{column.lowest[0].value, column.highest[0].value})
	}
	return slices.Delete(ranges, s.N-len(s.Terms), s.N)
}
