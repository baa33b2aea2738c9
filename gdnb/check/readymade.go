package check

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A readyMade is an exercise whose solution, mistakes and right steps all come from one formula.
type readyMade struct {
	call     string
	function func(f *formula) any
	inputs   [][]any
	variants []variant // the likelier first: where two pairs of them behave alike, the earlier is named
	steps    []workedStep

	// hint says which part of a wrong result is at fault. Its label is empty if it cannot tell.
	hint    func(input []reflect.Value, got outcome) (label, advice, evidence string)
	extreme []any  // an input on which a right formula may fail by rounding
	caution string // what to say if it does
}

// A variant is a known mistake. Its advice is about the code and not about the size of the result,
// so that it stays true beside a second mistake. It names every cause that gives the same numbers.
// {m} stands for the number of rows.
type variant struct {
	label, advice string
	edits         edits
}

// A workedStep shows the values of a stage. Its label may hold {m}, {j} and {round}.
type workedStep struct {
	label, stage string
	isList       bool // a list keeps its brackets when it has one entry
}

func oneValue(label, stage string) workedStep { return workedStep{label, stage, false} }

func allValues(label, stage string) workedStep { return workedStep{label, stage, true} }

func (r readyMade) check(answer any) bool { return r.judge(answer).publish() }

func (r readyMade) judge(answer any) verdict {
	t, f := r.prepare(), reflect.ValueOf(answer)
	v := t.judge(f)
	if v.passed() && r.extreme != nil && !guardedCall(f, t.convert("extreme", r.extreme, f.Type().Ins())).finite() {
		v.advice += " " + r.caution
	}
	return v
}

func (r readyMade) prepare() *trials {
	t := newTrials(r.call, r.inputs, reflect.ValueOf(r.function(new(formula))), nil)
	t.readyMade, t.working = r, r.working
	for _, v := range r.variants {
		t.addMistake(v.label, v.advice, r.with(v.edits))
	}
	return t
}

// with gives the function of the edited formula. Each call starts with new variables.
// A formula never changes its arguments, so it needs no copy of them.
func (r readyMade) with(edits edits) function {
	return func(input []reflect.Value) outcome {
		return recovering(reflect.ValueOf(r.function(&formula{edits: edits})), input)
	}
}

// mostRounds keeps the working of a long loop short.
const mostRounds = 3

// working works an input step by step, for a student to compare with their own values.
func (r readyMade) working(input []reflect.Value) []string {
	type line struct {
		round  int
		label  string
		isList bool
	}
	var lines []line
	values := map[line][]float64{}
	var watchers edits
	for _, step := range r.steps {
		watchers = append(watchers, edit{step.stage, func(f *formula) float64 {
			names := strings.NewReplacer("{m}", fmt.Sprint(f.m), "{j}", fmt.Sprint(f.j), "{round}", f.roundName)
			l := line{f.round, names.Replace(step.label), step.isList}
			if values[l] == nil && f.round < mostRounds {
				lines = append(lines, l)
			}
			values[l] = append(values[l], f.right)
			return f.right
		}})
	}
	r.with(watchers)(input)
	var rows []row
	for _, l := range lines {
		shown := reflect.ValueOf(values[l])
		if !l.isList {
			shown = shown.Index(0)
		}
		rows = append(rows, row{l.label, format(shown)})
	}
	return table(rows)
}

// reworded gives some mistakes other advice, for a check in which the usual advice would not be true.
func reworded(variants []variant, advice map[string]string) []variant {
	variants = slices.Clone(variants)
	for k, v := range variants {
		variants[k].advice = cmp.Or(advice[v.label], v.advice)
	}
	return variants
}
