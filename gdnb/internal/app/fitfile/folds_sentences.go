package fitfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// Sentences says what the folds found, and how sure that is.
func (v Validation) Sentences() []string {
	sentences := []string{fmt.Sprintf("On rows held out in %d folds: %s (one standard error)%s.",
		v.Folds, v.errorText(), v.accuracyText())}
	if v.Penalty != "" {
		sentences[0] = fmt.Sprintf("Of %d values, %s λ = %s does best on rows held out in %d folds: %s%s.",
			len(v.Values), v.Penalty, words.Digits(v.Best, 6), v.Folds, v.errorText(), v.accuracyText())
	}
	if sure, isCaveat := v.howSure(); sure != "" && !isCaveat {
		sentences = append(sentences, sure)
	}
	return append(sentences, v.caveats()...)
}

func (v Validation) errorText() string {
	name, mean, standardError := v.Measure, v.HeldOut[v.best], v.StandardError[v.best]
	if name == "MSE" {
		name, mean = "RMSE", math.Sqrt(mean)
		standardError /= 2 * cmp.Or(mean, 1) // a root halves the relative error
	}
	return fmt.Sprintf("%s %s ± %s", name, words.Number(mean, 4), words.Number(standardError, 2))
}

func (v Validation) accuracyText() string {
	if v.accuracy == nil {
		return ""
	}
	return ", accuracy " + words.Percent(v.accuracy[v.best])
}

// caveats are the Sentences that give a reason for doubt.
func (v Validation) caveats() []string {
	unsettled := v.unsettled[v.best]
	sure, isCaveat := v.howSure()
	return applying([]phrase{
		{sure, isCaveat},
		{"The folds' fits use gdnb's own descent, so their error is that of a fit that has converged.", v.unlikeRun},
		{"In " + words.Count(unsettled, "fold") + " the fit did not reach an optimum, " +
			"so do not rely on the folds' error.", unsettled > 0},
	})
}

// howSure says which other λ would have done as well.
func (v Validation) howSure() (sentence string, isCaveat bool) {
	low, high := v.AsGood()
	span := fmt.Sprintf("λ from %s to %s comes within one standard error of the best",
		words.Digits(low, 6), words.Digits(high, 6))
	noPenalty, noFeatures := low == 0, high == slices.Max(v.Values)
	switch {
	case v.Penalty == "":
		return "", false
	case noPenalty && noFeatures:
		return "Every λ tried comes within one standard error of the best, so the choice is luck, " +
			"and the features may predict nothing.", true
	case noFeatures && low == high:
		return "The best λ is the largest tried, so the features may predict nothing.", true
	case noFeatures:
		return span + ". That includes the largest tried, so the features may predict nothing.", true
	case v.separable == v.Folds:
		return "The classes are separable, so there is no fit without a penalty, " +
			"and λ decides the size of the coefficients.", true
	case v.separable > 0:
		return fmt.Sprintf("In %s the classes are separable, so λ = 0 was passed over, "+
			"and λ may decide the size of some coefficients.", words.Count(v.separable, "fold")), true
	case noPenalty && low == high:
		return "These rows do best without this penalty.", false
	case noPenalty:
		return span + ", so the fit does as well without this penalty.", false
	case low == high:
		return "No other λ tried comes within one standard error of it.", false
	}
	return span + ", so another --seed may choose another.", false
}
