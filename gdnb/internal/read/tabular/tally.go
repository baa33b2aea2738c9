package tabular

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file is the arithmetic that tells whether a row sums up some other rows.

// keptRows is the most rows whose values a rowSet keeps.
const keptRows = 5000

// A tally is what the numbers of one column come to.
type tally struct {
	count          int
	sum, low, high float64
	example        float64 // the latest number that is not 0
}

var emptyTally = tally{low: math.Inf(1), high: math.Inf(-1)}

// add passes over NaN.
func (t *tally) add(value float64) {
	if math.IsNaN(value) {
		return
	}
	t.count++
	t.sum += value
	if value < t.low {
		t.low = value
	}
	if value > t.high {
		t.high = value
	}
	if value != 0 {
		t.example = value
	}
}

// A rowSet is some rows of data, in memory that does not grow past keptRows.
type rowSet struct {
	rows    int
	tallies []tally
	values  []float64 // row after row; incomplete if there are more than keptRows
}

func (s *rowSet) add(row []float64) {
	s.rows++
	if s.rows <= keptRows {
		s.values = append(s.values, row...)
	}
	for i, value := range row[:len(s.tallies)] {
		s.tallies[i].add(value)
	}
}

func (s *rowSet) merge(other *rowSet) {
	s.rows += other.rows
	if s.rows <= keptRows {
		s.values = append(s.values, other.values...)
	}
	for i, more := range other.tallies {
		t := &s.tallies[i]
		t.count += more.count
		t.sum += more.sum
		t.low, t.high = min(t.low, more.low), max(t.high, more.high)
		t.example = cmp.Or(more.example, t.example)
	}
}

// row returns one of the kept rows, counted from 0.
func (s *rowSet) row(i int) []float64 { return s.values[i*len(s.tallies):][:len(s.tallies)] }

// without takes a row out of the sums. The result is good for isExactSum only.
func (s *rowSet) without(row []float64) *rowSet {
	rest := &rowSet{rows: s.rows - 1, tallies: slices.Clone(s.tallies)}
	for i, value := range row {
		if !math.IsNaN(value) {
			rest.tallies[i].sum -= value
		}
	}
	return rest
}

// statistic returns NaN for what is not known.
func (s *rowSet) statistic(column int, which statistic) float64 {
	t := s.tallies[column]
	switch {
	case which == sum:
		return t.sum
	case which == mean:
		return t.sum / float64(t.count)
	case which == howMany:
		return float64(t.count)
	case which == lowest:
		return t.low
	case which == highest:
		return t.high
	case which == median && s.rows <= keptRows:
		values := make([]float64, s.rows)
		for i := range values {
			values[i] = s.row(i)[column]
		}
		return Summarize("", values).Median
	}
	return math.NaN()
}

func isAbout(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(a) }

// exactly allows for the rounding of float64 in a long sum.
const exactly = 1e-10

// exactSums lists the columns in which the row is the sum of two numbers or more.
// It returns nil unless these are most of the row's numbers.
func (s *rowSet) exactSums(row []float64) (columns []int) {
	others := 0
	for i, value := range row[:len(s.tallies)] {
		switch t := &s.tallies[i]; {
		case math.IsNaN(value):
		case !isAbout(value, t.sum, exactly):
			others++
			if 2*others >= len(row) {
				return nil
			}
		case value != 0 && value != t.example:
			columns = append(columns, i)
		}
	}
	if len(columns) <= others {
		return nil
	}
	return columns
}

// isExactSum is the proof for a row with no label: sums in two columns or more, too long to be chance.
func (s *rowSet) isExactSum(row []float64) bool {
	// Columns in proportion, such as hours and pay, add up together by one and the same chance.
	var shares []float64
	var digits []int
	for _, i := range s.exactSums(row) {
		share := s.tallies[i].example / row[i]
		length, _ := scientific(row[i])
		twin := slices.IndexFunc(shares, func(other float64) bool { return isAbout(share, other, 1e-3) })
		if twin >= 0 {
			digits[twin] = min(digits[twin], length)
			continue
		}
		shares, digits = append(shares, share), append(digits, length)
	}
	return len(digits) >= 2 && areEnough(digits, 6)
}

// agreement returns the lengths of the row's numbers that are that statistic of the set. It returns nil unless
// most numbers of a total agree, since it may also hold a year or a rate, or all numbers of any other row.
func (s *rowSet) agreement(row []float64, which statistic) (digits []int) {
	disagreeing := 0
	for i, value := range row {
		if math.IsNaN(value) {
			continue
		}
		t := s.tallies[i]
		agrees := isRounded(value, s.statistic(i, which), which)
		isLikeData := t.low <= value && value <= t.high
		switch {
		case which != sum && isLikeData && t.low == t.high: // a constant column proves nothing
		case which == sum && isLikeData && s.rows > 1 && (!agrees || value == t.example): // nor does a year or a rate
		case agrees:
			digits = append(digits, writtenDigits(value))
		default:
			disagreeing++
		}
	}
	if disagreeing >= len(digits) || disagreeing > 0 && (which != sum || s.rows == 1) {
		return nil
	}
	return digits
}

// isRounded reports whether value is the exact statistic as a spreadsheet may show it.
func isRounded(value, exact float64, which statistic) bool {
	if which == sum {
		return isAbout(value, exact, 0.002) // the rows may have been rounded after they were summed
	}
	gap := math.Abs(value-exact) * (1 - 1e-6)
	digits, power := scientific(value)
	lastPlace := math.Pow10(power + 1 - digits)
	return gap <= min(0.5, lastPlace)
}

// areEnough is never true of numbers of one digit, as in a survey, however many of them agree.
func areEnough(digits []int, needed int) bool {
	all := 0
	for _, length := range digits {
		all += length
	}
	return all >= needed && slices.Max(digits) > 1
}

// scientific counts a value's digits without its trailing zeros, and gives its power of ten: 2 and 3 for 4500.
func scientific(value float64) (digits, power int) {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'e', 11, 64), "e")
	power, _ = strconv.Atoi(exponent)
	return len(strings.TrimRight(strings.Replace(mantissa, ".", "", 1), "0")), power
}

// writtenDigits is 4 for 4500, and 2 for 0.045.
func writtenDigits(value float64) int {
	if value == 10 { // as common as any other rating
		return 1
	}
	digits, power := scientific(value)
	return max(digits, power+1)
}
