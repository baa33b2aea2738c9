package family

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// MostClasses is the limit for a Softmax.
const MostClasses = 100

// Softmax fits a score for each class.
type Softmax struct{ Classes int }

func (Softmax) Stored() Stored { return Stored{Kind: "softmax"} }

func (s Softmax) Check(t rows.Table, target string) error {
	for i := range t.M {
		if y := t.At(i, t.N); y < 0 || y >= float64(s.Classes) || y != math.Floor(y) {
			return fmt.Errorf("%s is %v in row %d of the data: "+
				"the classes of this softmax are the whole numbers from 0 to %d",
				words.Quote(target), y, i+1, s.Classes-1)
		}
	}
	return nil
}

func (s Softmax) Loss(t rows.Table, _ *leastsq.Summary) rows.Smooth {
	return network.NewSoftmax(t, s.Classes)
}

func (s Softmax) Parameters(features int) (all, biases int) {
	return network.Widths{features, s.Classes}.Parameters()
}

func (s Softmax) Outputs(dst, θ, features []float64) []float64 {
	return network.Widths{len(features), s.Classes}.Outputs(dst, θ, features)
}

func (Softmax) Guess(scores []float64) int         { return floats.MaxIdx(scores) }
func (s Softmax) Predict(scores []float64) float64 { return float64(s.Guess(scores)) }

func (Softmax) Probabilities(dst, scores []float64) []float64 {
	return network.AppendProbabilities(dst, scores)
}

func (Softmax) ProbabilityColumns(classes []string) (columns []string) {
	for _, class := range classes {
		columns = append(columns, "probability_"+class)
	}
	return columns
}

func (s Softmax) Error(scores, y []float64) (mean float64) {
	for i, class := range y {
		own := scores[i*s.Classes:][:s.Classes]
		mean += (floats.LogSumExp(own) - own[int(class)]) / float64(len(y))
	}
	return mean
}

func (s Softmax) Score(scores, y []float64) Score {
	none := math.NaN()
	score := Score{
		Classes: s.Classes, LogLoss: s.Error(scores, y),
		MSE: none, RMSE: none, R2: none, R2Fitted: none, Threshold: none, Precision: none, Recall: none, AUC: none,
	}
	score.Accuracy, score.Baseline = ConfusionOf(s, s.Classes, scores, y).Accuracy()
	return score
}

func (Softmax) Names() Names {
	return Names{
		Title: "Softmax regression", Legend: "softmax",
		Loss: "the mean log loss", Error: "log loss", Formula: "softmax(%s)",
	}
}

func (Softmax) Subject(target string, _ []string) string { return "score of each " + target }
