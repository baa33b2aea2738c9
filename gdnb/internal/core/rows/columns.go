package rows

import (
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
)

// Means averages each column of values. It sums distances from the first row, so
// that a constant column gets exactly its value.
func Means(values []float64, width int) []float64 {
	means, rows := make([]float64, width), len(values)/width
	for i := range rows {
		for j, x := range values[i*width:][:width] {
			means[j] += x - values[j]
		}
	}
	for j := range means {
		means[j] = values[j] + means[j]/float64(rows)
	}
	return means
}

// Spread returns each unscaled feature's mean and population standard deviation. One pass is
// enough, because distances from the first chunk's means do not cancel.
func (t Table) Spread() (mean, deviation []float64) {
	values, width := t.Values(), t.N+1
	centre := Means(values[:min(t.M, ChunkRows)*width], width)[:t.N]
	sums := Sum(t.M, 2*t.N, func(sums []float64, from, to int) {
		distances, squares := sums[:len(centre)], sums[len(centre):][:len(centre)]
		for rest := values[from*width : to*width]; len(rest) > 0; rest = rest[width:] {
			for j, x := range rest[:len(centre)] {
				distance := x - centre[j]
				distances[j] += distance
				squares[j] += distance * distance
			}
		}
	})
	for j := range centre {
		offset := 0.0
		if t.M > ChunkRows {
			offset = sums[j] / float64(t.M)
		}
		mean = append(mean, centre[j]+offset)
		deviation = append(deviation, math.Sqrt(max(0, sums[t.N+j]/float64(t.M)-offset*offset)))
	}
	return mean, deviation
}

// IsConstant reports whether a column varies by no more than rounding.
func IsConstant(mean, deviation float64) bool { return deviation <= 1e-15*math.Abs(mean) }

// CheckRange refuses column j if its squares overflow, or vanish so that it would pass for constant.
func CheckRange(j int, mean, deviation float64) error {
	if size := max(math.Abs(mean), deviation); size == 0 || size > 1e-130 && size < 1e150 {
		return nil
	}
	return misuse.Errorf("the numbers in column %d of the fit are too large or too small to square: "+
		"change their unit so that they lie between 1e-130 and 1e150", j+1)
}
