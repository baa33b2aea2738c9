package probe

import (
	"fmt"
	"slices"
)

// A simpleCase is a kind of input, or a part of the result, in which some mistakes vanish.
// A function may be right only there, or have a mistake that is easier to see there.
type simpleCase struct {
	study
	when  string // such as "with a single row" or "in entry 0"
	cause string // of a function that is right only then; empty if that says nothing
}

// on is the case in which each trial is replaced by the nearest input of a kind.
func (s study) on(when, cause string, nearest func(*trial) *trial) simpleCase {
	s.trials, s.here = s.usable(each(s.trials, nearest)), capitalised(when)+","
	return simpleCase{s, when, cause}
}

func (c simpleCase) worksOnEnough() bool { return len(c.trials) >= 3 && all(c.trials, c.works) }

func (c simpleCase) shouldBeZero() bool {
	return all(c.trials, func(t *trial) bool { return zero(c.want(t)) })
}

// explainSimpleCase finds a mistake in a case that is too simple for a second one.
func explainSimpleCase(s study) *Finding {
	for _, c := range slices.Concat(s.forms()[0].partCases(), s.roundCases(), s.labelCases()) {
		if !c.worksOnEnough() {
			continue
		}
		if found := c.inAnyForm(alwaysZero, wrongFactor); found != nil {
			found.Exact = false
			return found
		}
	}
	return nil
}

func rightInSimpleCase(s study) *Finding {
	return s.rightIn(slices.Concat(s.roundCases(), s.labelCases(), s.meanCases(), s.interceptCases(), s.branchCases()))
}

func rightInPart(s study) *Finding { return s.rightIn(s.partCases()) }

func (s study) rightIn(cases []simpleCase) *Finding {
	for _, c := range cases {
		if c.cause != "" && c.worksOnEnough() && c.right() && !c.shouldBeZero() {
			evidence := fmt.Sprintf("%s is right %s, on every input tried.", capitalised(s.subject), c.when)
			return s.finding("right only "+c.when, c.cause, evidence)
		}
	}
	return nil
}

// partCases are the ends of a vector or a table. Students treat the intercept apart, and loops miss their ends.
func (s study) partCases() (cases []simpleCase) {
	result := s.firstResult()
	for d := range result.shape {
		add := func(name, cause string, keep func(line []float64) []float64) {
			part := s.within("in "+name+" of the result").derived(name+" of "+s.it(),
				func(_ *trial, a array) array { return a.along(d, keep) })
			cases = append(cases, simpleCase{part, "in " + name, cause})
		}
		item := result.item(d)
		later := "have a wrong index, or a sum that is not reset after the first " + item + "."
		if slices.ContainsFunc(s.parameters, func(p parameter) bool { return p.leadingOne }) {
			later = "have the factor x[j] in the wrong place, which x[0] = 1 would hide. " +
				"Look at the parentheses around what it multiplies. Or you may " + later
		}
		add(item+" 0", later, onlyFirst)
		add("all but "+item+" 0", "be treating "+item+" 0 apart from the others, or have a loop that starts at 1.",
			afterFirst)
		add("the last "+item, "", onlyLast)
	}
	return cases
}

// labelCases are those in which every label is the same.
func (s study) labelCases() (cases []simpleCase) {
	for _, p := range s.where(binary, 0, 1) {
		when := func(label float64) string { return fmt.Sprintf("when %s is %v", p.name, label) }
		for _, label := range []float64{1, 0} {
			cases = append(cases, s.within("in the term that counts "+when(label)).
				on(when(label), "have a mistake in the term that counts "+when(1-label)+".", p.setTo(label)))
		}
	}
	return cases
}

// roundCases are those of one batch or one step, if the function moves an argument.
func (s study) roundCases() (cases []simpleCase) {
	if s.forms()[0].derive == nil {
		return nil
	}
	for _, p := range s.where(count, 0) {
		allRows := func(t *trial, more int) *trial { return t.with(p, scalar(float64(s.axes[0].of(t)+more))) }
		// A batch size stops mattering once it reaches the number of rows.
		isBatchSize := func(t *trial) bool { return same(s.want(allRows(t, 0)), s.want(allRows(t, 1))) }
		if s.axes != nil && all(s.trials, isBatchSize) {
			cases = append(cases, s.on("with a single batch",
				"have a mistake in the later batches. Look at where they begin and end, at the last one, "+
					"at what each sum is divided by, and at what is kept from one batch to the next.",
				func(t *trial) *trial { return allRows(t, 0) }))
			continue
		}
		cases = append(cases, s.on("with a single step",
			"have a mistake in how one step leads to the next. Look for a sum that is not reset, "+
				"a rate that changes, or something that is computed only once, before the loop.", p.setTo(1)))
	}
	return cases
}

// meanCases hide a mistake in a sum that gives one number, or in a mean on the way to it.
func (s study) meanCases() (cases []simpleCase) {
	// Cut to a single entry, a vector that starts with 1 would hold nothing else.
	startsWithOne := func(p parameter) bool { return p.leadingOne && p.axes[len(p.axes)-1] == s.axes[0] }
	if len(s.axes) == 0 || slices.ContainsFunc(s.parameters, startsWithOne) || len(s.want(s.trials[0])) > 1 {
		return nil
	}
	cases = append(cases, s.on("with a single "+s.axes[0].item,
		"have a square, a root or a division on the wrong side of the sum. Look at what is inside the loop, "+
			"and what comes after it. Or you may be pairing each "+s.axes[0].item+" with another, or with all.",
		func(t *trial) *trial { return s.cut(t, s.axes[0], 1) }))
	if len(s.axes) > 1 {
		return cases
	}
	vectors := s.scalable(1)
	for i, p := range vectors {
		centred := func(t *trial, centre float64) *trial {
			shift := centre - mean(p.numbers(t))
			return p.changed(t, func(_ int, x float64) float64 { return x + shift })
		}
		cases = append(cases, s.on("when the mean of "+p.name+" is 0",
			"have forgotten to subtract the mean of "+p.name+", or be computing that mean wrongly.",
			func(t *trial) *trial { return centred(t, 0) }))
		for _, other := range vectors[:i] {
			both := other.name + " and " + p.name
			cases = append(cases, s.on("when "+both+" have the same mean", "have mixed up the means of "+both+".",
				func(t *trial) *trial { return centred(t, mean(other.numbers(t))) }))
		}
	}
	return cases
}

// interceptCases are those in which a vector of parameters begins with 0.
func (s study) interceptCases() (cases []simpleCase) {
	for _, p := range s.scalable(1) {
		first := p.name + "[0]"
		cause := "have a mistake in how " + first + " is used. " +
			"Look at its sign, at the parentheses, and at how often it counts."
		zeroed := func(t *trial) *trial { return t.with(p, byEntry(0, withoutFirst)(t, p.in(t))) }
		cases = append(cases, s.on("when "+first+" is 0", cause, zeroed))
	}
	return cases
}

// branchCases go by the sign of the right result, because the branches of an if usually do.
func (s study) branchCases() []simpleCase {
	if s.axes != nil || s.solution(s.trials[0]).results[s.result].shape != nil || s.want(s.trials[0]) == nil {
		return nil
	}
	branch := func(right, wrong string, keep func(want float64) bool) simpleCase {
		cause := "have a mistake in the branch for a result that should be " + wrong +
			". Look at its condition, its signs, and what it returns."
		return simpleCase{s.only(func(t *trial) bool { return keep(s.want(t)[0]) }), "where it should " + right, cause}
	}
	return []simpleCase{
		branch("not be 0", "0", func(want float64) bool { return want != 0 }),
		branch("be positive", "negative", func(want float64) bool { return want > 0 }),
		branch("be negative", "positive", func(want float64) bool { return want < 0 }),
	}
}

// notZeroAtZero finds a rate, such as α or λ, that should multiply the whole result or the whole change.
func notZeroAtZero(s study) *Finding {
	for _, p := range slices.Backward(s.where(quantity, 0)) { // a rate usually comes late
		c := s.forms()[0].on("when "+p.name+" is 0", "", p.setTo(0))
		if p.least > 0 && c.worksOnEnough() && c.shouldBeZero() && !c.right() {
			return c.finding("not 0 "+c.when, "have a term that "+p.name+" should multiply and does not. "+
				"Look for missing parentheses, + for *, = for -=, or the wrong variable returned.",
				fmt.Sprintf("%s %s should be 0, and it is not.", c.here, c.subject))
		}
	}
	return nil
}

// panicsUnlessSquare finds a function that panics, except on a table with as many rows as columns.
func (l *lab) panicsUnlessSquare() *Finding {
	if all(l.given, func(t *trial) bool { return l.answer(t).results != nil }) || len(l.axes) != 2 {
		return nil
	}
	rows, columns := l.axes[0], l.axes[1]
	square := study{lab: l, trials: l.trials}.on("when "+rows.length+" equals "+columns.length, "",
		func(t *trial) *trial { return l.cut(l.cut(t, rows, columns.of(t)), columns, rows.of(t)) })
	if !square.worksOnEnough() {
		return nil
	}
	return &Finding{
		Label:    "rows and columns mixed up",
		Cause:    "You may have mixed up rows and columns: in a loop's bound, in an index, or in the order of [i][j].",
		Evidence: "Your function panics here, but not " + square.when + ".",
	}
}
