package objective

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

const (
	// NarrowValley is the condition number above which momentum is several times as fast as plain descent.
	NarrowValley = 50
	// MostSteps reach condition numbers of about 1e10, near where float64 runs out.
	MostSteps = 4_000_000
)

// CurvaturesAtStart returns the sizes of the steepest and the flattest curvature, level directions
// aside, or ones if there is none. It takes a convex loss's at zeros, where a log loss is steepest.
func (p Parts) CurvaturesAtStart(θ []float64) (steepest, flattest float64) {
	if p.Bowl != nil && p.L2 == 0 {
		axes := p.Bowl.Curvatures()
		return cmp.Or(axes[0].Value, 1), cmp.Or(axes[len(axes)-1].Value, 1)
	}
	if p.Convex() {
		θ = make([]float64, p.Parameters())
	}
	var sizes []float64
	for _, axis := range p.axesAt(θ) {
		sizes = append(sizes, math.Abs(axis.Value))
	}
	slices.Sort(sizes)
	for _, size := range sizes {
		if steepest = sizes[len(sizes)-1]; size > level*steepest {
			return steepest, size
		}
	}
	return 1, 1
}

func (p Parts) axesAt(θ []float64) []leastsq.Direction {
	if p.Large(len(θ)) {
		p.L1 = 0
		return p.sampleAxes(p.Route(math.MaxInt32), θ, make([]float64, len(θ)))
	}
	return eigenpairs(p.hessian(θ))
}

// SafeBatchAlpha is the inverse of a batch's curvature, which lies between that of the
// steepest single sample and that of all samples together.
func (p Parts) SafeBatchAlpha(steepest float64, batch int) float64 {
	columns, share := p.Columns(), 1/float64(batch)
	// Any loss is taken to be steeper on one sample by as much as least squares is.
	row := columns.SteepestRow() * (steepest / columns.Curvatures()[0].Value)
	return 1 / (share*row + (1-share)*steepest)
}

// FirstAlpha measures the curvature over a short step downhill.
func FirstAlpha(route rows.Route, θ, gradient []float64) float64 {
	// Where the loss is nearly straight, the first step is still no longer than θ, or 1.
	longest := max(1, floats.Norm(θ, 2)) / floats.Norm(gradient, 2)
	step := floats.ScaleTo(make([]float64, len(θ)), -1e-4*longest, gradient)
	if !Finite(step...) || longest == 0 {
		return 1
	}
	change := difference(GradientAt(route, Moved(θ, 1, step)), gradient)
	if α := 1 / Curvature(step, change); α > 0 && α < longest {
		return α
	}
	return longest
}

// Curvature estimates it from the change in the gradient over a step. This ratio leans
// to the steepest direction that the step has a part in, which is the one that limits α.
func Curvature(step, change []float64) float64 {
	if along := floats.Dot(step, change); along > 0 {
		return floats.Dot(change, change) / along
	}
	return floats.Norm(change, 2) / floats.Norm(step, 2)
}

// SettledShare is the share of the first gradient that is left when θ has all its digits.
// With least squares that gradient is mostly the target's mean, and the slopes must
// settle to well below the target's deviation.
func (p Parts) SettledShare() float64 {
	share := 1e-13
	if p.Bowl != nil {
		if mean, deviation := p.Bowl.Spread(p.Bowl.N); deviation > 0 {
			share *= deviation / math.Hypot(mean, deviation)
		}
	}
	return share
}

// AffordableSteps allows some seconds of steps on all samples.
func (p Parts) AffordableSteps(parameters int) int {
	multiplications := float64(parameters)
	switch {
	case p.Bowl != nil:
		multiplications *= float64(parameters) / 4
	case p.Convex():
		multiplications = (multiplications + 20) * float64(p.Samples.M)
	case p.Samples != nil:
		multiplications *= 100 * float64(p.Samples.M)
	default:
		return 100_000
	}
	return int(max(1000, min(1e10/multiplications, MostSteps)))
}
