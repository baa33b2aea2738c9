package check

// Descent checks batch descent: θ after the given number of steps from a start.
func Descent(descend func(X [][]float64, y, start []float64, α float64, steps int) []float64) bool {
	return descentExercise().Check(descend)
}

// A loopFunc repeats updates, as a number of steps or a batch size says.
type loopFunc = func(X [][]float64, y, θ []float64, α float64, n int) []float64

func descentExercise() Exercise[loopFunc] {
	repeat := func(step stepFunc) loopFunc {
		return func(X [][]float64, y, θ []float64, α float64, steps int) []float64 {
			for range steps {
				θ = step(X, y, θ, α)
			}
			return θ
		}
	}
	right := repeat(rightStep)
	counting := func(taken func(steps int) int) loopFunc {
		return func(X [][]float64, y, θ []float64, α float64, steps int) []float64 {
			return right(X, y, θ, α, taken(steps))
		}
	}
	mistakes := map[string]loopFunc{
		"one step too few: The loop ends one step early. Look at where it starts and ends.":             counting(func(steps int) int { return steps - 1 }),
		"one step too many: The loop takes one step more than asked. Look at where it starts and ends.": counting(func(steps int) int { return steps + 1 }),
		"one step only: This is θ after a single step. Each step must begin where the last one ended.":  counting(func(int) int { return 1 }),
		"gradient computed once: Every step uses the gradient at the start. The slope changes as θ moves.": func(X [][]float64, y, θ []float64, α float64, steps int) []float64 {
			return rightStep(X, y, θ, α*float64(steps))
		},
		"start ignored: The descent begins at zero, not at the start that it was given.": func(X [][]float64, y, θ []float64, α float64, steps int) []float64 {
			return right(X, y, make([]float64, len(θ)), α, steps)
		},
	}
	for mistake, step := range wrongSteps() {
		mistakes[mistake] = repeat(step)
	}
	return Exercise[loopFunc]{
		Name:     "descend(X, y, start, α, steps)",
		Inputs:   inputs(func(p problem) []any { return []any{p.X, p.y, p.θ, p.α, p.steps} }),
		Solution: right,
		Mistakes: mistakes,
	}
}
