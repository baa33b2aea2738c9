package check

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const (
	notAttempted = "not attempted: The function returns nothing, or only zeros, whatever its input. If you have written it, run its cell again, and see that it fills the variable that it returns."
	stillStub    = `not attempted: Put your code in place of panic("not attempted"), run its cell, then run this check again.`
	// stubPanic is what the stub of a released exercise panics with.
	stubPanic = "not attempted"
)

func (t *trials) judge(answer reflect.Value) verdict {
	if answer.IsNil() {
		return t.failure(notAttempted, -1, outcome{})
	}
	var got []outcome
	for i, input := range t.inputs {
		o := guardedCall(answer, input)
		if o.runaway != "" {
			return t.failure(o.runaway, i, o)
		}
		if o.panicked == stubPanic {
			if stub := o.function; !strings.EqualFold(stub, t.name) && stub != "" {
				return t.failure(fmt.Sprintf("not attempted: %s is still a stub. Write it, run its cell, then run this check again.", stub), -1, o)
			}
			return t.failure(stillStub, -1, o)
		}
		got = append(got, o)
	}
	first := -1
	for i := range got {
		if !got[i].equal(t.want[i]) {
			first = i
			break
		}
	}
	if first >= 0 {
		if mistake := t.knownMistake(answer, got); mistake == notAttempted {
			return t.failure(mistake, -1, outcome{})
		} else if mistake != "" {
			return t.failure(mistake, first, got[first])
		}
	}
	if i := slices.IndexFunc(got, func(o outcome) bool { return o.changed != nil }); i >= 0 && (first < 0 || got[first].panicked == "") {
		return t.modified(i, got[i])
	}
	if first < 0 {
		return verdict{function: t.name, advice: fmt.Sprintf("Right on all %d inputs.", len(got))}
	}
	return t.failure(t.symptom(answer, first, got[first]), first, got[first])
}

// knownMistake names the one mistake that gives the same results on every input, if there is one.
func (t *trials) knownMistake(answer reflect.Value, got []outcome) string {
	var matches []string
	for mistake, wrong := range t.wrong {
		if slices.EqualFunc(got, wrong[:len(got)], outcome.equal) {
			matches = append(matches, mistake)
		}
	}
	blank := !slices.ContainsFunc(got, func(o outcome) bool { return !o.blank() })
	if len(matches) > 1 || blank {
		probe := guardedCall(answer, withNaN(t.inputs[0]))
		matches = slices.DeleteFunc(matches, func(mistake string) bool { return !probe.equal(t.wrong[mistake][len(got)]) })
		if len(matches) == 0 && blank && probe.blank() {
			return notAttempted
		}
	}
	if len(matches) != 1 {
		return ""
	}
	return matches[0]
}

// symptom describes a wrong result that is no known mistake, without guessing at its cause.
func (t *trials) symptom(answer reflect.Value, i int, got outcome) string {
	switch want := t.want[i]; {
	case strings.Contains(got.panicked, "out of range"):
		return "panic: An index is outside its slice. Indexes run from 0 to len − 1, and a slice needs its length, from make, before you assign to it."
	case got.panicked != "":
		return "panic: The function stopped before it returned."
	case got.shape() != want.shape():
		return fmt.Sprintf("wrong length: The result has %s, and should have %s.", got.shape(), want.shape())
	case !got.finite():
		return "not a finite number: The result holds NaN or Inf. These come from dividing by 0, the root or logarithm of a negative number, or overflow."
	}
	if again := guardedCall(answer, t.inputs[i]); again.runaway == "" && !again.equal(got) {
		return "result varies: The same input gave two different results. Look for a global variable that keeps its value, or for random numbers."
	}
	return "wrong result: This is no mistake that the check knows. Work the input below by hand, and print your own steps to see where they part."
}

func (t *trials) modified(i int, got outcome) verdict {
	name := t.parameters[got.changed.index]
	v := t.failure(fmt.Sprintf("caller's slice modified: The function changed %s, which belongs to its caller. Assigning a slice shares its numbers; make a new slice for the result.", name), i, got)
	v.example = append(v.example[:len(t.parameters)], row{name + " afterwards", format(got.changed.value)})
	return v
}

// failure builds a verdict that shows input i, or no input if i is negative.
func (t *trials) failure(mistake string, i int, got outcome) verdict {
	v := verdict{function: t.name, runaway: got.runaway != ""}
	if v.mistake, v.advice = splitMistake(mistake); v.mistake == "" {
		v.mistake = "wrong result"
	}
	if i < 0 {
		return v
	}
	for k, argument := range t.inputs[i] {
		v.example = append(v.example, row{t.parameters[k], format(argument)})
		if k == 0 && argument.Kind() == reflect.Slice {
			v.advice = strings.ReplaceAll(v.advice, "{m}", strconv.Itoa(argument.Len()))
		}
	}
	v.example = append(v.example, row{"expected", t.want[i].String()}, row{"got", got.String()})
	if got.line != "" {
		v.example = append(v.example, row{"in the line", got.line})
	}
	return v
}
