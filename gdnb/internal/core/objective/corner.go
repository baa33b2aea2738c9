package objective

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// judgeCorner looks for a way down from a corner, which may run along its crease. It blends the
// gradients on the sides that it meets into their shortest mix. That mix points uphill, and
// is 0 only at a minimum.
func (s surroundings) judgeCorner() Fault {
	reach := ConvergedWithin * s.size
	random := rand.New(rand.NewPCG(1, 1))
	smallest := s.size
	for _, x := range s.θ {
		smallest = min(smallest, max(math.Abs(x), s.size/100))
	}
	var sides blend
	steepest, beside := 0.0, slices.Clone(s.θ)
	for range 20 + 10*len(s.θ) {
		// On a crease itself, a gradient belongs to neither side. So it is taken a little way off.
		for j := range beside {
			beside[j] += reach / 30 * random.NormFloat64()
		}
		side := s.slopeWithin(reach/1e4, beside)
		steepest = max(steepest, floats.Norm(side, 2))
		mix := sides.add(side)
		length := floats.Norm(mix, 2)
		if length <= 1e-6*steepest {
			return Sound
		}
		for _, distance := range []float64{ConvergedWithin * smallest, reach} {
			if s.rise(-distance/length, mix) < -lossRounding*math.Abs(s.loss) {
				return Corner
			}
		}
		beside = Moved(s.θ, -reach/length, mix)
	}
	return Unproven
}

// slopeWithin measures a gradient that was not given over so short a way that it crosses no crease.
func (s surroundings) slopeWithin(h float64, θ []float64) []float64 {
	if s.measured {
		return differences(s.route.Loss, θ, func(float64) float64 { return h })
	}
	return s.Slope(s.route, θ)
}

// A blend is the shortest weighted mean of some vectors, kept by Wolfe's method (1976).
type blend struct {
	vectors [][]float64
	weights []float64
}

// add takes one more vector, and returns the mean.
func (b *blend) add(vector []float64) []float64 {
	b.vectors, b.weights = append(b.vectors, vector), append(b.weights, 0)
	for {
		// Move towards the best weights of any sign, but stop where one reaches 0, and drop its vector.
		best := b.unboundedWeights()
		share, dropped := 1.0, -1
		for k, weight := range b.weights {
			if reach := weight / (weight - best[k]); best[k] < 0 && reach < share {
				share, dropped = reach, k
			}
		}
		floats.Scale(1-share, b.weights)
		floats.AddScaled(b.weights, share, best)
		if dropped < 0 {
			break
		}
		b.vectors = slices.Delete(b.vectors, dropped, dropped+1)
		b.weights = slices.Delete(b.weights, dropped, dropped+1)
	}
	mean := make([]float64, len(vector))
	for k, weight := range b.weights {
		floats.AddScaled(mean, weight, b.vectors[k])
	}
	return mean
}

// unboundedWeights sum to 1 and give the shortest mean, by least squares.
func (b *blend) unboundedWeights() []float64 {
	first, others := b.vectors[0], b.vectors[1:]
	if len(others) == 0 {
		return []float64{1}
	}
	apart := mat.NewDense(len(first), len(others), nil)
	for k, vector := range others {
		apart.SetCol(k, difference(first, vector))
	}
	var svd mat.SVD
	if !Finite(mat.Sum(apart)) || !svd.Factorize(apart, mat.SVDThin) || svd.Rank(1e-12) == 0 {
		return slices.Clone(b.weights)
	}
	var weights mat.VecDense
	svd.SolveVecTo(&weights, mat.NewVecDense(len(first), first), svd.Rank(1e-12))
	return append([]float64{1 - mat.Sum(&weights)}, weights.RawVector().Data...)
}
