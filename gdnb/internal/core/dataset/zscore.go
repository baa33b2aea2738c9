package dataset

import (
	"fmt"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// ZScored returns the set scaled by each feature's mean and population standard deviation.
// A constant feature is divided by 1, and gets a note.
func (s *Set) ZScored() *Set {
	set := *s
	set.Mean, set.Deviation = s.spreadOfFeatures()
	for j, name := range set.Features() {
		if rows.IsConstant(set.Mean[j], set.Deviation[j]) {
			set.Deviation[j] = 1
			if note := ConstantNote(name); !slices.Contains(set.Notes, note) {
				set.Notes = append(slices.Clip(set.Notes), note)
			}
		}
	}
	return &set
}

func (s *Set) spreadOfFeatures() (mean, deviation []float64) {
	if s.Summary != nil {
		sums := s.LeastSquares()
		mean, deviation = make([]float64, s.N), make([]float64, s.N)
		for j := range s.N {
			mean[j], deviation[j] = sums.Spread(j)
		}
		return mean, deviation
	}
	mean, deviation = s.Spread()
	for j := range deviation {
		misuse.Refuse(rows.CheckRange(j, mean[j], deviation[j]))
	}
	return mean, deviation
}

// ConstantNote says that a feature never varies.
func ConstantNote(feature string) string {
	return fmt.Sprintf("%q is constant, so it explains nothing.", feature)
}
