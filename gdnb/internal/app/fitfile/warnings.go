package fitfile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/folds"
)

// Warnings says what was left out of the file, and what is amiss in the rest.
func (r *Result) Warnings() []string { return slices.Concat(r.LeftOut, r.Faults()) }

// Faults says what is amiss in the rows that were fitted, or in the model of them.
func (r *Result) Faults() (faults []string) {
	if r.twoValued && r.Data.Len() > 2 {
		faults = append(faults, fmt.Sprintf("The target %s has only two values, and was fitted with a line. "+
			"If they are classes, give --logistic.", words.Quote(r.Data.Target())))
	}
	faults = append(faults, r.Diagnosis.Warnings...)
	if class, never := r.Score.Table.NeverGuessed(); never && !r.Diverged() {
		faults = append(faults, r.neverGuessed(class))
	}
	var overFitting string
	if h := r.HeldOut; h.Test.Rows > 0 && !r.IsNetwork() { // a network has its own verdict
		overFitting = r.overFitting(h.Train.typicalError(), h.Test.typicalError())
	}
	if overFitting == "" && len(r.Validations) > 0 {
		v := r.Validations[len(r.Validations)-1]
		overFitting = r.overFitting(v.Typical(v.Train[v.best]), v.Typical(v.HeldOut[v.best]))
	}
	if overFitting != "" {
		faults = append(faults, overFitting)
	}
	return faults
}

func (r *Result) neverGuessed(class int) string {
	name := words.Quote(r.Score.Names[class])
	if len(r.Score.Names) > 2 {
		return fmt.Sprintf("The model never guesses %s.", name)
	}
	positives, _ := r.Score.Table.Counts(1)
	share := float64(positives) / float64(r.Score.Rows)
	usual := words.Rounded(share, 2)
	if share > 0.5 {
		usual = 1 - words.Rounded(1-share, 2)
	}
	sentence := fmt.Sprintf("At the threshold of %v the model never guesses %s, so its accuracy says nothing.",
		r.Score.Threshold, name)
	if words.Rounded(usual, 12) == r.Score.Threshold {
		return sentence
	}
	return fmt.Sprintf("%s Try --threshold %s, which is the share of %s.",
		sentence, words.Digits(usual, 12), words.Quote(r.Score.Names[1]))
}

// overFitting compares two RMSEs or log losses, and returns "" if they are alike.
func (r *Result) overFitting(fitted, heldOut float64) string {
	if !folds.FarAbove(heldOut, fitted, r.Score.Classes > 0) {
		return ""
	}
	name := "RMSE"
	if r.Score.Classes > 0 {
		name = "log loss"
	} else if heldOut < 1e-7*floats.Norm(r.Data.Y(), math.Inf(1)) { // only the rounding of large targets
		return ""
	}
	remedies := applying([]phrase{
		{"a lower --degree", r.Request.Degree > 1},
		{"fewer features", true},
		{"more rows", true},
		{"--ridge auto", !r.Request.ChoosesLambda()},
	})
	return fmt.Sprintf("The model over-fits: its %s is %s on held-out rows, "+
		"and only %s on the rows that it was fitted to. Try %s.",
		name, words.Number(heldOut, 4), words.Number(fitted, 4), words.List(remedies, "or"))
}

// AllCaveats is Warnings, and then each other reason for doubt that the text gives.
func (r *Result) AllCaveats() []string {
	caveats := r.Warnings()
	if !r.Diverged() {
		caveats = append(caveats, r.HeldOut.Caveats...)
	}
	if r.NoEstimates != "" {
		caveats = append(caveats, r.NoEstimates)
	}
	for _, v := range r.Validations {
		caveats = append(caveats, v.caveats()...)
	}
	if r.Sound() {
		return append(caveats, r.Advice()...)
	}
	verdict := slices.Concat([]string{r.Diagnosis.Summary}, r.Diagnosis.Findings, r.Advice())
	return append(caveats, strings.Join(verdict, " "))
}
