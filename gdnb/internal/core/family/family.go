// Package family holds what differs between kinds of model: the loss, what θ predicts, how the
// predictions are scored, and what is stored. Everything else asks the model's Family.
package family

import (
	"errors"
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A Family is a kind of model. A model has one or more outputs for each sample, such as θ·x.
// Where a method takes the outputs of many samples, they stand one sample after another.
type Family interface {
	// Stored returns what a model file says of the family.
	Stored() Stored
	// Check refuses rows whose targets do not suit the family.
	Check(t rows.Table, target string) error
	// Loss returns the loss to descend. The summary is nil, or that of the same rows.
	Loss(t rows.Table, summary *leastsq.Summary) rows.Smooth
	// Parameters returns the length of θ for that many features, and how many of
	// its first numbers are biases, which a penalty spares.
	Parameters(features int) (all, biases int)

	// Outputs appends one sample's outputs to dst, given its scaled features.
	Outputs(dst, θ, features []float64) []float64
	// Predict turns one sample's outputs into a value of the target, or a probability.
	Predict(outputs []float64) float64
	// Error is the one number by which fits are compared. It is far cheaper than Score.
	Error(outputs, y []float64) float64
	// Score measures outputs against targets, which are in their original units.
	Score(outputs, y []float64) Score

	// Names returns the words for the family.
	Names() Names
	// Subject names what the equation gives.
	Subject(target string, classes []string) string
}

// A Classifier is what a Family adds if its targets are classes, numbered from 0.
type Classifier interface {
	// Guess picks a class, given one sample's outputs.
	Guess(outputs []float64) int
	// Probabilities appends those that gdnb predict writes for one sample, and
	// ProbabilityColumns names them.
	Probabilities(dst, outputs []float64) []float64
	ProbabilityColumns(classes []string) []string
}

// ClassifierOf returns f, or the last layer of a network, as a Classifier. It is nil if f predicts a quantity.
func ClassifierOf(f Family) Classifier {
	classifier, _ := Last(f).(Classifier)
	return classifier
}

// Classifies reports whether the targets of f are classes.
func Classifies(f Family) bool { return ClassifierOf(f) != nil }

// Names are the words for a family.
type Names struct {
	Title   string // of a report
	Legend  string // of a run in a figure
	Loss    string // completes "The loss is"
	Error   string // what Family.Error measures
	Formula string // takes an output to a prediction, with %s for the output
}

// Stored is a family as a model file holds it.
type Stored struct {
	Kind      string  `json:"kind,omitempty"`
	Threshold float64 `json:"threshold,omitempty"`

	LastLayer       string  `json:"last_layer,omitempty"` // the kind that a network ends in
	Hidden          []int   `json:"hidden,omitempty"`
	TargetMean      float64 `json:"target_mean,omitempty"`
	TargetDeviation float64 `json:"target_deviation,omitempty"`
}

// Load returns the family that was stored, for a model with these classes and this target.
func (s Stored) Load(classes []string, logTarget bool) (Family, error) {
	switch s.Kind {
	case "linear":
		if classes != nil || s.Threshold != 0 {
			return nil, errors.New(`"classes" or "threshold" does not suit its kind`)
		}
		return Linear{LogTarget: logTarget}, nil
	case "logistic":
		if logTarget || classes != nil && len(classes) != 2 || s.Threshold < 0 || s.Threshold >= 1 {
			return nil, errors.New(`"classes", "threshold" or "log_target" does not suit its kind`)
		}
		return Logistic{Threshold: s.Threshold}, nil
	case "softmax":
		if logTarget || len(classes) < 2 || len(classes) > MostClasses || s.Threshold != 0 {
			return nil, errors.New(`"classes", "threshold" or "log_target" does not suit its kind`)
		}
		return Softmax{Classes: len(classes)}, nil
	case "network":
		return s.loadNetwork(classes, logTarget)
	}
	return nil, errors.New(`"kind" is not "linear", "logistic", "softmax" or "network"`)
}

// Score converts to gdnb.Score, where its fields are documented.
type Score struct {
	MSE, RMSE, R2, R2Fitted                                        float64
	Classes                                                        int
	Threshold, LogLoss, Accuracy, Baseline, Precision, Recall, AUC float64
	Confusion                                                      [2][2]int
	Unseen                                                         int
}

// SquaredScore is the score of a mean squared error, on targets of that variance.
func SquaredScore(mse, variance float64) Score {
	if variance == 0 {
		variance = math.NaN()
	}
	r2 := 1 - mse/variance
	return Score{MSE: mse, RMSE: math.Sqrt(mse), R2: r2, R2Fitted: r2}
}

// squaredScore is for a family with one output.
func squaredScore(f Family, outputs, y []float64) Score {
	m, mean := float64(len(y)), rows.Means(y, 1)[0]
	mse, variance := 0.0, 0.0
	for i := range y {
		miss := f.Predict(outputs[i:i+1]) - y[i]
		mse += miss * miss / m
		variance += (y[i] - mean) * (y[i] - mean) / m
	}
	return SquaredScore(mse, variance)
}

// weightedSum is the one output θ·x, with θ₀ as the intercept.
type weightedSum struct{}

func (weightedSum) Parameters(features int) (all, biases int) { return features + 1, 1 }

func (weightedSum) Outputs(dst, θ, features []float64) []float64 {
	sum := θ[0]
	for j, x := range features {
		sum += θ[j+1] * x
	}
	return append(dst, sum)
}
