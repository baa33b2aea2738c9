package family

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
	"github.com/gdnb/gdnb/gdnb/internal/core/simd"
)

// Logistic fits θ·x to the log-odds that the target is 1.
type Logistic struct {
	weightedSum
	Threshold float64 // the probability from which it guesses 1; 0 means a half
}

func (l Logistic) threshold() float64 { return cmp.Or(l.Threshold, 0.5) }
func (l Logistic) Stored() Stored     { return Stored{Kind: "logistic", Threshold: l.threshold()} }

func (Logistic) Check(t rows.Table, target string) error {
	for i := range t.M {
		if y := t.At(i, t.N); y*(1-y) != 0 { // one test, because a branch on y == 0 cannot be predicted
			return fmt.Errorf("%s is %v in row %d of the data: a logistic model needs a target that is 0 or 1",
				words.Quote(target), y, i+1)
		}
	}
	return nil
}

func (Logistic) Loss(t rows.Table, _ *leastsq.Summary) rows.Smooth { return network.NewLogistic(t) }
func (Logistic) Predict(logOdds []float64) float64                 { return 1 / (1 + math.Exp(-logOdds[0])) }
func (Logistic) ProbabilityColumns([]string) []string              { return []string{"probability"} }

func (l Logistic) Probabilities(dst, logOdds []float64) []float64 {
	return append(dst, l.Predict(logOdds))
}

func (l Logistic) Guess(logOdds []float64) int {
	if l.Predict(logOdds) >= l.threshold() {
		return 1
	}
	return 0
}

func (Logistic) Error(logOdds, y []float64) (mean float64) {
	for i, z := range logOdds {
		loss, _ := simd.LogLoss(z, y[i])
		mean += loss / float64(len(y))
	}
	return mean
}

func (l Logistic) Score(logOdds, y []float64) Score {
	s := squaredScore(l, logOdds, y)
	s.Classes, s.Threshold = 2, l.threshold()
	s.LogLoss, s.R2Fitted = l.Error(logOdds, y), math.NaN()
	table := ConfusionOf(l, 2, logOdds, y)
	s.Confusion = [2][2]int{[2]int(table[0]), [2]int(table[1])}
	s.Accuracy, s.Baseline = table.Accuracy()
	actual, guessed := table.Counts(1)
	s.Precision = float64(table[1][1]) / float64(guessed)
	s.Recall = float64(table[1][1]) / float64(actual)

	lastX, lastY := 0.0, 0.0
	for x, y := range ROC(logOdds, y) {
		s.AUC += (x - lastX) * (y + lastY) / 2
		lastX, lastY = x, y
	}
	return s
}

// ROC lowers the threshold past each value of the log-odds, and yields the shares of class 0 and of
// class 1 that are then guessed to be 1. The share of a class that has no sample is NaN.
func ROC(logOdds, y []float64) iter.Seq2[float64, float64] {
	return func(yield func(falsePositives, truePositives float64) bool) {
		var byClass [2][]float64
		for i, z := range logOdds {
			byClass[int(y[i])] = append(byClass[int(y[i])], z)
		}
		slices.Sort(byClass[0])
		slices.Sort(byClass[1])
		below := byClass
		share := func(class int) float64 { return 1 - float64(len(below[class]))/float64(len(byClass[class])) }
		for len(below[0])+len(below[1]) > 0 {
			threshold := max(highest(below[0]), highest(below[1]))
			for class := range below {
				for len(below[class]) > 0 && !(highest(below[class]) < threshold) {
					below[class] = below[class][:len(below[class])-1]
				}
			}
			if !yield(share(0), share(1)) {
				return
			}
		}
	}
}

func highest(sorted []float64) float64 {
	if len(sorted) == 0 {
		return math.Inf(-1)
	}
	return sorted[len(sorted)-1]
}

func (Logistic) Names() Names {
	return Names{
		Title: "Logistic regression", Legend: "logistic",
		Loss: "the mean log loss", Error: "log loss", Formula: "σ(%s)",
	}
}

func (Logistic) Subject(target string, classes []string) string {
	return "log-odds that " + target + " is " + classes[1]
}
