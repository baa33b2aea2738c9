package fitfile

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
)

// A Score is a gdnb.Score with a confusion table of any size.
type Score struct {
	gdnb.Score
	Rows int
	// Names are those of the classes. They and the Table are nil unless the model classifies.
	Names []string
	Table family.Confusion
}

func scoreOf(model gdnb.Model, d gdnb.Data) Score {
	fitted := fittedOf(model)
	if !family.Classifies(fitted.Family) {
		return Score{Score: model.Score(d), Rows: d.Len()}
	}
	trial := misuse.Must(fitted.Try(setOf(d)))
	score := fitted.Family.Score(trial.Outputs, trial.Targets)
	return Score{gdnb.Score(score), d.Len(), model.Classes(), fitted.Confusion(trial)}
}

// constantScore is that of ignoring the features: of predicting the mean of the training
// targets or, if there are classes, their shares.
func constantScore(train, test []float64, classes int) Score {
	var constant family.Family = family.Linear{}
	outputs := []float64{stat.Mean(train, nil)}
	if classes > 0 {
		constant, outputs = family.Softmax{Classes: classes}, nil
		for _, count := range countClasses(train, classes) {
			outputs = append(outputs, math.Log(float64(count)))
		}
	}
	return Score{Score: gdnb.Score(constant.Score(slices.Repeat(outputs, len(test)), test)), Rows: len(test)}
}

func countClasses(y []float64, classes int) []int {
	counts := make([]int, classes)
	for _, class := range y {
		counts[int(class)]++
	}
	return counts
}

// typicalError is the log loss of classes, and otherwise the RMSE.
func (s Score) typicalError() float64 {
	if s.Classes > 0 {
		return s.LogLoss
	}
	return s.RMSE
}

func (r *Result) scoreText(s Score) string {
	if s.Classes > 0 {
		size := "larger"
		if s.Classes > 2 {
			size = "largest"
		}
		return fmt.Sprintf("accuracy %s (always guessing the %s class: %s), log loss %s",
			words.Percent(s.Accuracy), size, words.Percent(s.Baseline), words.Digits(s.LogLoss, 4))
	}
	if r.Fitted().LogTarget {
		return fmt.Sprintf("R² %s for %s and %s for %s itself, typical error (RMSE) %s",
			R2Text(s.R2Fitted), r.Fitted().Subject(), R2Text(s.R2), r.Fitted().Target, s.RMSEText())
	}
	return fmt.Sprintf("R² %s, typical error (RMSE) %s", R2Text(s.R2), s.RMSEText())
}

// R2Text writes an R², which a constant target does not have.
func R2Text(r2 float64) string {
	switch {
	case math.IsNaN(r2):
		return "undefined"
	case math.Abs(r2) < 5e-5:
		return "0.0000" // not -0.0000
	case r2 < -100:
		return words.Digits(r2, 4)
	}
	return fmt.Sprintf("%.4f", r2)
}

// RMSEText writes the typical error. That of a perfect fit is only rounding.
func (s Score) RMSEText() string {
	switch {
	case s.R2 == 1:
		return "about 0"
	case s.RMSE >= 1e9:
		return fmt.Sprintf("%.4g", s.RMSE)
	}
	return words.Number(s.RMSE, 4)
}
