package leastsq

import (
	"errors"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// A scanner passes all rows to visit. Each table but the last is whole chunks.
type scanner = func(visit func(rows.Table)) error

// inChunks makes a scanner of one that passes a row at a time.
func inChunks(features int, scan func(use func(row []float64)) error) scanner {
	return func(visit func(rows.Table)) error {
		var pending []float64
		err := scan(func(row []float64) {
			pending = append(pending, row...)
			if len(pending) == rows.ChunkRows*len(row) {
				visit(rows.Hold(features, pending))
				pending = pending[:0]
			}
		})
		if len(pending) > 0 {
			visit(rows.Hold(features, pending))
		}
		return err
	}
}

// moments are the means and covariances of a table's columns, the target last.
type moments struct {
	rows, width int
	// A mean is shift + offset. Kept apart, they lose no digits to a large shift.
	shift, offset []float64
	covariance    []float64 // width × width, divided by rows
}

func newMoments(rows int, shift []float64) *moments {
	width := len(shift)
	return &moments{rows, width, shift, make([]float64, width), make([]float64, width*width)}
}

func (m *moments) mean(j int) float64      { return m.shift[j] + m.offset[j] }
func (m *moments) deviation(j int) float64 { return math.Sqrt(m.row(j)[j]) }
func (m *moments) row(j int) []float64     { return m.covariance[j*m.width:][:m.width] }

// measure makes one pass for Σ zzᵀ, where z is a row less shift, and then a 1. Shifting by the first chunk's
// means keeps large offsets from cancelling. Given slopes, it measures their residual in place of the target.
func measure(width int, slopes []float64, scan scanner) (*moments, error) {
	var shift []float64
	squares, ones := rows.Squares{Width: width + 1}, slices.Repeat([]float64{1}, width)
	err := scan(func(t rows.Table) {
		if shift == nil {
			shift = rows.Means(t.Subset(rows.First(min(t.M, rows.ChunkRows))).Values(), width)
		}
		squares.Add(t.M, func(block simd.Matrix, first int) {
			t.Load(block, first, shift, ones)
			if block.Row(block.Rows - 1)[width] != 1 { // a block that is used again still has its 1s
				for i := range block.Rows {
					block.Row(i)[width] = 1
				}
			}
			for i := 0; slopes != nil && i < block.Rows; i++ {
				z := block.Row(i)
				z[width-1] = simd.Dot(slopes, z) - z[width-1]
			}
		})
	})
	if err != nil {
		return nil, err
	}
	if squares.Count == 0 {
		return nil, errors.New("there are no rows to fit")
	}
	m, means := newMoments(squares.Count, shift), squares.Over(squares.Count)
	for j := range width {
		m.offset[j] = means.At(j, width)
		for k := range j + 1 {
			covariance := means.At(k, j) - m.offset[j]*m.offset[k]
			m.row(j)[k], m.row(k)[j] = covariance, covariance
		}
		m.row(j)[j] = max(0, m.row(j)[j])
	}
	return m, nil
}

// join returns the moments of all the parts' rows. Their covariance is the mean of
// those within the parts, plus that between the parts' means.
func join(rows int, parts []*Summary) *moments {
	m := newMoments(rows, parts[0].moments().shift)
	offset := func(part *moments, j int) float64 { return part.shift[j] - m.shift[j] + part.offset[j] }
	for _, summary := range parts {
		part := summary.moments()
		for j := range m.width {
			m.offset[j] += offset(part, j) * float64(part.rows) / float64(m.rows)
		}
	}
	away := make([]float64, m.width)
	for _, summary := range parts {
		part := summary.moments()
		share := float64(part.rows) / float64(m.rows)
		for j := range away {
			away[j] = offset(part, j) - m.offset[j]
			for k, within := range part.row(j)[:j+1] {
				m.row(j)[k] += share * (within + away[j]*away[k])
				m.row(k)[j] = m.row(j)[k]
			}
		}
	}
	return m
}

// tidy is for a user's columns. It takes the rounding errors out of a constant one,
// and refuses one whose numbers are too large or too small to square.
func (m *moments) tidy() (*moments, error) {
	for j := range m.width {
		if rows.IsConstant(m.mean(j), m.deviation(j)) {
			for k := range m.width {
				m.row(j)[k], m.row(k)[j] = 0, 0
			}
		}
		if err := rows.CheckRange(j, m.mean(j), m.deviation(j)); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// scaled returns the n × n covariance of the scaled features.
func (m *moments) scaled(scaling rows.Scaling) []float64 {
	n := m.width - 1
	scaled := make([]float64, 0, n*n)
	for j := range n {
		_, deviation := scaling.Of(j)
		for k, covariance := range m.row(j)[:n] {
			_, other := scaling.Of(k)
			scaled = append(scaled, covariance/deviation/other)
		}
	}
	return scaled
}
