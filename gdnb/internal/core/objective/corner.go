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
	var mix []float64
	var sides [][]float64
	steepest, beside := 0.0, slices.Clone(s.θ)
	for range 20 + 10*len(s.θ) {
		// On a crease itself, a gradient belongs to neither side. So it is taken a little way off.
		for j := range beside {
			beside[j] += reach / 30 * random.NormFloat64()
		}
		side := s.slopeWithin(reach/1e4, beside)
		steepest = max(steepest, floats.Norm(side, 2))
		mix, sides = shortestMix(append(sides, side))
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

// shortestMix returns a weighted mean of the vectors, and those that have a part in it. It takes the
// weights that give the shortest mean, and leaves out the vector with the lowest until none is negative.
func shortestMix(vectors [][]float64) (mix []float64, used [][]float64) {
	weights := shortestWeights(vectors)
	if lowest := floats.MinIdx(weights); weights[lowest] < 0 {
		return shortestMix(slices.Delete(vectors, lowest, lowest+1))
	}
	mix = make([]float64, len(vectors[0]))
	for k, weight := range weights {
		floats.AddScaled(mix, weight, vectors[k])
	}
	return mix, vectors
}

// shortestWeights sum to 1 and may have any sign. They are found by least squares.
func shortestWeights(vectors [][]float64) []float64 {
	first := vectors[0]
	apart := mat.NewDense(len(first), len(vectors), nil)
	for k, vector := range vectors {
		apart.SetCol(k, difference(first, vector))
	}
	weights := mat.NewVecDense(len(vectors), nil)
	var svd mat.SVD
	if Finite(mat.Sum(apart)) && svd.Factorize(apart, mat.SVDThin) && svd.Rank(1e-12) > 0 {
		svd.SolveVecTo(weights, mat.NewVecDense(len(first), first), svd.Rank(1e-12))
	}
	weights.SetVec(0, weights.AtVec(0)+1-mat.Sum(weights))
	return weights.RawVector().Data
}
