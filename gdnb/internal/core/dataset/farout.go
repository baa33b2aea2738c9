package dataset

import (
	"cmp"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A FarRow has a value that lies far from those of all but a few other rows.
type FarRow struct {
	Line   int // in the file
	Column int // N is the target
}

// FarOut returns the rows that are far out in some column, in order, and the set without them.
// They are at most ten, and at most a fifth of the rows. With none, rest is nil.
func (s *Set) FarOut() (far []FarRow, rest *Set) {
	if s.stream != nil {
		return s.stream.far, s.stream.rest
	}
	if far = s.findFarRows(); far == nil {
		return nil, nil
	}
	others := slices.DeleteFunc(rows.First(s.M), func(i int32) bool { return hasLine(far, s.Line(int(i))) })
	return far, s.Raw().Subset(others)
}

func hasLine(far []FarRow, line int) bool {
	return slices.ContainsFunc(far, func(row FarRow) bool { return row.Line == line })
}

// A farGroup is the far values of one column.
type farGroup struct {
	column int
	cells  []cell
	gap    float64 // to the nearest other value, in widths of the others' range
}

// findFarRows takes the columns with the widest gaps first, for as long as their rows are few.
func (s *Set) findFarRows() (far []FarRow) {
	const (
		fewestOthers = 6
		leastShare   = 0.1 // values with less of their column's variation are outweighed by the others
	)
	most := min(mostFarRows, s.M/5, s.M-fewestOthers)
	leastGap := 1.0
	if s.M < 30 { // in a short table, chance leaves wide gaps
		leastGap = 3
	}
	var groups []farGroup
	sums, columns := s.LeastSquares(), s.extremes()
	for _, j := range append(s.numbers(), s.N) {
		group := farValues(columns[j].lowest[:], columns[j].highest[:], most, leastGap)
		group.column = j
		share := 0.0
		for _, c := range group.cells {
			mean, deviation := sums.Spread(j)
			z := (c.value - mean) / deviation
			share += z * z / float64(s.M)
		}
		if share > leastShare {
			groups = append(groups, group)
		}
	}
	slices.SortStableFunc(groups, func(a, b farGroup) int { return cmp.Compare(b.gap, a.gap) })
	for _, group := range groups {
		added := slices.DeleteFunc(group.cells, func(c cell) bool { return hasLine(far, c.line) })
		if len(far)+len(added) > most {
			continue
		}
		for _, c := range added {
			far = append(far, FarRow{Line: c.line, Column: group.column})
		}
	}
	slices.SortFunc(far, func(a, b FarRow) int { return a.Line - b.Line })
	return far
}

// farValues returns the largest group of a column's ends that a gap of over leastGap parts from the rest.
func farValues(lowest, highest []cell, most int, leastGap float64) farGroup {
	for count := most; count > 0; count-- {
		for low := range count + 1 {
			high := count - low
			bottom, top := lowest[low].value, highest[high].value
			var gaps []float64
			if low > 0 {
				gaps = append(gaps, bottom-lowest[low-1].value)
			}
			if high > 0 {
				gaps = append(gaps, highest[high-1].value-top)
			}
			if gap := slices.Min(gaps) / (top - bottom); top > bottom && gap > leastGap {
				return farGroup{cells: slices.Concat(lowest[:low], highest[:high]), gap: gap}
			}
		}
	}
	return farGroup{}
}
