package dataset

import (
	"math"
	"slices"
	"strconv"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const (
	usualDigits = 6
	// Multiplied-out powers that need more digits than this are written around centres instead.
	mostDigitsForPowers = 12
	// A written equation may miss the model by this share of the target's range.
	writtenWithin = 1e-4
)

// An Equation is a model in original units: an intercept, and a coefficient for each feature.
type Equation struct {
	Names  []string  // of the features
	Values []float64 // the intercept first
	Digits int       // enough for the written equation to give the model's predictions
	// Centres are subtracted from the inputs before they are used. They are nil for the plain powers.
	Centres []float64
}

// Written returns the equation to show to people. write must give the text of a number to that many digits.
func (f *Fitted) Written(write func(x float64, digits int) string) Equation {
	ranges := f.Origin.Ranges()
	e := f.Equation(nil)
	e.Digits = f.digitsNeeded(e, ranges, write)
	if f.Terms != nil && e.Digits > mostDigitsForPowers {
		e = f.Equation(f.RoundCentres())
		e.Digits = f.digitsNeeded(e, ranges, write)
	}
	return e
}

// Equation returns the equation around these centres, or in plain powers if they are nil.
func (f *Fitted) Equation(centres []float64) Equation {
	names := f.Features()[:len(f.Encoded())]
	for j, centre := range centres {
		if centre > 0 {
			names[j] = "(" + names[j] + " - " + words.Digits(centre, words.AllDigits) + ")"
		} else if centre < 0 {
			names[j] = "(" + names[j] + " + " + words.Digits(-centre, words.AllDigits) + ")"
		}
	}
	return Equation{Names: f.withTerms(names), Values: f.Around(centres, f.Original(f.Theta)), Centres: centres}
}

// Around takes an unscaled θ to the equation's values around these centres, which may be nil. It is linear in θ.
func (t Transforms) Around(centres, θ []float64) []float64 {
	t.Centres = slices.Clone(t.Centres)
	for j, centre := range centres {
		t.Centres[j] -= centre
		θ[0] += θ[j+1] * centre
	}
	return t.multipliedOut(θ)
}

// RoundCentres returns a short number near the mean of each input that the terms multiply, and 0 for the others.
func (f *Fitted) RoundCentres() []float64 {
	centres, ranges := make([]float64, len(f.Centres)), f.Origin.Ranges()
	for _, j := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Terms...)))) {
		centres[j] = f.Centres[j]
		for digits := words.AllDigits; digits > 0 && ranges != nil; digits-- {
			short := words.Rounded(f.Centres[j], digits)
			if math.Abs(short-f.Centres[j]) <= (ranges[j][1]-ranges[j][0])/50 {
				centres[j] = short
			}
		}
	}
	return centres
}

// digitsNeeded adds up the most that each rounded number can change a prediction within the ranges.
func (f *Fitted) digitsNeeded(e Equation, ranges []Range, write func(float64, int) string) int {
	if ranges == nil {
		return words.AllDigits
	}
	sizes, target := []float64{1}, ranges[len(ranges)-1]
	for j, span := range ranges[:len(ranges)-1] {
		if e.Centres != nil {
			span = Range{span[0] - e.Centres[j], span[1] - e.Centres[j]}
		}
		sizes = append(sizes, max(math.Abs(span[0]), math.Abs(span[1])))
	}
	for _, term := range f.Terms {
		size := 1.0
		for _, j := range term {
			size *= sizes[j+1]
		}
		sizes = append(sizes, size)
	}
	allowed := writtenWithin * (target[1] - target[0])
	for digits := usualDigits; digits < words.AllDigits; digits++ {
		miss := 0.0
		for j, value := range e.Values {
			written, _ := strconv.ParseFloat(write(value, digits), 64)
			// The values themselves hold rounding errors, which the last digits would not show.
			miss += (math.Abs(written-value) + 1e-15*math.Abs(value)) * sizes[j]
		}
		if miss <= allowed || allowed == 0 || f.farOff(target) {
			return digits
		}
	}
	return words.AllDigits
}

// farOff reports whether θ is so large, as a diverged run's is, that its digits are of no use.
func (f *Fitted) farOff(target Range) bool {
	limit := 1e12 * max(math.Abs(target[0]), math.Abs(target[1]))
	return slices.ContainsFunc(f.Theta, func(θ float64) bool { return !(math.Abs(θ) < limit) })
}
