package leastsq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// measureMissed tells features that are collinear from those that only look so. Squaring
// loses a difference under a millionth of their spread, such as that between start and end
// times, although the rows still hold it. So it is computed from the rows, and the
// residuals are regressed on it.
func (s *solution) measureMissed(scan scanner) error {
	n, k := len(s.slopes), len(s.null)
	total, spare := s.row(n)[n], s.rows-1-len(s.directions)
	if k == 0 || spare <= 0 || s.variance <= 1e-12*total {
		return nil
	}
	weights, rounding := make([][]float64, k), make([]float64, k)
	for i, direction := range s.null {
		weights[i] = make([]float64, n)
		for j, deviation := range s.deviations {
			if deviation > 0 {
				weights[i][j] = direction.Vector[j] / deviation
				// A spreadsheet saves 15 digits.
				rounding[i] += 1e-14 * math.Abs(weights[i][j]) * (math.Abs(s.mean(j)) + deviation)
			}
		}
	}
	centred, differences := make([]float64, n+1), make([]float64, k+1)
	hidden, err := measure(k+1, nil, inChunks(k, func(use func([]float64)) error {
		return scan(func(t rows.Table) {
			for row := range t.M {
				floats.SubTo(centred, t.Whole(row), s.shift)
				for i, weight := range weights {
					differences[i] = simd.Dot(weight, centred)
				}
				differences[k] = centred[n] - simd.Dot(s.slopes, centred)
				use(differences)
			}
		})
	}))
	if err != nil {
		return err
	}
	for i := range k {
		if hidden.deviation(i) <= rounding[i] {
			hidden.row(i)[i] = 0
		}
	}
	rest := decompose(hidden)
	explained := rest.addSolved(1, hidden.row(k)[:k])
	// A copy in another unit, rounded, explains a little by chance.
	byChance := s.variance * float64(len(rest.directions)) / float64(spare)
	if explained > min(total/100, max(12*byChance, 1e-12*total)) {
		s.missed = min(1, explained/total)
	}
	return nil
}
