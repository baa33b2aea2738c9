// Package leastsq is the tuned arithmetic of linear least squares. It computes
// what the formulas in package gdnb compute, and is tested against them.
//
// One pass over the rows gives their means and covariances, after which the loss
// and its gradient cost O(n²) however many rows there are.
package leastsq

import (
	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// An Objective is J(θ) = 1/(2m) Σ (θ·x − y)² on a table's scaled features, θ[0]
// being the intercept. Each part is prepared when first needed. It is safe for
// concurrent use.
type Objective struct {
	rows.Table
	summary *Summary
	shared  bool // the summary serves other objectives too, and so costs nothing

	covariances  lazy.Value[[]float64]
	scaledValues lazy.Value[[]float64]
	curvatures   lazy.Value[[]Direction]
}

// NewObjective does no work yet. The summary is nil, or that of the same rows.
func NewObjective(t rows.Table, summary *Summary) *Objective {
	if summary == nil {
		return &Objective{Table: t, summary: NewSummary(t)}
	}
	return &Objective{Table: t, summary: summary, shared: true}
}

func (o *Objective) moments() *moments  { return o.summary.moments() }
func (o *Objective) optimum() *solution { return o.summary.solution() }

func (o *Objective) scaled() []float64 {
	return o.scaledValues.Get(func() []float64 { return o.ScaledValues() })
}

// On returns the same loss on other rows.
func (o *Objective) On(t rows.Table) rows.Route {
	return NewObjective(t, nil).Route(rows.ManyEvaluations)
}

// Route picks the cheaper way to evaluate the objective that many times.
func (o *Objective) Route(evaluations int) rows.Route {
	// In multiply-adds. Those of the covariance pass stay in cache and are about 8 times
	// as fast as those that wait for rows; an eigendecomposition takes about 20n³.
	m, n, k := float64(o.M), float64(o.N), float64(evaluations)
	byMoments, byRows := m*n*n/2/8+k*n*n, k*2*m*n
	if o.N > o.M/2 {
		byMoments += 20 * n * n * n // the fit will be near perfect
	}
	// A narrow table always goes by moments, so that more steps repeat the first ones exactly.
	if o.shared || o.N <= 32 || byMoments < byRows {
		return o.byMoments()
	}
	return o.byRows()
}

func (o *Objective) byMoments() rows.Route {
	q := o.quadratic()
	if o.N == 1 {
		return &lineRoute{q, q.means[0], o.covariance()[0], q.withTarget[0], q.shift[1], q.offset[1]}
	}
	return q
}

// A quadratic is the route by the moments. Its own are those of the scaled features.
type quadratic struct {
	*moments
	o                 *Objective
	means, withTarget []float64
}

func (o *Objective) quadratic() *quadratic {
	q := &quadratic{o.moments(), o, make([]float64, o.N), make([]float64, o.N)}
	for j := range o.N {
		mean, deviation := o.Of(j)
		q.means[j] = (q.shift[j] - mean + q.offset[j]) / deviation
		q.withTarget[j] = q.row(j)[o.N] / deviation
	}
	return q
}

// covariance is that of the scaled features, n × n. The loss does without it.
func (o *Objective) covariance() []float64 {
	return o.covariances.Get(func() []float64 { return o.summary.covariance(o.Scaling) })
}

func (q *quadratic) meanResidual(θ []float64) float64 {
	n := len(q.means)
	return θ[0] - q.shift[n] + simd.Dot(q.means, θ[1:]) - q.offset[n]
}

func (q *quadratic) Loss(θ []float64) float64 {
	slopes := q.o.Original(θ)[1:]
	variance, precise := q.residualVariance(slopes)
	if !precise {
		variance = q.o.optimum().variance + q.o.optimum().excessVariance(slopes)
	}
	mean := q.meanResidual(θ)
	return (mean*mean + variance) / 2
}

// Gradient uses mean(r·x) = mean(r)·mean(x) + cov(r, x). It never sees the solution.
func (q *quadratic) Gradient(dst, θ []float64) {
	residual, slopes, covariance := q.meanResidual(θ), θ[1:], q.o.covariance()
	dst[0] = residual
	for j, mean := range q.means {
		dst[j+1] = residual*mean + (simd.Dot(slopes, covariance[j*len(slopes):]) - q.withTarget[j])
	}
}

// lineRoute is a quadratic of one feature, where its loops and calls would take most of a step.
type lineRoute struct {
	*quadratic
	mean, variance, withTarget, shift, offset float64
}

func (r *lineRoute) Gradient(dst, θ []float64) {
	residual := θ[0] - r.shift + r.mean*θ[1] - r.offset
	dst[0], dst[1] = residual, residual*r.mean+(θ[1]*r.variance-r.withTarget)
}
