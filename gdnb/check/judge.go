package check

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/check/internal/probe"
)

const (
	// notAttempted is a label, and also what the stub of a released exercise panics with.
	notAttempted = "not attempted"
	wrongResult  = "wrong result"
)

func (t *trials) judge(answer reflect.Value) verdict {
	if answer.IsNil() {
		return t.blank()
	}
	var got []outcome
	for i, input := range t.inputs {
		o := guardedCall(answer, input)
		if o.runaway != "" {
			return t.symptom(i, o)
		}
		if o.panicked == notAttempted {
			return t.stub(o.function)
		}
		got = append(got, o)
	}
	changed := slices.IndexFunc(got, func(o outcome) bool { return o.changed != nil })
	first := 0
	for first < len(got) && got[first].equal(t.want[first]) {
		first++
	}
	switch {
	case first == len(got) && changed < 0:
		return verdict{function: t.name, advice: fmt.Sprintf("Right on all %d inputs.", len(got))}
	case first == len(got):
		return t.modified(changed, got[changed])
	}
	v := t.diagnose(answer, first, got)
	if changed < 0 || got[first].panicked != "" || v.mistake == notAttempted || v.runaway {
		return v
	}
	modified := t.modified(changed, got[changed])
	if !v.exact {
		return modified // it is often the cause of the wrong result too
	}
	if v.second == "" {
		v.second = also(modified.mistake, modified.advice)
	}
	return v
}

// diagnose says what is wrong with an answer whose first wrong result is for input number first.
func (t *trials) diagnose(answer reflect.Value, first int, got []outcome) verdict {
	matches := t.matching(got)
	blank := !slices.ContainsFunc(got, func(o outcome) bool { return !o.blank() })
	if len(matches) > 1 || blank {
		fromNaN := guardedCall(answer, withNaN(t.inputs[0]))
		matches = t.matching(append(slices.Clone(got), fromNaN))
		if len(matches) == 0 && blank && fromNaN.blank() {
			return t.blank()
		}
	}
	if len(matches) > 0 {
		return t.known(matches[0], first, got)
	}
	for i, input := range t.inputs {
		again := guardedCall(answer, input)
		if again.runaway != "" {
			return t.symptom(i, again)
		}
		if !again.equal(got[i]) {
			const advice = "The same input gave two different results. " +
				"Look for a variable outside the function that keeps its value, or for random numbers."
			return t.failure("result varies", advice, first, got[first])
		}
	}
	v := t.investigate(answer, first, got)
	if v.exact || v.runaway { // one mistake is likelier than two
		return v
	}
	if a, b, ok := t.matchingPair(got); ok {
		v = t.failure(a.label, t.advice(a.advice, first), first, got[first])
		v.second, v.exact = also(b.label, t.advice(b.advice, first)), true
		v.evidence = fmt.Sprintf("The two together would give exactly your results on all %d inputs.", len(got))
	} else if hint := t.readyMade.hint; hint != nil && !slices.ContainsFunc(got, outcome.broken) {
		if label, advice, evidence := hint(t.inputs[first], got[first]); label != "" {
			v = t.symptom(first, got[first])
			v.mistake, v.advice, v.evidence = label, advice, evidence
		}
	}
	return v
}

func (t *trials) known(m mistake, i int, got []outcome) verdict {
	v := t.failure(m.label, t.advice(m.advice, i), i, got[i])
	v.exact = true
	multiple := func(got, want outcome) string { return probe.PlainMultiple(got.results[0], want.results[0]) }
	isMultiple := func(got, want outcome) bool {
		return len(got.results) == 1 && (got.equal(want) || multiple(got, want) != "")
	}
	switch {
	case !got[i].telling(): // many causes give these
		v.working = t.working(t.inputs[i])
	case slices.EqualFunc(got, t.want, isMultiple):
		v.evidence = "Here your result is " + multiple(got[i], t.want[i]) + "."
	default:
		v.evidence = fmt.Sprintf("That would give exactly your results on all %d inputs.", len(got))
	}
	return v
}

// matchingPair finds two known mistakes that together give every result.
func (t *trials) matchingPair(got []outcome) (first, second variant, ok bool) {
	if !slices.ContainsFunc(got, outcome.telling) {
		return first, second, false
	}
	for k, second := range t.readyMade.variants {
		for _, first := range t.readyMade.variants[:k] {
			wrong := t.readyMade.with(both(first.edits, second.edits))
			gives := func(input []reflect.Value, got outcome) bool { return got.equal(wrong(input)) }
			if slices.EqualFunc(t.inputs, got, gives) {
				return first, second, true
			}
		}
	}
	return first, second, false
}

func also(label, advice string) string { return "Also (" + label + "): " + advice }

// advice fills in {m} for input i.
func (t *trials) advice(text string, i int) string {
	if input := t.inputs[i]; len(input) > 0 && input[0].Kind() == reflect.Slice {
		return strings.ReplaceAll(text, "{m}", strconv.Itoa(input[0].Len()))
	}
	return text
}

func (t *trials) blank() verdict {
	const advice = "The function returns nothing, or only zeros, whatever its input. " +
		"If you have written it, run its cell again. See that it fills the variable that it returns, " +
		"and that := inside a loop has not made a second variable of the same name."
	return verdict{function: t.name, mistake: notAttempted, advice: advice}
}

// stub takes the name of the function that panicked, which may be one that the answer calls.
func (t *trials) stub(function string) verdict {
	advice := `Put your code in place of panic("not attempted"), run its cell, then run this check again.`
	isNamed := function != "" && !strings.Contains(function, ".") // a function literal is called f.func1
	if isNamed && !strings.EqualFold(function, t.name) {
		advice = function + " is still a stub. Write it, run its cell, then run this check again."
	}
	return verdict{function: t.name, mistake: notAttempted, advice: advice}
}

func (t *trials) modified(i int, got outcome) verdict {
	name := t.parameters[got.changed.index]
	advice := "Your function changes " + name + ", which belongs to its caller. " +
		"Assigning a slice does not copy its numbers: make a new slice, or use slices.Clone."
	v := t.failure("caller's slice modified", advice, i, got)
	v.example = append(v.example[:len(t.parameters)], row{name + " afterwards", format(got.changed.value)})
	return v
}

// failure builds a verdict that shows input i.
func (t *trials) failure(label, advice string, i int, got outcome) verdict {
	return verdict{
		function: t.name, mistake: label, advice: advice,
		example: t.example(t.inputs[i], t.want[i], got), runaway: got.runaway != "",
	}
}

func (t *trials) example(input []reflect.Value, want, got outcome) (rows []row) {
	for k, argument := range input {
		rows = append(rows, row{t.parameters[k], format(argument)})
	}
	rows = append(rows, row{"expected", want.String()}, row{"got", got.String()})
	if got.line != "" {
		rows = append(rows, row{"in the line", got.line})
	}
	return rows
}
