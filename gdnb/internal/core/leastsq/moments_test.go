package leastsq

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

func TestFoldsAddUpToTheirRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, m := range []int{9, 200, 3*rows.ChunkRows + 77} {
		var values []float64
		folds := make([][]int32, 3)
		for i := range m {
			fold := min(i%4, 2)
			folds[fold] = append(folds[fold], int32(i))
			// Far from 0, constant, constant within each fold, sorted, and a target.
			values = append(values, 1e9+random.NormFloat64(), 0.1, float64(fold), float64(i), random.NormFloat64()+float64(i))
		}
		table := rows.Hold(4, values)
		var parts []*Summary
		for _, fold := range folds {
			parts = append(parts, NewSummary(table.Subset(fold)))
			requireSameMoments(t, parts[len(parts)-1], NewSummary(rows.Hold(4, table.Subset(fold).Values())))
		}
		// A table without rows shows that none is visited.
		requireSameMoments(t, NewSummary(rows.Table{M: m, N: 4}, parts...), NewSummary(table))
	}
}

func requireSameMoments(t *testing.T, summary, reference *Summary) {
	t.Helper()
	got, want := summary.moments(), reference.moments()
	for j := range want.width {
		if off := got.shift[j] - want.shift[j] + got.offset[j] - want.offset[j]; !(math.Abs(off) <= 1e-13*want.deviation(j)) {
			t.Errorf("%d rows: mean %d is off by %g", want.rows, j, off)
		}
		for k, covariance := range want.row(j) {
			if !(math.Abs(got.row(j)[k]-covariance) <= 1e-13*want.deviation(j)*want.deviation(k)) {
				t.Errorf("%d rows: covariance %d, %d is %v, want %v", want.rows, j, k, got.row(j)[k], covariance)
			}
		}
	}
}
