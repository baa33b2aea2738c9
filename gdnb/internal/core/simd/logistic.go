package simd

import (
	"math"
	"slices"
)

// Logistic returns the summed log loss of the rows in values, each of which is its features
// and then its target. A row's score is z = θ₀ + Σ θⱼ·(xⱼ − centreⱼ): centring here spares
// a z-scored copy of the table, and keeps the digits of a column that lies far from 0.
// sums gains each row's gradient, (σ(z) − y)·(1, x − centre). The spare capacity of values must be finite.
func Logistic(sums, θ, centre, values []float64) (loss float64) {
	if hasAVX2 {
		loss, values = logisticInBlocks(sums, θ, centre, values)
	}
	return loss + logisticGo(sums, θ, centre, values)
}

func logisticGo(sums, θ, centre, values []float64) (loss float64) {
	n := len(centre)
	for ; len(values) > n; values = values[n+1:] {
		features, z := values[:n], θ[0]
		for j, x := range features {
			z += θ[j+1] * (x - centre[j])
		}
		rowLoss, residual := LogLoss(z, values[n])
		loss += rowLoss
		sums[0] += residual
		for j, x := range features {
			sums[j+1] += residual * (x - centre[j])
		}
	}
	return loss
}

// LogLoss returns −y·log σ(z) − (1 − y)·log(1 − σ(z)), and its slope σ(z) − y. It is written
// in e^−|z|, which cannot overflow, and so that a confident right answer keeps its digits.
func LogLoss(z, y float64) (loss, residual float64) {
	wrong := -y // the class that z points to, less the true one
	if !math.Signbit(z) {
		wrong = 1 - y
	}
	e := math.Exp(-math.Abs(z))
	return wrong*z + math.Log1p(e), wrong - math.Copysign(e/(1+e), z)
}

// logisticInBlocks takes four rows at a time, and returns those that are left. The loops read the
// features in whole vectors. What they read past a row's features meets a slope of 0.
func logisticInBlocks(sums, θ, centre, values []float64) (loss float64, rest []float64) {
	const blockRows, blockValues = 128, 1536 // a block is read twice, and should stay in the first cache level
	n, width := len(centre), len(θ)
	zeros := make([]float64, Stride(n)-n)
	θ, centre, padded := slices.Concat(θ, zeros), slices.Concat(centre, zeros), slices.Concat(sums[:width], zeros)
	end, size := len(values)/(4*width)*4*width, width*min(max(blockValues/width&^3, 4), blockRows)
	var scores, targets [blockRows]float64
	var parts [12]float64
	for from := 0; from < end; from += size {
		block := slices.Grow(values[from:min(from+size, end)], 2) // the most that is read past a row
		rows := len(block) / width
		scoresAVX2(scores[:rows], &targets[0], θ, centre, block, n)
		logLossAVX2(&parts[0], scores[:rows], &targets[0])
		addWeightedAVX2(padded[1:], scores[:rows], centre, block, n)
		// Σ log(1 + e) is log Π(1 + e), so a block needs one logarithm. The product is kept less 1.
		product, straight, residuals := 0.0, 0.0, 0.0
		for lane := range 4 {
			product += parts[lane] * (1 + product)
			straight, residuals = straight+parts[4+lane], residuals+parts[8+lane]
		}
		loss += straight + math.Log1p(product)
		padded[0] += residuals
	}
	copy(sums, padded[:width])
	return loss, values[end:]
}
