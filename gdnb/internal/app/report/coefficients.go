package report

import (
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/core/interval"
)

// coefficients is the equation laid out as tables: one for the number columns, and one
// for each column of categories.
type coefficients struct {
	fitfile.Equation
	Curved     bool // it has polynomial terms
	Numbers    []row
	Categories []category
	// Step is a change in the number column with the largest effect, or nil.
	Step *step
}

type category struct {
	Column string
	Levels []row // the baseline first
}

type row struct {
	fitfile.Term
	position int                // among the features
	Estimate *interval.Estimate // nil if there is none
	Rows     int                // in this category
	// Bar is the effect as a percentage of the largest on the page.
	Bar float64
}

func newCoefficients(r *fitfile.Result) coefficients {
	c := coefficients{Equation: r.Equations()[0], Curved: r.Fitted().Terms != nil}
	largest := math.SmallestNonzeroFloat64
	for _, term := range c.Terms {
		if term.Level != "" || !c.Curved { // a polynomial's terms have no bars
			largest = max(largest, math.Abs(barred(term)))
		}
	}
	for j, term := range c.Terms {
		next := row{Term: term, position: j, Bar: math.Round(100 * math.Abs(barred(term)) / largest)}
		if r.Estimates != nil {
			next.Estimate = &r.Estimates[j+1]
		}
		if term.Level == "" {
			c.Numbers = append(c.Numbers, next)
			continue
		}
		if term.Level == term.Input.Levels[1] {
			baseline := row{Term: fitfile.Term{Level: term.Input.Levels[0]}, Rows: r.Data.Len()}
			c.Categories = append(c.Categories, category{term.Input.Name, []row{baseline}})
		}
		last := &c.Categories[len(c.Categories)-1]
		next.Rows = int(math.Round(term.Mean * float64(r.Data.Len())))
		last.Levels[0].Rows -= next.Rows
		last.Levels = append(last.Levels, next)
	}
	if len(c.Numbers) == 0 || c.Curved {
		return c
	}
	strongest := slices.MaxFunc(c.Numbers, func(a, b row) int { return int(a.Bar - b.Bar) })
	if strongest.Coefficient != 0 {
		c.Step = stepFor(strongest.Term, r.Fitted().Origin.Ranges()[strongest.position])
	}
	return c
}

// barred is in the target's unit for both kinds of term, so one scale serves all bars.
func barred(term fitfile.Term) float64 {
	if term.Level != "" {
		return term.Coefficient
	}
	return term.Effect()
}
