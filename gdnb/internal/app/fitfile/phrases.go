package fitfile

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// This file holds the wording that the terminal and the report share.

// A phrase is words to use if they apply.
type phrase struct {
	text    string
	applies bool
}

// applying returns the text of the phrases that apply, or nil.
func applying(phrases []phrase) (texts []string) {
	for _, p := range phrases {
		if p.applies {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// printable keeps a name from moving a terminal's cursor or changing its colours.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Rows says how many rows were used, and of how many if some were not.
func (r *Result) Rows() string {
	if r.Data.Len() == r.RowsRead {
		return words.Count(r.RowsRead, "row")
	}
	return words.Whole(r.Data.Len()) + " of " + words.Count(r.RowsRead, "row")
}

// Method describes the descent in a phrase.
func (r *Result) Method() string {
	s := r.Run.Settings
	kind, scaling := "batch descent", "z-scored"
	if s.Batch == 1 {
		kind = "stochastic descent"
	} else if s.Batch > 1 {
		kind = "descent in batches of " + words.Whole(s.Batch)
	}
	if r.Request.Raw {
		scaling = "unscaled"
	}
	method := fmt.Sprintf("%s on %s features, α = %.4g", kind, scaling, s.Alpha)
	if s.Schedule != nil {
		method += " and decaying"
	}
	switch rule := s.Rule.(type) {
	case gdnb.Momentum:
		// What matters in 0.99987 is its distance from 1.
		method += fmt.Sprintf(", momentum %.*f", 2-int(math.Floor(math.Log10(1-rule.Beta))), rule.Beta)
	case gdnb.Adam:
		method += ", with Adam"
	case gdnb.LBFGS:
		method += " at first, then steps chosen by L-BFGS"
	case gdnb.Nesterov:
		method += " at first, with Nesterov's momentum"
	}
	if s.Batch > 0 {
		method += fmt.Sprint(", seed ", s.Seed)
	}
	return method
}

// Penalties describes the ridge and the lasso in a phrase.
func (r *Result) Penalties() string {
	text := words.List(applying([]phrase{
		{"ridge with λ = " + words.Digits(r.Ridge, 6), r.Ridge > 0},
		{"lasso with λ = " + words.Digits(r.Lasso, 6), r.Lasso > 0},
	}), "and")
	if r.Lasso == 0 || r.Diverged() {
		return text
	}
	fitted := r.Fitted()
	_, biases := fitted.Widths().Parameters()
	weights, features := fitted.Theta[biases:], fitted.Features()
	zeros, _ := floats.Find(nil, func(θ float64) bool { return θ == 0 }, weights, -1)
	setsToZero := func(noun string) string {
		return text + ", which sets " + words.Whole(len(zeros)) + " of " + words.Count(len(weights), noun) + " to 0"
	}
	switch {
	case !fitted.IsLine():
		return setsToZero("weight")
	case len(zeros) == 0:
		return text + ", which sets no coefficient to 0"
	case fitted.Terms != nil:
		return setsToZero("coefficient") + " before the centred terms are multiplied out"
	}
	var names []string
	for _, j := range zeros {
		names = append(names, features[j])
	}
	return setsToZero("coefficient") + ": " + words.Names(names, 6)
}
