package rows

import (
	"gonum.org/v1/gonum/mat"

	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Squares is Σ zzᵀ over vectors z of one width, as XᵀX is.
type Squares struct {
	Width, Count int

	groups [mostGroups]struct{ sums, block []float64 }
}

// Add adds that many vectors, which fill writes as the rows of a block. Calls that add whole
// chunks give the same sums as one call would.
func (s *Squares) Add(count int, fill func(block simd.Matrix, first int)) {
	stride := simd.Stride(s.Width)
	first, groups := s.Count/ChunkRows, groupsFor(stride*stride)
	// A block stays in the first cache level, unless that would leave it only a few rows.
	blockRows := min(max(64, 2560/stride), count)
	inGroups(count, groups, func(index, from, to int) {
		group := &s.groups[(first+index)%groups]
		if group.sums == nil {
			group.sums, group.block = make([]float64, stride*stride), make([]float64, blockRows*stride)
		}
		for ; from < to; from += blockRows {
			block := simd.Dense(group.block, min(blockRows, to-from), stride)
			fill(block.Part(0, 0, block.Rows, s.Width), from)
			simd.AddSquare(simd.Dense(group.sums, stride, stride), block)
		}
	})
	s.Count += count
}

// Over returns the sum divided by m.
func (s *Squares) Over(m int) *mat.SymDense {
	quotient, stride := mat.NewSymDense(s.Width, nil), simd.Stride(s.Width)
	for j := range s.Width {
		for k := j; k < s.Width; k++ {
			total := 0.0
			for g := 0; g < mostGroups && s.groups[g].sums != nil; g++ {
				total += s.groups[g].sums[j*stride+k]
			}
			quotient.SetSym(j, k, total/float64(m))
		}
	}
	return quotient
}
