package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Softmax is the objective with no hidden layer, which is convex.
type Softmax struct{ *Objective }

// NewSoftmax does no work yet.
func NewSoftmax(t rows.Table, classes int) Softmax {
	return Softmax{NewObjective(t, Widths{t.N, classes}, CrossEntropy{})}
}

// Hessian returns the second derivatives. For classes k and c, they are the mean of pₖ([k = c] − p_c)·xxᵀ.
func (s Softmax) Hessian(θ []float64) *mat.SymDense {
	n, classes, layer := len(θ), s.Widths[1], s.Widths.Layers(θ)[0]
	squares := rows.Squares{Width: n}
	squares.Add(s.M, func(block simd.Matrix, first int) {
		features := block.Part(0, n-s.N, block.Rows, s.N) // until the last class takes this place
		s.Load(features, first, s.centre, s.factor)
		for i := range block.Rows {
			x, z := features.Row(i), block.Row(i) // z is pₖ·x, in the order of θ
			for k, p := range AppendProbabilities(z[:0], layer.appendSums(z[:0], x)) {
				floats.ScaleTo(z[classes+k*s.N:][:s.N], p, x)
			}
		}
	})
	// Only the terms between two classes are used. Those within a class are what makes each
	// row add up to 0, and so need no subtraction that would lose their digits.
	terms := squares.Over(s.M)
	place := func(class, column int) int {
		if column == 0 {
			return class
		}
		return classes + class*s.N + column - 1
	}
	hessian := mat.NewDense(n, n, nil)
	for pair := range classes * classes {
		k, c := pair/classes, pair%classes
		for entry := 0; k != c && entry < (s.N+1)*(s.N+1); entry++ {
			row, column := place(k, entry/(s.N+1)), entry%(s.N+1)
			term := terms.At(row, place(c, column))
			hessian.Set(row, place(c, column), -term)
			hessian.Set(row, place(k, column), hessian.At(row, place(k, column))+term)
		}
	}
	return mat.NewSymDense(n, hessian.RawMatrix().Data)
}

// HessianOfEachClass returns the second derivatives within each class's line, the mean of p(1 − p)·xxᵀ.
func (s Softmax) HessianOfEachClass(θ []float64) (hessians []*mat.SymDense) {
	classes, stride := s.Widths[1], simd.Stride(s.N+1)
	probabilities := make([]float64, 0, s.M*classes)
	for scores := range newBlock(s.Widths).forwardEach(s.Widths.Layers(θ), &s.scaledRows, 0, s.M) {
		for i := range scores.Rows {
			probabilities = AppendProbabilities(probabilities, scores.Row(i))
		}
	}
	hessians = make([]*mat.SymDense, classes)
	rows.InParallel(classes, func(k int) {
		weight := func(i int32) float64 {
			p := probabilities[int(i)*classes+k]
			return p * (1 - p)
		}
		// Most samples are far from a class's boundary, and add next to nothing.
		near := slices.DeleteFunc(rows.First(s.M), func(i int32) bool { return !(weight(i) > 1e-9) })
		samples, sums := newScaledRows(s.Subset(near)), make([]float64, stride*stride)
		samples.addSquares(simd.Dense(sums, stride, stride), 0, len(near), blockRows, func(_ []float64, i int) float64 {
			return math.Sqrt(weight(near[i]) / float64(s.M))
		})
		hessians[k] = mat.NewSymDense(stride, sums).SliceSym(0, s.N+1).(*mat.SymDense)
	})
	return hessians
}

// Separates reports whether moving θ this way raises some row's own score against another
// class's and, to within rounding, lowers none. The loss then falls for ever.
func (s Softmax) Separates(direction []float64) bool {
	least, most := s.Gains(direction)
	return most > 0 && least >= -1e-9*most
}

// Gains returns the least and the most that a row's own score gains on another class's, if θ moves this way.
func (s Softmax) Gains(direction []float64) (least, most float64) {
	b := newBlock(s.Widths)
	for scores := range b.forwardEach(s.Widths.Layers(direction), &s.scaledRows, 0, s.M) {
		for i, y := range b.targets {
			row := scores.Row(i)
			least, most = min(least, row[int(y)]-slices.Max(row)), max(most, row[int(y)]-slices.Min(row))
		}
	}
	return least, most
}

// AClassAvoidsAFeature reports whether all of some class's rows have a feature at its lowest, or all
// at its highest, as when a category has no row of that class. Its weight then grows for ever.
func (s Softmax) AClassAvoidsAFeature() bool {
	for j := range s.N {
		column := s.Column(j)
		for _, end := range []float64{slices.Min(column), slices.Max(column)} {
			leaves := make([]bool, s.Widths[1])
			for i, x := range column {
				if x != end {
					leaves[int(s.At(i, s.N))] = true
				}
			}
			if slices.Contains(leaves, true) && slices.Contains(leaves, false) {
				return true
			}
		}
	}
	return false
}

// AppendProbabilities appends the softmax of the scores to dst.
func AppendProbabilities(dst, scores []float64) []float64 {
	dst = append(dst, scores...)
	p := dst[len(dst)-len(scores):]
	floats.AddConst(-slices.Max(p), p)
	simd.Exp(p)
	floats.Scale(1/floats.Sum(p), p)
	return dst
}
