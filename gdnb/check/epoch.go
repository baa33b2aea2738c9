package check

// Epoch checks one pass of mini-batch descent: θ after one step on each batch of size rows, taken
// in order. The last batch holds the rows that remain.
func Epoch(epoch func(X [][]float64, y, θ []float64, α float64, size int) []float64) bool {
	return epochExercise().Check(epoch)
}

func epochExercise() Exercise[loopFunc] {
	batches := func(step stepFunc) loopFunc {
		return func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			for from := 0; from < len(X); from += size {
				to := min(from+size, len(X))
				θ = step(X[from:to], y[from:to], θ, α)
			}
			return θ
		}
	}
	right := batches(rightStep)
	dividedBy := func(divisor func(m, size int) int) loopFunc {
		return func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			weight := α / float64(divisor(len(X), size))
			return batches(func(batch [][]float64, y, θ []float64, _ float64) []float64 {
				return rightStep(batch, y, θ, weight*count(batch))
			})(X, y, θ, α, size)
		}
	}
	mistakes := map[string]loopFunc{
		"last partial batch dropped: The rows left over after the last full batch are never used. They make one more, smaller batch.": func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			return right(X[:len(X)/size*size], y, θ, α, size)
		},
		"last partial batch wrongly averaged: The last batch has fewer than size rows, but its sum is divided by size.":      dividedBy(func(_, size int) int { return size }),
		"batch divided by m: Each batch's sum is divided by all {m} rows. A batch's gradient is the mean over its own rows.": dividedBy(func(m, _ int) int { return m }),
		"last batch runs past the end: The last batch asks for size rows, and fewer remain.": func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			_ = X[(len(X)+size-1)/size*size-1] // panics as the student's code does
			return right(X, y, θ, α, size)
		},
		"y not sliced: Every batch of X is paired with the first rows of y. Take the same rows of both.": func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			return batches(func(batch [][]float64, _, θ []float64, α float64) []float64 { return rightStep(batch, y, θ, α) })(X, y, θ, α, size)
		},
		"batches overlap: A batch begins at every row. Each should begin where the one before it ended.": func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			for from := range X {
				θ = rightStep(X[from:min(from+size, len(X))], y[from:], θ, α)
			}
			return θ
		},
		"size ignored: This is a single step on all the rows. An epoch takes one step for each batch.": func(X [][]float64, y, θ []float64, α float64, _ int) []float64 {
			return rightStep(X, y, θ, α)
		},
		"one row at a time: This takes a step for every row, whatever size is.": func(X [][]float64, y, θ []float64, α float64, _ int) []float64 {
			return right(X, y, θ, α, 1)
		},
		"θ not carried on: Every batch starts from the θ that came in, so only the last one counts. Each must begin where the one before it ended.": func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			from := (len(X) - 1) / size * size
			return rightStep(X[from:], y[from:], θ, α)
		},
		"whole data for each batch: The number of steps is right, but each uses all {m} rows instead of its batch.": func(X [][]float64, y, θ []float64, α float64, size int) []float64 {
			return batches(func(_ [][]float64, _, θ []float64, _ float64) []float64 { return rightStep(X, y, θ, α) })(X, y, θ, α, size)
		},
	}
	for mistake, step := range wrongSteps() {
		switch mistake {
		case lastRowSkipped, firstRowOnly, oneRowFewer, widthForRows:
			// Their advice counts the rows of X, which is not the m of a batch.
			name, _ := splitMistake(mistake)
			mistake = name + ": This happens within each batch. A batch's gradient is the mean over every one of its rows."
		}
		mistakes[mistake] = batches(step)
	}
	return Exercise[loopFunc]{
		Name:     "epoch(X, y, θ, α, size)",
		Inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ, p.α, p.size} }),
		Solution: right,
		Mistakes: mistakes,
	}
}
