// Package probe looks for the mistake in a wrong function by calling it on more inputs.
//
// It needs no list of mistakes. First it looks for a mistake that, made in the solution,
// gives every one of the answer's results (explain.go). If there is none, it looks for a hint
// at where the mistake is (cases.go and hints.go). The same answer always gets the same finding.
package probe

import (
	"reflect"
	"slices"
)

// A Case is a wrong answer to an exercise. The answer must give the same result for the same input.
type Case struct {
	Parameters []string
	Inputs     [][]reflect.Value
	Expected   [][]reflect.Value // for each input
	Answer     Function
	Solution   Function // may be nil, which leaves only the probes that need no other inputs
}

// A Function returns no results if it panics. It reports false if it never ended, which ends the search.
type Function func(input []reflect.Value) (results []reflect.Value, ended bool)

// A Finding tells the student where to look.
type Finding struct {
	Label    string // empty if nothing was found
	Cause    string // a guess, and worded as one
	Evidence string // what was measured
	Exact    bool   // one mistake would give every result

	// An input on which the answer is wrong, and the two results. They are nil if the answer panics.
	Input, Want, Got []reflect.Value
}

// maxCalls bounds the calls of the answer and the solution together. A limit on time would
// make the finding depend on how busy the machine is.
const maxCalls = 5000

// Investigate looks for the mistake.
func Investigate(c Case) Finding {
	l := &lab{Case: c}
	for i, input := range c.Inputs {
		t := &trial{arguments: each(input, arrayOf), want: &outcome{c.Expected[i], each(c.Expected[i], arrayOf)}}
		if all(t.arguments, func(a array) bool { return a.isOther() || len(a.numbers) > 0 }) {
			l.given = append(l.given, t)
		}
	}
	if len(l.given) == 0 {
		return Finding{}
	}
	for k := range c.Parameters {
		l.parameters = append(l.parameters, l.newParameter(k))
	}
	l.trials, l.scales = l.makeTrials(), l.allScales()
	found := l.search()
	if found == nil || l.stopped {
		return Finding{}
	}
	return *found
}

func (l *lab) search() *Finding {
	if slices.ContainsFunc(l.given, l.misshapen) {
		return nil // the wrong length says enough
	}
	if found := l.panicsUnlessSquare(); found != nil {
		return found
	}
	s := study{lab: l, trials: filter(l.trials, l.works), subject: "your result", here: "Here"}
	if len(l.Expected[0]) > 1 {
		s.result = allResults
	}
	if len(s.trials) < min(4, max(2, len(l.trials))) || s.right() {
		return nil // there are too few results to learn from
	}
	if ordinary := s.only(func(t *trial) bool { return !t.tiny() }); !ordinary.right() {
		s = ordinary // a small constant would keep any guess from fitting the tiny inputs
	}
	if s.result == allResults {
		if found := bestGuess(s); found != nil {
			return found
		}
		s = s.lastWrongResult()
	}
	found := firstOf(s, explain, unusedArgument)
	if found != nil || !all(l.given, l.works) {
		return found // a hint would distract from the panic or the NaN
	}
	return firstOf(s, nearlyRight, explainSimpleCase, notZeroAtZero, wrongPower, partWithOneArgument,
		rightInSimpleCase, straightLine, rightInPart, partWithTwoArguments)
}

// A probe returns nil if it finds nothing.
type probe func(study) *Finding

func firstOf(s study, probes ...probe) *Finding {
	for _, p := range probes {
		if found := p(s); found != nil {
			return found
		}
	}
	return nil
}
