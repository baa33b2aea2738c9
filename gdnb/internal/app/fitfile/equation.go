package fitfile

import (
	"math"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/interval"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// A term smaller than this share of the others is what rounding left of a zero.
const roundingShare = 1e-12

// An Equation is a line in original units, for people to read.
type Equation struct {
	Subject   string // what it gives
	Intercept float64
	Terms     []Term
	Digits    int // enough to compute with
}

// A Term is one feature's part in an Equation.
type Term struct {
	Feature         string        // "area", "log(area)", "area^2" or "town=Ames"
	Input           dataset.Input // its column; empty for a polynomial term
	Level           string        // empty for a number
	Coefficient     float64
	Mean, Deviation float64 // of the feature in the rows used; centred, for a polynomial term
}

// Effect is what one standard deviation more of the feature adds to the prediction.
func (t Term) Effect() float64 { return t.Coefficient * t.Deviation }

// Equations returns one for a line, one for each class of a softmax, and none for a network.
func (r *Result) Equations() (equations []Equation) {
	data, _ := r.Run.Data()
	if r.Request.Raw {
		data = data.ZScore()
	}
	means, deviations := data.Scaling()
	for _, line := range r.Fitted().Lines() {
		written, terms := line.Written(words.Digits), blankTerms(line.Schema)
		for j := range terms {
			terms[j].Feature, terms[j].Coefficient = written.Names[j], written.Values[j+1]
			terms[j].Mean, terms[j].Deviation = means[j], deviations[j]
		}
		e := Equation{Subject: line.Subject(), Intercept: written.Values[0], Terms: terms, Digits: written.Digits}
		e.dropRounding(line, written.Centres)
		equations = append(equations, e)
	}
	return equations
}

// blankTerms know only their columns.
func blankTerms(schema dataset.Schema) (terms []Term) {
	for _, input := range schema.Inputs {
		if input.Levels == nil {
			terms = append(terms, Term{Input: input})
			continue
		}
		for _, level := range input.Levels[1:] {
			terms = append(terms, Term{Input: input, Level: level})
		}
	}
	return append(terms, make([]Term, len(schema.Terms))...)
}

// dropRounding sets to 0 whatever differs from 0 only by rounding.
func (e *Equation) dropRounding(line *dataset.Fitted, centres []float64) {
	var typical []float64 // the size of each feature
	for j, t := range e.Terms[:line.CountEncoded()] {
		if centres != nil {
			t.Mean -= centres[j]
		}
		typical = append(typical, math.Hypot(t.Mean, t.Deviation))
	}
	for _, factors := range line.Terms {
		product := 1.0
		for _, j := range factors {
			product *= typical[j]
		}
		typical = append(typical, product)
	}
	// The effects are those of the fitted features, because plain powers are huge and cancel each other.
	var allEffects, allSizes float64
	for j, slope := range line.Original(line.Theta)[1:] {
		allEffects += math.Abs(slope) * e.Terms[j].Deviation
	}
	for j, t := range e.Terms {
		size, effect := math.Abs(t.Coefficient)*typical[j], math.Abs(t.Effect())
		allSizes += size
		if line.Terms != nil {
			effect = size
		}
		if effect < roundingShare*allEffects {
			e.Terms[j].Coefficient = 0
		}
	}
	if math.Abs(e.Intercept) < roundingShare*allSizes {
		e.Intercept = 0
	}
}

// estimatesAround returns either the estimates, or a sentence on why there are none.
func (r *Result) estimatesAround(centres []float64) ([]interval.Estimate, string) {
	estimates, err := interval.Of(objective.Of(r.Run.Problem), r.Run.Theta, centres)
	if err != nil {
		return nil, err.Error()
	}
	return estimates, ""
}
