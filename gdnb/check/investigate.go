package check

import (
	"os"
	"reflect"

	"github.com/gdnb/gdnb/gdnb/check/internal/probe"
)

// investigate tries an answer that is no known mistake on more inputs.
func (t *trials) investigate(answer reflect.Value, first int, got []outcome) verdict {
	// A panic, a wrong length or a NaN on any input says more than a wrong number.
	for i, o := range got {
		if o.broken() || o.shape() != t.want[i].shape() {
			first = i
			break
		}
	}
	v := t.symptom(first, got[first])
	if got[first].panicked != "" && v.mistake != pastTheEnd {
		return v // the panic says enough
	}
	found, runaway := t.runProbes(answer)
	v.runaway = runaway
	if found.Label != "" {
		v.mistake, v.advice, v.evidence, v.exact = found.Label, found.Cause, found.Evidence, found.Exact
	}
	if found.Input != nil {
		v.example = t.example(found.Input, outcome{results: found.Want}, outcome{results: found.Got})
		v.working = t.working(found.Input)
	}
	if v.exact {
		v.working = nil
	}
	return v
}

// runProbes also reports whether a call is still taking memory.
func (t *trials) runProbes(answer reflect.Value) (found probe.Finding, runaway bool) {
	guarded := func(f reflect.Value) probe.Function {
		if f.IsNil() {
			return nil
		}
		return func(input []reflect.Value) ([]reflect.Value, bool) {
			o := guardedCall(f, input)
			runaway = runaway || o.runaway == tooMuchMemory
			return o.results, o.runaway == ""
		}
	}
	c := probe.Case{
		Parameters: t.parameters, Inputs: t.inputs,
		Expected: each(t.want, func(want outcome) []reflect.Value { return want.results }),
		Answer:   guarded(answer), Solution: guarded(t.solution),
	}
	// A nil file drops what the student prints, which over hundreds of calls would bury the verdict.
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = nil, nil
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	defer func() { t.probeFault = recover() }() // the student still gets the example
	found = probe.Investigate(c)
	return found, runaway
}
