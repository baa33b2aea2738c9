package chart

import (
	"cmp"
	"math"
)

// Magnitudes outside these are drawn as if at them, so that no difference overflows.
const (
	hugest   = 1e300
	smallest = 1e-300
)

// Axis holds a label and the range of the values that must be seen.
type Axis struct {
	Label   string
	Log     bool
	AutoLog bool    // logarithmic if no value is negative and they span more than a factor of 30
	Whole   bool    // a count: ticks fall on whole numbers
	Dates   bool    // days since 1970
	Margin  float64 // room at each end, as a share of the range; 0 means 4%

	min, max      float64
	leastPositive float64
	unshared      []float64
	any, fixed    bool
}

// IncludeUnlessShared is Include for a value that would flatten other data, so shared axes leave it out.
func (a *Axis) IncludeUnlessShared(v float64) { a.unshared = append(a.unshared, v) }

// Include widens the axis to hold the values that are finite.
func (a *Axis) Include(values ...float64) {
	for _, v := range values {
		if a.fixed || !Finite(v) {
			continue
		}
		v = clamp(v, -hugest, hugest)
		if !a.any {
			a.min, a.max, a.any = v, v, true
		}
		a.min, a.max = min(a.min, v), max(a.max, v)
		if v > 0 && (a.leastPositive == 0 || v < a.leastPositive) {
			a.leastPositive = max(v, smallest)
		}
	}
}

// Fix sets the range of an empty axis. Nothing changes it after that.
func (a *Axis) Fix(from, to float64) {
	a.Include(from, to)
	a.fixed = true
}

// Range is the least and the greatest value included, or 0 and 1 if there is none.
func (a Axis) Range() (from, to float64) {
	if !a.any {
		return 0, 1
	}
	return a.min, a.max
}

// Extent is the length of the range.
func (a Axis) Extent() float64 {
	from, to := a.Range()
	return to - from
}

// Middle is the middle of the range.
func (a Axis) Middle() float64 {
	from, to := a.Range()
	return (from + to) / 2
}

// Surround includes what is within a radius of a value.
func (a *Axis) Surround(centre, radius float64) { a.Include(centre-radius, centre+radius) }

// IsLog reports whether the axis will be logarithmic. One with no positive value cannot be.
func (a Axis) IsLog() bool {
	a.Include(a.unshared...)
	return a.leastPositive > 0 && (a.Log || a.AutoLog && a.min >= 0 && a.max > 30*a.leastPositive)
}

// scale is a plot.Normalizer that takes any value. On a log scale, from and to are powers of ten.
type scale struct {
	from, to          float64
	log, whole, dates bool
}

func (a Axis) scale() scale {
	a.Include(a.unshared...)
	s := scale{log: a.IsLog(), whole: a.Whole, dates: a.Dates}
	s.from, s.to = a.Range()
	if s.log {
		s.from, s.to = math.Log10(a.leastPositive), math.Log10(max(a.max, a.leastPositive))
		if a.min <= 0 {
			s.from -= max(0.5, 0.1*(s.to-s.from)) // room for the fall to zero
		}
	}
	size := max(math.Abs(s.from), math.Abs(s.to))
	if s.to-s.from <= max(1e-11*size, smallest) || s.log && s.to-s.from < 1e-9 {
		half := size / 10
		if s.log || half < smallest {
			half = 1
		}
		s.from, s.to = s.from-half, s.to+half
	} else if !a.fixed {
		s.grow(1 + 2*cmp.Or(a.Margin, 0.04))
	}
	if s.log {
		s.from, s.to = max(s.from, -305), min(s.to, 305)
	}
	return s
}

// grow multiplies the range about its middle.
func (s *scale) grow(factor float64) {
	extra := min((s.to-s.from)*(factor-1)/2, hugest)
	s.from, s.to = s.from-extra, s.to+extra
}

// Normalize ignores gonum's range for its own.
func (s scale) Normalize(_, _, v float64) float64 { return s.share(v) }

// share is how far along the scale a value is. What a log scale cannot hold goes just past its low end.
func (s scale) share(v float64) float64 {
	if s.log {
		if v <= 0 {
			return -0.003
		}
		v = math.Log10(v)
	}
	return clamp((clamp(v, -100*hugest, 100*hugest)-s.from)/(s.to-s.from), -1e7, 1e7)
}

// value is the inverse of share.
func (s scale) value(share float64) float64 {
	v := s.from + share*(s.to-s.from)
	if s.log {
		return math.Pow(10, v)
	}
	return v
}

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return v-v == 0 }

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }
