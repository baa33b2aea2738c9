package probe

import (
	"fmt"
	"math"
	"slices"
)

// The probes in this file cannot give every result. They tell the student where to look.

// nearlyRight leaves tiny inputs aside, since a small constant matters there.
func nearlyRight(s study) *Finding {
	form := s.forms()[0]
	within5Percent := func(t *trial) bool {
		return t.tiny() || largest(form.difference(t)) <= 0.05*(largest(form.want(t))+1e-3)
	}
	if !all(s.trials, within5Percent) {
		return nil
	}
	if s.trials = filter(s.lab.trials, (*trial).tiny); !s.right() {
		return s.finding("wrong for tiny numbers", "have left out the small constant ε, given it the wrong size, "+
			"or put it in the wrong place, such as inside a root or outside the fraction.",
			"Your result is nearly right, except for tiny inputs.")
	}
	return form.finding("nearly right",
		"have a constant with too few digits, be rounding, or be adding a small number that is too large.",
		"Your result is within 5% on every input tried, and the check needs six digits.")
}

// ignores reports whether a measure stays the same on every trial when an argument changes.
func (s study) ignores(m measure, p parameter) bool {
	return all(s.trials, func(t *trial) bool {
		before, after := m(t), m(p.nudged(t))
		return before == nil || after == nil || len(before) == len(after) &&
			largest(minus(before, after)) <= 1e-5*largest(after)
	})
}

// matters reports whether the right result depends on an argument. With no solution to ask, it is taken to.
func (s study) matters(p parameter) bool { return s.Solution == nil || !s.ignores(s.want, p) }

func unusedArgument(s study) *Finding {
	cause := "be using a fixed number or another variable where %[1]s belongs. Or %[1]s is left out, or cancels out."
	if len(s.Expected[0]) > 1 {
		cause = "have left out a term with %s, or be using an old value where the updated one belongs."
	}
	for _, form := range slices.Backward(s.forms()) {
		for _, p := range s.numeric() {
			if !form.right() && form.ignores(form.got, p) && form.matters(p) {
				t := form.example()
				return form.finding(p.name+" has no effect", fmt.Sprintf(cause, p.name),
					fmt.Sprintf("Here %s would stay the same if %s.", form.subject, s.differences(t, p.nudged(t))))
			}
		}
	}
	return nil
}

// wrongPower finds arguments whose doubling multiplies the result by the wrong number.
func wrongPower(s study) *Finding {
	groups := slices.Collect(slices.Chunk(s.scalable(0, 1), 1))
	if s = s.forms()[0]; len(s.scalable(1)) == 2 { // together they make the residuals
		groups = append(groups, s.scalable(1))
	}
	for _, group := range groups {
		// growth halves the arguments, because doubling could take a probability past 1.
		growth := func(f measure) float64 {
			r, _ := s.fit(f, func(t *trial) []float64 { return orNaN(f(scaled(t, 0.5, group...))) }, s.scales[:1])
			return r.constant
		}
		got, want := growth(s.got), growth(s.want)
		if got <= 0 || want <= 0 || near(got, want) || near(want, 1) || s.right() {
			continue
		}
		cause := "have left out a square or a factor, or have a root too many."
		switch powers := math.Log(got) / math.Log(want); {
		case near(got, 1):
			cause = "be keeping only a sign or a direction, or dividing by something that grows just as fast."
		case powers < 0:
			cause = "be multiplying where you should divide, or the reverse."
		case powers > 1:
			cause = "have left out a square root, or have too high a power or a factor too many."
		}
		evidence := fmt.Sprintf("Doubling %s should multiply %s by %s. Yours is multiplied by %s.",
			names(group), s.it(), written(want), written(got))
		return s.within("in the part with "+names(group)).finding("wrong power", cause, evidence)
	}
	return nil
}

func scaled(t *trial, share float64, parameters ...parameter) *trial {
	for _, p := range parameters {
		t = p.changed(t, func(_ int, x float64) float64 { return share * x })
	}
	return t
}

// wrongPart finds an error, as a factor or as a difference, that depends on only some of the arguments.
func (s study) wrongPart(arguments int) *Finding {
	used := filter(s.numeric(), s.matters)
	if s.Solution == nil || len(used) <= arguments {
		return nil
	}
	for i, m := range []measure{s.quotient, s.difference} {
		moving := filter(used, func(p parameter) bool { return !s.ignores(m, p) })
		if len(moving) == 0 && i == 0 && s.axes != nil {
			return s.finding(wrongDivisor, "be dividing by the wrong count. Look at the parentheses in the divisor.",
				"Your result is off by a factor that changes with the length of the input, and not with its numbers.")
		}
		// Of two arguments, a vector is in nearly all of the formula.
		if len(moving) == arguments && (len(used) > 2 || moving[0].axes == nil) {
			list, how := names(moving), []string{"factor", "term"}[i]
			return s.finding("part with "+list,
				"have a mistake in the part of the formula that uses only "+list+", or have added such a "+how+".",
				capitalised(s.subject)+" is off by a "+how+" that changes with "+list+", and with no other argument.")
		}
	}
	return nil
}

func partWithOneArgument(s study) *Finding { return s.wrongPart(1) }

func partWithTwoArguments(s study) *Finding { return s.wrongPart(2) }

// straightLine finds a result that changes at a steady rate with an argument, and should not.
func straightLine(s study) *Finding {
	for _, p := range s.scalable(0, 1) {
		straight := func(m measure) bool {
			return all(s.trials, func(t *trial) bool {
				between := m(scaled(t, 0.75, p))
				return same(minus(m(t), between), minus(between, m(scaled(t, 0.5, p))))
			})
		}
		if s.Solution != nil && straight(s.got) && !straight(s.want) {
			return s.finding("function left out",
				"have left out a power, a sigmoid or a logarithm, or have put "+p.name+" outside its parentheses.",
				"A plot of "+s.subject+" against "+p.name+" is a straight line. It should be a curve.")
		}
	}
	return nil
}
