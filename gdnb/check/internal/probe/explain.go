package probe

import (
	"cmp"
	"fmt"
	"strings"
)

// The probes in this file look for a mistake that gives every one of the answer's results.

func explain(s study) *Finding { return s.inAnyForm(alwaysZero, wrongFactor, bestGuess, extraTerm) }

// inAnyForm tries the probes in turn, and prefers one mistake to two.
func (s study) inAnyForm(probes ...probe) (first *Finding) {
	// A difference may be too small to show in one of the forms.
	forms := filter(s.forms(), func(form study) bool { return !form.right() })
	for _, p := range probes {
		for _, form := range forms {
			found := p(form)
			if found != nil && found.Exact {
				return found
			}
			first = cmp.Or(first, found)
		}
	}
	return first
}

func alwaysZero(s study) *Finding {
	if !all(s.trials, func(t *trial) bool { return largest(s.got(t)) <= noise+1e-6*largest(s.want(t)) }) {
		return nil
	}
	if !all(s.trials, func(t *trial) bool { return zero(s.got(t)) }) {
		return s.finding("far too small", "be dividing by a huge number, such as 1e8 written for 1e-8.",
			s.is("less than a millionth of what it should be"))
	}
	return s.exactly("always 0", "have left something out, or have a loop that never stores it. "+
		"Or a factor is 0, as 1/2 and 1/m are when Go divides whole numbers.",
		capitalised(strings.TrimPrefix(s.here+" "+s.subject, "Here "))+" is always 0.")
}

// extraTerm finds a constant or an argument that is added to the right result, or to its denominator.
func extraTerm(s study) *Finding {
	fits := func(extra measure, scales []scale, term measure) bool {
		asLongAsResult := func(t *trial) []float64 { return orNaN(minus(times(0, s.want(t)), term(t))) }
		_, ok := s.fit(extra, asLongAsResult, scales)
		return ok
	}
	one := func(*trial) []float64 { return []float64{1} }
	found := func(label, cause string) *Finding {
		return s.exactly(label, cause, s.is("off by "+written(s.difference(s.example())...)))
	}
	if fits(s.difference, s.plainScales(), one) {
		return found("extra term", "have a sum that does not start from 0, or be adding a number that does not belong.")
	}
	const tooMany = "have a term with %[1]s too many or too few, or a wrong factor on %[1]s. " +
		"Look for += where = belongs, or a variable that starts as %[1]s and not as 0."
	const updated = "be returning an updated %s, and not what updates it, such as the gradient."
	for _, p := range s.where(quantity, 1, 0) {
		if fits(s.difference, s.scales, p.numbers) {
			return found("extra term", fmt.Sprintf(tooMany, p.name))
		}
		change := func(t *trial) []float64 { return minus(s.got(t), p.numbers(t)) }
		if s.derive == nil && fits(change, s.scales[:1], s.want) {
			return found(p.name+" updated", fmt.Sprintf(updated, p.name))
		}
	}
	inverse := func(x float64) float64 { return 1 / x }
	below := func(t *trial) []float64 { return minus(each(s.got(t), inverse), each(s.want(t), inverse)) }
	if fits(below, s.scales, one) {
		return found("wrong denominator", "have a term too many or too few in a denominator, such as the 1 in 1 + x.")
	}
	return nil
}

// bestGuess prefers a guess that gives the results to one that needs a wrong factor too.
// If a second guess gives them as well, it says both, because the numbers cannot tell them apart.
func bestGuess(s study) *Finding {
	var alone []guess
	var withFactor *Finding
	gives := fmt.Sprintf(" give your results on all %d inputs tried.", len(s.trials))
	for _, g := range s.guesses() {
		f, ok := s.fit(s.got, func(t *trial) []float64 { return s.predict(g, t) }, s.plainScales())
		switch {
		case !ok:
		case f.is(1), g.isLoop && near(f.constant, 1):
			alone = append(alone, g)
		case f.simple() && s.result != allResults && !g.dropsTooMuch():
			cause := g.worded(g.cause) + " You may also " + f.reason()
			withFactor = cmp.Or(withFactor, s.finding(g.worded(g.label), cause, "The two together would"+gives))
		}
	}
	if alone == nil {
		return withFactor
	}
	g, t := alone[0], s.example()
	label, cause := g.worded(g.label), g.worded(g.cause)+secondCause(g, alone[1:])
	switch {
	case !same(s.got(t), s.predict(g, t)):
		return s.finding(label, cause, "That could"+gives)
	case g.misread == nil:
		return s.exactly(label, cause, "That would"+gives)
	}
	changes := s.differences(t, g.misread(t))
	return s.exactly(label, cause, fmt.Sprintf("%s %s would be right if %s.", s.here, s.subject, changes))
}

func secondCause(first guess, others []guess) string {
	for _, g := range others {
		switch {
		case g.cause == first.cause && g.it != first.it:
			return " Or the same may have happened to " + g.it + "."
		case !g.rare && (g.label != first.label || g.it != first.it && !first.isLoop):
			return " Or you may " + g.worded(g.cause)
		}
	}
	return ""
}
