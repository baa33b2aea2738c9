package probe

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A guess is the solution with one mistake. Many a wrong function is the right one on a misread input,
// or with a spoilt result.
type guess struct {
	slip           // which is applied to the result, if there is no misread
	it      string // for {it} in the words of the slip
	misread func(*trial) *trial
	rare    bool // too unlikely to give as a second cause
	isLoop  bool // a short one. The division after it usually still counts all the terms.
}

func (g guess) worded(text string) string { return strings.ReplaceAll(text, "{it}", g.it) }

// dropsTooMuch reports a guess that leaves so little of the formula that, with a factor, it fits unrelated mistakes.
func (g guess) dropsTooMuch() bool {
	return g.label == noEffect || strings.HasSuffix(g.label, " returned")
}

// predict gives nil for a trial to which the guess does not apply.
func (s study) predict(g guess, t *trial) []float64 {
	if g.misread == nil {
		return orNaN(g.apply(t, s.read(t, s.solution(t))).numbers)
	}
	if misread := g.misread(t); s.sensible(misread) {
		return orNaN(s.want(misread))
	}
	return nil
}

// guesses lists the likelier ones first.
func (s study) guesses() []guess {
	likely, rare := slices.Concat(s.loopGuesses(), s.resultGuesses()), []guess{}
	for _, pair := range s.alike() {
		a, b := pair[0], pair[1]
		likely = append(likely, guess{
			slip:    slip{label: "arguments swapped", cause: "have swapped " + names(pair[:]) + "."},
			misread: func(t *trial) *trial { return t.with(a, b.in(t)).with(b, a.in(t)) },
		})
	}
	for _, p := range slices.Concat(s.numeric(), s.where(fixed, 0)) {
		likely = append(likely, p.misreadings(s.likelySlips(p), false)...)
		if p.kind == quantity || p.kind == binary {
			rare = append(rare, p.misreadings(wrongOperations, true)...)
		}
		for _, other := range s.where(p.kind, 0) {
			if other.index != p.index && p.axes == nil && p.kind != fixed {
				rare = append(rare, p.misreadings(mixUps(other), true)...)
			}
		}
	}
	return append(likely, rare...)
}

// loopGuesses visit only some of the items, in every argument.
func (l *lab) loopGuesses() (list []guess) {
	for _, a := range l.axes {
		for _, loop := range shortLoops {
			list = append(list, guess{
				slip:    slip{label: fmt.Sprintf(loop.label, a.item), cause: fmt.Sprintf(loop.cause, a.item)},
				misread: func(t *trial) *trial { return l.along(t, a, loop.visits) }, isLoop: true,
			})
		}
	}
	return list
}

func (s study) resultGuesses() []guess {
	if s.result == allResults {
		swap := slip{"results swapped", "be returning the results in the wrong order.", byEntry(0, reversed)}
		return []guess{{slip: swap}}
	}
	var slips []slip
	for _, p := range s.where(quantity, 0, 1, 2) {
		if s.derive == nil {
			cause := "be returning " + p.name + " as it came in, and not what you computed."
			slips = append(slips, slip{p.name + " returned", cause, func(t *trial, _ array) array { return p.in(t) }})
		}
	}
	slips = slices.Concat(slips, wrongOperations, wrongIndexes(s.firstResult()))
	return each(slips, func(slip slip) guess { return guess{slip: slip, it: s.it()} })
}

func (l *lab) likelySlips(p parameter) []slip {
	switch p.kind {
	case count:
		return wrongCounts
	case fixed:
		return []slip{{wrongIndex, shifted, rotated}}
	case binary:
		return slices.Concat(wrongLabels, wrongValues, wrongIndexes(p.in(l.given[0])))
	}
	return slices.Concat(wrongValues, wrongIndexes(p.in(l.given[0])))
}

func (p parameter) misreadings(slips []slip, rare bool) []guess {
	return each(slips, func(slip slip) guess {
		misread := func(t *trial) *trial { return t.with(p, slip.apply(t, p.in(t))) }
		return guess{slip: slip, it: p.name, misread: misread, rare: rare}
	})
}

// rotated moves the last of a list of strings, or the like, to the front.
func rotated(_ *trial, a array) array {
	if a.other.Kind() != reflect.Slice || a.other.Len() == 0 {
		return a
	}
	last := a.other.Len() - 1
	return array{other: reflect.AppendSlice(a.other.Slice3(last, last+1, last+1), a.other.Slice(0, last))}
}
