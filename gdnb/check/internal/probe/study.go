package probe

import (
	"fmt"
	"slices"
	"strings"
)

// A study is some numbers of the result, on some trials.
type study struct {
	*lab
	trials  []*trial
	result  int                                // which one, or allResults
	subject string                             // what the numbers are called, such as "the change to θ"
	here    string                             // how the evidence begins, such as "Here" or "When y is 0,"
	place   string                             // where the mistake is, such as "in your first result"
	derive  func(t *trial, result array) array // nil for all the numbers, as they are
}

const allResults = -1

func (s study) only(keep func(*trial) bool) study {
	s.trials = filter(s.trials, keep)
	return s
}

// read gives the numbers under study, if there are any.
func (s study) read(t *trial, o *outcome) (a array) {
	switch {
	case !o.finite():
	case s.result == allResults:
		for _, result := range o.results {
			a.numbers = append(a.numbers, result.numbers...)
		}
	case s.derive != nil && o.results[s.result].numbers != nil:
		a = s.derive(t, o.results[s.result])
	default:
		a = o.results[s.result]
	}
	return a
}

// firstResult shows what shape the numbers have.
func (s study) firstResult() array { return s.read(s.trials[0], s.solution(s.trials[0])) }

// A measure is one of the next four.
type measure = func(*trial) []float64

func (s study) got(t *trial) []float64 { return s.read(t, s.answer(t)).numbers }

func (s study) want(t *trial) []float64 { return s.read(t, s.solution(t)).numbers }

func (s study) difference(t *trial) []float64 { return minus(s.got(t), s.want(t)) }

func (s study) quotient(t *trial) []float64 {
	if r, ok := ratio(s.got(t), s.want(t)); ok {
		return []float64{r}
	} else if zero(s.want(t)) {
		return nil
	}
	return orNaN(nil)
}

func (s study) wrong(t *trial) bool { return s.got(t) != nil && !same(s.got(t), s.want(t)) }

func (s study) right() bool { return !slices.ContainsFunc(s.trials, s.wrong) }

// example is the first trial on which the answer is wrong.
func (s study) example() *trial { return s.trials[slices.IndexFunc(s.trials, s.wrong)] }

// finding takes a cause that continues "you may", and evidence about the example.
func (s study) finding(label, cause, evidence string) *Finding {
	if s.place != "" {
		cause = capitalised(s.place) + ", you may " + cause
	} else {
		cause = "You may " + cause
	}
	t := s.example()
	return &Finding{
		Label: label, Cause: cause, Evidence: evidence,
		Input: s.input(t), Want: s.solution(t).values, Got: s.answer(t).values,
	}
}

// exactly is finding, for one mistake that gives every result.
func (s study) exactly(label, cause, evidence string) *Finding {
	found := s.finding(label, cause, evidence)
	found.Exact = true
	return found
}

// it is the subject as a cause names it.
func (s study) it() string { return strings.Replace(s.subject, "your", "the", 1) }

// is words the evidence that the numbers are, for instance, "twice what it should be".
func (s study) is(what string) string {
	if s.derive == nil {
		return fmt.Sprintf("%s %s is %s.", s.here, s.subject, what)
	}
	t := s.example()
	got, want := written(s.got(t)...), written(s.want(t)...)
	return fmt.Sprintf("%s %s is %s: %s in place of %s.", s.here, s.subject, what, got, want)
}

func (s study) within(place string) study {
	if s.place != "" {
		place = s.place + ", " + place
	}
	s.place = place
	return s
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// lastWrongResult picks one of several results. An earlier one is often computed from a later one.
func (s study) lastWrongResult() study {
	s.result = len(s.Expected[0]) - 1
	for s.result > 0 && s.right() {
		s.result--
	}
	name := fmt.Sprint("result ", s.result+1)
	if s.result < 2 {
		name = []string{"first result", "second result"}[s.result]
	}
	s.subject = "your " + name
	return s.within("in your " + name)
}

// forms lists the study, after a form of it in which mistakes are easier to see. A factor is hidden
// in θ − αg and plain in the change αg; it is hidden in a score of 1 − a/b and plain in a/b.
func (s study) forms() []study {
	if s.derive != nil {
		return []study{s}
	}
	for _, p := range s.where(quantity, 0, 1) {
		for _, rate := range s.where(quantity, 0) {
			staysPut := func(t *trial) bool { return same(s.want(rate.setTo(0)(t)), p.numbers(t)) }
			if rate.index != p.index && (p.index == s.result || p.axes != nil) && all(s.trials, staysPut) {
				return []study{s.derived("the change to "+p.name, p.subtracted), s}
			}
		}
	}
	for _, pair := range s.alike() {
		perfect := func(t *trial) bool { return same(s.want(t.with(pair[1], pair[0].in(t))), []float64{1}) }
		if pair[0].axes != nil && all(s.trials, perfect) {
			return []study{s, s.derived("the part that is subtracted from 1", toEach(oneMinus))}
		}
	}
	return []study{s}
}

// derived is the study of numbers that are made from those of s.
func (s study) derived(subject string, derive func(*trial, array) array) study {
	before := s.derive
	s.subject, s.derive = subject, derive
	if before != nil {
		s.derive = func(t *trial, a array) array { return derive(t, before(t, a)) }
	}
	return s
}
