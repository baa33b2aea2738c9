package gdnb

import (
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// A Problem is a loss to descend. Neither method may change θ. [Linear], [Logistic],
// [PerRow] and [Function] make problems; so does any type with these two methods.
type Problem interface {
	Loss(θ []float64) float64
	Gradient(θ []float64) []float64
}

// Function returns the problem of minimising any loss. It has no samples, so it
// needs Settings.Start and takes no Settings.Batch. A nil gradient is measured by finite
// differences, at the cost of two losses for each parameter.
func Function(loss func(θ []float64) float64, gradient func(θ []float64) []float64) Problem {
	if loss == nil {
		panic(misuse.Errorf("Function got nil for the loss: give a function that computes it"))
	}
	return objective.New(objective.Own(loss, gradient))
}

// PerRow returns the problem of minimising the mean over d of your own loss for one
// sample. x is a row of [Data.X], so x[0] is 1. θ is as long as x unless
// Settings.Start has another length. A nil gradient is measured, as in [Function].
func PerRow(
	d Data,
	loss func(x []float64, y float64, θ []float64) float64,
	gradient func(x []float64, y float64, θ []float64) []float64,
) Problem {
	if loss == nil {
		panic(misuse.Errorf("PerRow got nil for the loss: give a function that computes it"))
	}
	return objective.New(objective.OwnPerRow(d.rows(), loss, gradient))
}

func countSamples(X [][]float64, y []float64) float64 {
	if len(X) != len(y) || len(X) == 0 {
		panic(misuse.Errorf("X has %d rows and y has %d values: give at least one row, and one y for each",
			len(X), len(y)))
	}
	return float64(len(X))
}

func partsOf(p Problem) objective.Parts {
	if p == nil {
		panic(misuse.Errorf("the problem is nil: give one such as gdnb.Linear(data)"))
	}
	return objective.Of(p)
}
