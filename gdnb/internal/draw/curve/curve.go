// Package curve holds the functions that figures draw. They are exported types and not closures,
// so that a notebook can store a figure.
package curve

import (
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Function is a user's function.
type Function func(x float64) float64

func (f Function) At(x float64) float64 { return f(x) }

// Sigmoid takes log-odds to a probability.
type Sigmoid struct{}

func (Sigmoid) At(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

// Diagonal is y = x.
type Diagonal struct{}

func (Diagonal) At(x float64) float64 { return x }

// Model is a model of one input or two, in the user's units.
type Model struct{ Fitted *dataset.Fitted }

// At is the prediction for one input. It is NaN where x has no logarithm.
func (m Model) At(x float64) float64 {
	outputs, err := m.Fitted.Outputs(nil, []float64{x})
	if err != nil {
		return math.NaN()
	}
	return m.Fitted.Family.Predict(outputs)
}

// Scores are the outputs for two inputs.
func (m Model) Scores(p chart.Point) []float64 {
	inputs := []float64{p.X, p.Y}
	// The margin may reach past 0, where a gap would be outlined as a boundary.
	for _, j := range m.Fitted.Logs {
		inputs[j] = max(inputs[j], 1e-300)
	}
	outputs, _ := m.Fitted.Outputs(nil, inputs)
	return outputs
}

// Loss is a cut through a problem's parameters: I and J vary, and the others are held.
type Loss struct {
	Problem gdnb.Problem
	I, J    int
	Held    []float64
}

// Theta is all the parameters at a point of the cut.
func (l Loss) Theta(p chart.Point) []float64 {
	θ := slices.Clone(l.Held)
	θ[l.I], θ[l.J] = p.X, p.Y
	return θ
}

// Place is where a θ appears on the cut.
func (l Loss) Place(θ []float64) chart.Point { return chart.Point{X: θ[l.I], Y: θ[l.J]} }

// Height is the loss at a point of the cut.
func (l Loss) Height(p chart.Point) float64 { return l.Problem.Loss(l.Theta(p)) }

// At is the loss of a problem that has only one parameter.
func (l Loss) At(θ float64) float64 { return l.Problem.Loss([]float64{θ}) }
