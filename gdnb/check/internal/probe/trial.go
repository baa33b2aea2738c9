package probe

import (
	"cmp"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// A lab is a case, with what its inputs tell about the parameters and the trials made from them.
type lab struct {
	Case
	parameters []parameter
	axes       []*axis
	given      []*trial // the exercise's own inputs
	trials     []*trial // those first, and then more
	scales     []scale
	calls      int
	stopped    bool
}

// A trial is one input. It remembers what the answer and the solution made of it.
type trial struct {
	arguments []array
	got, want *outcome
}

// An outcome has no results if the call panicked.
type outcome struct {
	values  []reflect.Value
	results []array
}

func (o *outcome) finite() bool {
	return o.results != nil && all(o.results, func(a array) bool { return all(a.numbers, finite) })
}

func (t *trial) with(p parameter, a array) *trial {
	arguments := slices.Clone(t.arguments)
	arguments[p.index] = a
	return &trial{arguments: arguments}
}

func (t *trial) equal(other *trial) bool {
	return slices.EqualFunc(t.arguments, other.arguments, array.equal)
}

// tiny reports an input that is there to show a small constant, such as Adam's ε.
func (t *trial) tiny() bool {
	return slices.ContainsFunc(t.arguments, func(a array) bool {
		return slices.ContainsFunc(a.numbers, func(x float64) bool { return x != 0 && math.Abs(x) < 1e-6 })
	})
}

func (l *lab) input(t *trial) []reflect.Value {
	return each(l.parameters, func(p parameter) reflect.Value { return p.in(t).value(l.Inputs[0][p.index].Type()) })
}

// call calls f, unless its outcome is known.
func (l *lab) call(f Function, t *trial, known *outcome) *outcome {
	if known != nil || f == nil || l.stopped {
		return cmp.Or(known, &outcome{})
	}
	results, ended := f(l.input(t))
	l.calls++
	l.stopped = !ended || l.calls >= maxCalls
	return &outcome{results, each(results, arrayOf)}
}

func (l *lab) answer(t *trial) *outcome {
	t.got = l.call(l.Answer, t, t.got)
	return t.got
}

func (l *lab) solution(t *trial) *outcome {
	t.want = l.call(l.Solution, t, t.want)
	return t.want
}

// works reports whether the answer gives finite numbers, as many as the solution does.
func (l *lab) works(t *trial) bool { return l.answer(t).finite() && !l.misshapen(t) }

func (l *lab) misshapen(t *trial) bool {
	sameShape := func(a, b array) bool { return slices.Equal(a.shape, b.shape) }
	got := l.answer(t).results
	return got != nil && !slices.EqualFunc(got, l.solution(t).results, sameShape)
}

// makeTrials adds inputs with other numbers and lengths, so that nothing fits them all by chance.
func (l *lab) makeTrials() []*trial {
	trials := slices.Clone(l.given)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 30 {
		t := l.given[i%len(l.given)]
		for _, a := range l.axes {
			t = l.cut(t, a, 2+random.IntN(a.of(t)+2))
		}
		for _, p := range l.parameters {
			t = p.redrawn(t, random)
		}
		trials = append(trials, t)
	}
	return l.usable(trials)
}

// usable drops repeats, and inputs that have no right result.
func (l *lab) usable(trials []*trial) (kept []*trial) {
	for _, t := range trials {
		if !slices.ContainsFunc(kept, t.equal) && l.solution(t).finite() {
			kept = append(kept, t)
		}
	}
	return kept
}

// sensible is false for a count that could keep a right function running for ever, such as batches of 0 rows.
func (l *lab) sensible(t *trial) bool {
	return all(l.where(count, 0), func(p parameter) bool { return p.number(t) >= min(1, p.least) })
}

// along rewrites every line that runs along an axis, in every argument that has it.
func (l *lab) along(t *trial, a *axis, f func(line []float64) []float64) *trial {
	for _, p := range l.parameters {
		for d := range p.axes {
			if p.axes[d] == a {
				t = t.with(p, p.in(t).along(d, f))
			}
		}
	}
	return t
}

func (l *lab) cut(t *trial, a *axis, most int) *trial {
	return l.along(t, a, func(line []float64) []float64 { return line[:min(most, len(line))] })
}

// differences writes "y were [2 2] and α were 1".
func (l *lab) differences(t, changed *trial) string {
	differing := filter(l.parameters, func(p parameter) bool { return !p.in(changed).equal(p.in(t)) })
	were := func(p parameter) string { return p.name + " were " + p.in(changed).String() }
	return words.List(each(differing, were), "and")
}
