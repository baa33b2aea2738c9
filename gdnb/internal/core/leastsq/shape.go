package leastsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
)

// Spread returns the unscaled mean and deviation of column j; column N is the target.
// The deviation of a constant column is exactly 0.
func (o *Objective) Spread(j int) (mean, deviation float64) {
	m := o.moments()
	return m.mean(j), m.deviation(j)
}

// Optimum returns the θ with the least loss.
func (o *Objective) Optimum() []float64 {
	θ := make([]float64, o.N+1)
	for j, slope := range o.optimum().slopes {
		_, deviation := o.Of(j)
		θ[j+1] = slope * deviation
	}
	θ[0] -= o.quadratic().meanResidual(θ)
	return θ
}

// LeastLoss returns the loss at the optimum.
func (o *Objective) LeastLoss() float64 { return o.optimum().variance / 2 }

// Curvatures returns the eigenpairs of XᵀX/m, steepest first, without the flat
// directions that constant and collinear features add. They come from the singular
// values of a square root of that matrix, which resolves condition numbers up to
// 1e30 where the matrix itself would stop at 1e16.
func (o *Objective) Curvatures() []Direction { return o.curvatures.Get(o.findCurvatures) }

func (o *Objective) findCurvatures() []Direction {
	s := o.optimum()
	root := mat.NewDense(1+len(s.directions), o.N+1, nil)
	root.SetRow(0, append([]float64{1}, o.quadratic().means...))
	for i, d := range s.directions {
		for j, part := range d.Vector {
			_, deviation := o.Of(j)
			root.Set(i+1, j+1, math.Sqrt(d.Value)*part*s.deviations[j]/deviation)
		}
	}
	return AxesOf(root)
}

// AxesOf returns the eigenpairs of rootᵀ·root, largest first, one for each row of root.
func AxesOf(root *mat.Dense) []Direction {
	var svd mat.SVD
	if !svd.Factorize(root, mat.SVDThinV) {
		panic(misuse.Errorf("the curvature of this loss cannot be computed: z-score the data"))
	}
	var vectors mat.Dense
	svd.VTo(&vectors)
	var curvatures []Direction
	for i, value := range svd.Values(nil) {
		curvatures = append(curvatures, Direction{value * value, mat.Col(nil, i, &vectors)})
	}
	return curvatures
}

// ZScoredCondition returns the condition number that z-scoring would leave.
func (o *Objective) ZScoredCondition() float64 {
	largest, smallest := 1.0, 1.0
	for _, d := range o.optimum().directions {
		largest, smallest = max(largest, d.Value), min(smallest, d.Value)
	}
	return largest / smallest
}

// Rank returns the number of Curvatures.
func (o *Objective) Rank() int { return 1 + len(o.optimum().directions) }

// Hessian returns XᵀX/m, whatever θ is.
func (o *Objective) Hessian([]float64) *mat.SymDense {
	means, hessian := append([]float64{1}, o.quadratic().means...), mat.NewSymDense(o.N+1, nil)
	hessian.SliceSym(1, o.N+1).(*mat.SymDense).CopySym(mat.NewSymDense(o.N, o.covariance()))
	hessian.SymRankOne(hessian, 1, mat.NewVecDense(o.N+1, means))
	return hessian
}

// Unresolved reports whether directions that were cut off as collinear matter, so that
// Optimum is far from the true one: they explain part of the target, or the curvatures
// fade into rounding with no gap.
func (o *Objective) Unresolved() bool {
	return o.Missed() > 0 || len(o.optimum().null) > 0 && o.ZScoredCondition() > HopelessCondition
}

// Missed returns the share of the target's variance that tiny differences between
// collinear features explain and Optimum does not, or 0 if that is no more than chance.
func (o *Objective) Missed() float64 { return o.optimum().missed }

// HopelessCondition is about where float64 has too few digits for descent to arrive.
const HopelessCondition = 1e9

// Collinear returns the groups of features in which one follows from the others:
// to within rounding, and otherwise to within about 4% of its deviation.
func (o *Objective) Collinear() (exactly, nearly [][]int) {
	s := o.optimum()
	weak := slices.DeleteFunc(slices.Clone(s.directions), func(d Direction) bool { return d.Value > 1e-3 })
	return linkedFeatures(s.null, o.N), linkedFeatures(weak, o.N)
}

// linkedFeatures groups the features that the projection onto the directions mixes.
// The projection is the same whichever basis the directions are.
func linkedFeatures(directions []Direction, n int) (groups [][]int) {
	linked := func(j, k int) bool {
		projection := 0.0
		for _, d := range directions {
			projection += d.Vector[j] * d.Vector[k]
		}
		return math.Abs(projection) > 1e-3
	}
	grouped := make([]bool, n)
	for first := range n {
		if grouped[first] {
			continue
		}
		group := []int{first}
		for at := 0; at < len(group); at++ {
			for k := first + 1; k < n; k++ {
				if !grouped[k] && linked(group[at], k) {
					grouped[k], group = true, append(group, k)
				}
			}
		}
		if len(group) > 1 {
			slices.Sort(group)
			groups = append(groups, group)
		}
	}
	return groups
}
