package diagnosis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// mostChecked is how many parameters are measured one by one.
const mostChecked = 50

// A GradientCheck holds what gdnb.CheckGradient reports.
type GradientCheck struct {
	Gradient, Measured []float64
	Checked, Wrong     []int // parameters

	problem objective.Problem
	θ       []float64
}

func newGradientCheck(p objective.Problem, θ []float64) *GradientCheck {
	gradient := slices.Clone(objective.OneForEach(p.Gradient(slices.Clone(θ)), θ))
	return &GradientCheck{Gradient: gradient, Measured: slices.Repeat([]float64{math.NaN()}, len(θ)), problem: p, θ: θ}
}

// CheckGradient tests p's gradient at θ by finite differences.
func CheckGradient(p objective.Problem, θ []float64) *GradientCheck {
	c := newGradientCheck(p, θ)
	count := min(len(θ), mostChecked)
	for i := range count {
		c.Checked = append(c.Checked, i*(len(θ)-1)/max(1, count-1))
	}
	if count < len(θ) {
		suspect := c.findSuspect()
		nearest, _ := slices.BinarySearch(c.Checked, suspect)
		c.Checked[nearest] = suspect
	}
	for _, j := range c.Checked {
		miss, measured, uncertainty := c.compare(j, j+1)
		c.Measured[j] = measured
		if !(miss <= 1e-5*math.Abs(measured)+uncertainty) {
			c.Wrong = append(c.Wrong, j)
		}
	}
	return c
}

// findSuspect keeps the half in which the gradient is further off, until one parameter is left.
func (c *GradientCheck) findSuspect() int {
	from, to := 0, len(c.θ)
	for to-from > 1 {
		middle := (from + to) / 2
		before, _, _ := c.compare(from, middle)
		after, _, _ := c.compare(middle, to)
		if before < after || !objective.Finite(c.Gradient[middle:to]...) {
			from = middle
		} else {
			to = middle
		}
	}
	return from
}

// compare measures the slope along a range of the parameters, and how far the gradient misses it.
// Each parameter moves by its own amount, so that errors do not cancel.
func (c *GradientCheck) compare(from, to int) (miss, measured, uncertainty float64) {
	direction := make([]float64, len(c.θ))
	for j := from; j < to; j++ {
		direction[j] = math.Cos(float64((j - from) * (j - from)))
	}
	lossAt := func(h float64) float64 { return c.problem.Loss(objective.Moved(c.θ, h, direction)) }
	size := max(1, floats.Norm(c.θ[from:to], math.Inf(1))) / floats.Norm(direction, 2)
	measured, uncertainty = measureSlope(lossAt, 1e-3*size)
	return math.Abs(floats.Dot(c.Gradient[from:to], direction[from:to]) - measured), measured, uncertainty
}

// measureSlope tries ever smaller h and keeps the steadiest estimate. No one h suits
// every loss: a large one feels the curvature, and a small one the rounding.
func measureSlope(lossAt func(h float64) float64, h float64) (slope, uncertainty float64) {
	slope, uncertainty = math.NaN(), math.Inf(1)
	previous := math.NaN()
	for range 10 {
		above, below := lossAt(h), lossAt(-h)
		estimate, rounding := (above-below)/(2*h), 1e-15*(math.Abs(above)+math.Abs(below))/h
		if doubt := math.Abs(estimate-previous) + rounding; doubt < uncertainty {
			slope, uncertainty = estimate, doubt
		}
		if uncertainty < 8*rounding && objective.Finite(rounding) { // a smaller h cannot do better
			break
		}
		previous, h = estimate, h/8
	}
	return slope, uncertainty
}

func (c *GradientCheck) miss(j int) float64 { return math.Abs(c.Gradient[j] - c.Measured[j]) }

// String gives the outcome, with the three worst slopes if some are wrong.
func (c *GradientCheck) String() string {
	const mostListed, mostWrongListed = 12, 3
	checked := words.Count(len(c.Gradient), "parameter")
	if len(c.Checked) < len(c.Gradient) {
		checked = fmt.Sprintf("a sample of %d of the %s", len(c.Checked), checked)
	}
	switch {
	case c.Wrong == nil && len(c.Gradient) <= mostListed:
		return fmt.Sprintf("The gradient agrees with finite differences: %.6g.", c.Gradient)
	case c.Wrong == nil:
		return fmt.Sprintf("The gradient agrees with finite differences, for %s.", checked)
	case math.IsNaN(c.Measured[c.Wrong[0]]):
		return "The loss is not a finite number near this θ, so its gradient cannot be checked there."
	}
	listed := c.Wrong[:1]
	if len(c.Gradient) > mostListed {
		worstFirst := func(a, b int) int { return cmp.Compare(c.miss(b), c.miss(a)) }
		listed = slices.SortedFunc(slices.Values(c.Wrong), worstFirst)
	}
	text := fmt.Sprintf("The gradient is wrong for θ[%d]: it gives %.6g, but the loss changes at a rate of %.6g.",
		listed[0], c.Gradient[listed[0]], c.Measured[listed[0]])
	for _, j := range listed[1:min(len(listed), mostWrongListed)] {
		text += fmt.Sprintf(" For θ[%d] it gives %.6g, against %.6g.", j, c.Gradient[j], c.Measured[j])
	}
	if len(listed) > 1 {
		text += fmt.Sprintf(" In %s, %d are wrong, from θ[%d] to θ[%d].",
			checked, len(c.Wrong), slices.Min(c.Wrong), slices.Max(c.Wrong))
	}
	return text
}

// findWrongGradient returns "" for a right gradient. It tests beside θ, as a run starts at zeros and
// ends on an optimum or a corner. It passes over what might be the measurement's own error.
func findWrongGradient(p objective.Problem, θ []float64) string {
	beside := slices.Clone(θ)
	for j := range beside {
		_, uneven := math.Modf(float64(j+1) * math.Phi)
		beside[j] += (0.5 + uneven) * 0.01 * max(0.1, math.Abs(θ[j]))
	}
	if len(θ) > mostChecked { // one slope, along all parameters, is enough to clear a right gradient
		c := newGradientCheck(p, beside)
		if miss, _, _ := c.compare(0, len(θ)); miss <= 1e-4*floats.Norm(c.Gradient, 2) {
			return ""
		}
	}
	c := CheckGradient(p, beside)
	miss, size := 0.0, 0.0
	for _, j := range c.Checked {
		miss, size = math.Hypot(miss, c.miss(j)), math.Hypot(size, c.Measured[j])
	}
	if c.Wrong != nil && miss > 1e-3*size {
		return c.String()
	}
	return ""
}
