package dataset

import "github.com/gdnb/gdnb/gdnb/internal/core/leastsq"

// A Scan passes every row with its line in the file, in blocks of whole rows that it may reuse.
type Scan = func(block func(values []float64, lines []int32)) error

// streamed is what was learnt of rows that are gone, besides their sums.
type streamed struct {
	extremes extremes
	far      []FarRow
	rest     *Set // without the far rows
}

// Stream is New for a table that need not fit in memory: it keeps only the sums that batch descent
// needs. scan runs again for a near-perfect, ill-conditioned or collinear fit, and if a row is far out.
func Stream(schema Schema, scan Scan) (*Set, error) {
	set, err := streamWithout(nil, schema, scan)
	if err != nil {
		return nil, err
	}
	set.stream.far = set.findFarRows()
	if set.stream.far != nil { // subtracting them from the sums would leave too few digits
		set.stream.rest, err = streamWithout(set.stream.far, schema, scan)
	}
	return set, err
}

func streamWithout(far []FarRow, schema Schema, scan Scan) (set *Set, err error) {
	width := len(schema.Features()) + 1
	set = &Set{Schema: schema, stream: new(streamed)}
	set.Table, set.Summary, err = leastsq.Summarise(width-1, func(use func(row []float64)) error {
		set.stream.extremes = newExtremes(width)
		return scan(func(values []float64, lines []int32) {
			for i, line := range lines {
				if hasLine(far, int(line)) {
					continue
				}
				row := values[i*width:][:width]
				if !set.stream.extremes.enclose(row) {
					set.stream.extremes.add(row, int(line))
				}
				use(row)
			}
		})
	})
	return set, err
}
