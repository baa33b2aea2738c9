package network

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// scaledRows scales each row as it is used, and so copies no table.
type scaledRows struct {
	rows.Table
	centre, factor []float64
}

func newScaledRows(t rows.Table) scaledRows {
	s := scaledRows{Table: t}
	for j := range t.N {
		mean, deviation := t.Of(j)
		s.centre, s.factor = append(s.centre, mean), append(s.factor, 1/deviation)
	}
	return s
}

// addSquares adds the upper triangle of Σ (weight·x)(weight·x)ᵀ over some rows to sums,
// where x is a 1 and then the scaled features.
func (s *scaledRows) addSquares(sums simd.Matrix, from, to, atOnce int, weight func(x []float64, i int) float64) {
	room := make([]float64, min(atOnce, to-from)*sums.Columns)
	for ; from < to; from += atOnce {
		block := simd.Dense(room, min(atOnce, to-from), sums.Columns)
		s.Load(block.Part(0, 1, block.Rows, s.N), from, s.centre, s.factor)
		for i := range block.Rows {
			x := block.Row(i)[:s.N+1]
			x[0] = 1
			floats.Scale(weight(x, from+i), x)
		}
		simd.AddSquare(sums, block)
	}
}

// An Objective is the mean loss of a network on a table's scaled features. It is safe for concurrent use.
type Objective struct {
	scaledRows
	Widths Widths
	Head   Head

	spare lazy.Value[*sync.Pool] // of *worker
}

// NewObjective does no work yet.
func NewObjective(t rows.Table, widths Widths, head Head) *Objective {
	return &Objective{scaledRows: newScaledRows(t), Widths: widths, Head: head}
}

// A worker is one thread's room to work in.
type worker struct {
	*block
	gradient []float64
	loss     float64
}

func (o *Objective) workers() *sync.Pool {
	return o.spare.Get(func() *sync.Pool {
		return &sync.Pool{New: func() any { return &worker{block: newBlock(o.Widths)} }}
	})
}

// countPieces says how to split samples among threads. It does not ask how many threads
// there are, so that they change no result.
func countPieces(samples, parameters int) int {
	const fewestRows, leastWork, most = 32, 400_000, 8
	pieces := 1
	// Each piece has a gradient to clear and to add, so those past the second must be long.
	for pieces < most && samples >= 2*fewestRows*pieces*pieces && samples*parameters >= 2*leastWork*pieces*pieces {
		pieces *= 2
	}
	return pieces
}

// passOver returns the mean loss on some rows. Unless gradient is nil, it is filled in.
func (o *Objective) passOver(samples scaledRows, gradient, θ []float64) (loss float64) {
	layers, share := o.Widths.Layers(θ), 1/float64(samples.M)
	workers := make([]*worker, countPieces(samples.M, len(θ)))
	rows.InParallel(len(workers), func(piece int) {
		w, sums := o.workers().Get().(*worker), gradient
		workers[piece], w.loss = w, 0
		if piece > 0 && gradient != nil {
			w.gradient = slices.Grow(w.gradient[:0], len(θ))[:len(θ)]
			sums = w.gradient
		}
		clear(sums)
		for z := range w.forwardEach(layers, &samples, piece*samples.M/len(workers), (piece+1)*samples.M/len(workers)) {
			w.loss += o.Head.Loss(w.δ[len(layers)-1], z, w.targets, share)
			if gradient != nil {
				w.backward(layers, o.Widths.Layers(sums))
			}
		}
	})
	for piece, w := range workers {
		loss += share * w.loss
		if piece > 0 && gradient != nil {
			floats.Add(gradient, w.gradient)
		}
		o.workers().Put(w)
	}
	return loss
}

// BatchGradient writes the gradient of the loss on the given rows into dst.
func (o *Objective) BatchGradient(dst, θ []float64, batch []int32) {
	o.passOver(scaledRows{o.Subset(batch), o.centre, o.factor}, dst, θ)
}

// Route remembers its last gradient, and the loss that came with it.
func (o *Objective) Route(int) rows.Route {
	return &route{pass: func(gradient, θ []float64) float64 { return o.passOver(o.scaledRows, gradient, θ) }}
}

// On returns the same loss on other rows.
func (o *Objective) On(t rows.Table) rows.Route { return NewObjective(t, o.Widths, o.Head).Route(0) }

type route struct {
	pass       func(gradient, θ []float64) (loss float64)
	alwaysBoth bool // the loss alone costs as much as both

	lock        sync.Mutex
	θ, gradient []float64
	loss        float64
}

func (r *route) Loss(θ []float64) float64  { return r.evaluate(nil, θ) }
func (r *route) Gradient(dst, θ []float64) { r.evaluate(dst, θ) }

func (r *route) evaluate(gradient, θ []float64) (loss float64) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if !slices.Equal(r.θ, θ) {
		if gradient == nil && !r.alwaysBoth {
			return r.pass(nil, θ)
		}
		r.gradient = slices.Grow(r.gradient[:0], len(θ))[:len(θ)]
		r.loss = r.pass(r.gradient, θ)
		r.θ = append(r.θ[:0], θ...)
	}
	copy(gradient, r.gradient)
	return r.loss
}
