package leastsq

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

const (
	// A direction with less than this share of the largest eigenvalue is rounding:
	// the columns that make it up are collinear.
	nullEigenvalue = 1e-13
	// A difference smaller than this share of its terms has too few digits left.
	cancelled = 1e-6
)

// A Direction is an eigenvector with its eigenvalue.
type Direction struct {
	Value  float64
	Vector []float64
}

// A solution is the exact optimum of the slopes, in original units.
type solution struct {
	*moments
	slopes     []float64
	variance   float64   // of the residuals at slopes
	deviations []float64 // of the features
	// The features' correlation matrix, split where rounding begins. Constant
	// features have no part in either.
	directions, null []Direction
	missed           float64 // see Objective.Missed
}

// solve uses the pseudo-inverse, so collinear features share their effect evenly.
func solve(m *moments, scan scanner) (*solution, error) {
	s, n := decompose(m), m.width-1
	s.addSolved(1, m.row(n)[:n])
	if err := s.refine(scan); err != nil {
		return nil, err
	}
	return s, s.measureMissed(scan)
}

// refine corrects the slopes, where covariances alone are too coarse, by one pass over
// the true residuals. That brings them to the accuracy of a QR solution.
func (s *solution) refine(scan scanner) error {
	n := len(s.slopes)
	var precise bool
	s.variance, precise = s.residualVariance(s.slopes)
	if k := len(s.directions); precise && (k == 0 || s.directions[0].Value > cancelled*s.directions[k-1].Value) {
		return nil
	}
	residuals, err := measure(s.width, s.slopes, scan)
	if err != nil {
		return err
	}
	if residuals.rows != s.rows {
		return errors.New("the file changed while it was being read: try again")
	}
	explained := s.addSolved(-1, residuals.row(n)[:n])
	s.variance = max(0, residuals.row(n)[n]-explained)
	return nil
}

// decompose returns slopes of 0, with the deviations and the directions, the latter in ascending order.
func decompose(m *moments) *solution {
	s := &solution{moments: m, slopes: make([]float64, m.width-1), deviations: make([]float64, m.width-1)}
	var varying []int
	for j := range s.deviations {
		s.deviations[j] = m.deviation(j)
		if s.deviations[j] > 0 {
			varying = append(varying, j)
		}
	}
	if len(varying) == 0 {
		return s
	}
	correlation := mat.NewSymDense(len(varying), nil)
	for a, j := range varying {
		for b, k := range varying[:a+1] {
			correlation.SetSym(a, b, m.row(j)[k]/s.deviations[j]/s.deviations[k])
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(correlation, true) {
		panic(misuse.Errorf("the features' correlations have no computable eigenvalues: leave some features out"))
	}
	values, vectors := eigen.RawValues(), eigen.RawQ()
	for i, value := range values {
		direction := Direction{value, make([]float64, len(s.deviations))}
		for a, j := range varying {
			direction.Vector[j] = vectors.At(a, i)
		}
		if value > nullEigenvalue*values[len(values)-1] {
			s.directions = append(s.directions, direction)
		} else {
			s.null = append(s.null, direction)
		}
	}
	return s
}

// addSolved adds sign·C⁺c to the slopes, C being the features' covariance, and returns cᵀC⁺c.
func (s *solution) addSolved(sign float64, c []float64) (explained float64) {
	standard, change := make([]float64, len(c)), make([]float64, len(c))
	for j, deviation := range s.deviations {
		if deviation > 0 {
			standard[j] = c[j] / deviation
		}
	}
	for _, d := range s.directions {
		along := simd.Dot(d.Vector, standard)
		floats.AddScaled(change, along/d.Value, d.Vector)
		explained += along * along / d.Value
	}
	for j, deviation := range s.deviations {
		if deviation > 0 {
			s.slopes[j] += sign * change[j] / deviation
		}
	}
	return explained
}

// excessVariance is how far the residuals' variance at slopes lies above the least.
// It is a sum of squares, so nothing cancels and it is never negative.
func (s *solution) excessVariance(slopes []float64) (excess float64) {
	distance := make([]float64, len(slopes))
	for j := range distance {
		distance[j] = (slopes[j] - s.slopes[j]) * s.deviations[j]
	}
	for _, d := range s.directions {
		along := simd.Dot(d.Vector, distance)
		excess += d.Value * along * along
	}
	return excess
}

// residualVariance expands var(x·slopes − y), and says whether enough digits survived.
func (m *moments) residualVariance(slopes []float64) (variance float64, precise bool) {
	n := len(slopes)
	variance = m.row(n)[n]
	terms := variance
	for j, slope := range slopes {
		row := m.row(j)
		variance += slope * (simd.Dot(slopes, row) - 2*row[n])
		terms += slope * slope * row[j]
	}
	return variance, variance >= cancelled*terms || math.IsNaN(variance)
}
