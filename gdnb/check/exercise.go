package check

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
)

// Exercise is a check of your own, for a function of type F. The function takes and returns
// numbers, booleans, strings, or slices of those at any depth.
type Exercise[F any] struct {
	// Name is the function as a student would call it, such as "rmse(y, predicted)".
	// The parameter names label the input that a failure shows.
	Name string
	// Inputs holds one list of arguments for each trial, the simplest first.
	Inputs [][]any
	// Solution gives the right result for any input. With it, the check can try inputs of its own
	// to find the cause of a mistake that is not among the Mistakes.
	Solution F
	// Answers takes the place of Solution where students can read the check: the right result
	// for each input, to seven digits. Several results of one call go in a []any.
	Answers []any
	// Mistakes maps "short name: advice" to a function that makes that mistake.
	// The class page of a course counts mistakes by their short names.
	// In the advice, {m} stands for the length of the first argument, if that is a slice.
	Mistakes map[string]F
	// Working holds the right steps for the first input, one a line, such as "v = 0.8 × 4 + 3 = 6.2".
	// They are shown if the result for that input is wrong, and the check cannot tell why.
	Working []string
}

// Check tries the student's function, displays the verdict and reports whether it passed.
// It panics if the exercise is at fault, for instance if its inputs cannot tell two mistakes apart.
func (e Exercise[F]) Check(answer F) bool { return e.judge(answer).publish() }

func (e Exercise[F]) judge(answer any) verdict { return e.prepare().judge(reflect.ValueOf(answer)) }

func (e Exercise[F]) prepare() *trials {
	t := newTrials(e.Name, e.Inputs, reflect.ValueOf(&e.Solution).Elem(), e.Answers)
	for _, text := range slices.Sorted(maps.Keys(e.Mistakes)) {
		label, advice, _ := strings.Cut(text, ":")
		label = cmp.Or(strings.TrimSpace(label), wrongResult)
		wrong := func(input []reflect.Value) outcome { return call(reflect.ValueOf(e.Mistakes[text]), input) }
		t.addMistake(label, strings.TrimSpace(advice), wrong)
	}
	t.working = func(input []reflect.Value) []string {
		if !slices.EqualFunc(input, t.inputs[0], same) {
			return nil
		}
		return e.Working
	}
	return t
}

// trials is an exercise made ready to run. It is not generic, so a cell need not compile it.
type trials struct {
	name       string
	parameters []string
	inputs     [][]reflect.Value
	solution   reflect.Value // nil if the exercise has only Answers
	want       []outcome
	mistakes   []mistake
	working    func(input []reflect.Value) []string // the right steps, if the exercise has them
	readyMade  readyMade                            // zero for a teacher's exercise
	probeFault any                                  // what the probes last panicked with
}

// A mistake is known by its results: one for each input, and then one for the first input with NaN in it.
type mistake struct {
	label, advice string
	results       []outcome
}

func newTrials(name string, inputs [][]any, solution reflect.Value, answers []any) *trials {
	t := &trials{solution: solution}
	t.setNames(name)
	if len(inputs) == 0 {
		t.misuse("give it Inputs, one list of arguments for each trial")
	}
	if solution.IsNil() == (answers == nil) || answers != nil && len(answers) != len(inputs) {
		t.misuse("give it either a Solution or one of Answers for each of its %d Inputs", len(inputs))
	}
	for i, values := range inputs {
		input := t.convert(fmt.Sprintf("Inputs[%d]", i), values, solution.Type().Ins())
		var want outcome
		if answers == nil {
			want = call(solution, input)
		} else {
			results, several := answers[i].([]any)
			if !several {
				results = []any{answers[i]}
			}
			want.results = t.convert(fmt.Sprintf("Answers[%d]", i), results, solution.Type().Outs())
		}
		if want.broken() {
			t.misuse("change Inputs[%d], for which the right result is %s", i, want)
		}
		t.inputs, t.want = append(t.inputs, input), append(t.want, want)
	}
	if !slices.ContainsFunc(t.want, func(o outcome) bool { return !o.equal(t.want[0]) }) {
		t.misuse("add an input with a different result, or a returned constant would pass")
	}
	return t
}

func (t *trials) misuse(format string, args ...any) {
	panic(misuse.Errorf("check.Exercise %q: %s", t.name, fmt.Sprintf(format, args...)))
}

func (t *trials) setNames(call string) {
	name, list, _ := strings.Cut(call, "(")
	t.name = strings.TrimSpace(name)
	signature := t.solution.Type()
	if signature.Kind() != reflect.Func || signature.NumOut() == 0 || signature.IsVariadic() {
		t.misuse("give it the type of a function with fixed parameters and a result, not %v", signature)
	}
	for _, part := range slices.Concat(slices.Collect(signature.Ins()), slices.Collect(signature.Outs())) {
		if !supported(part) {
			t.misuse("use numbers, booleans, strings or slices of them in place of %v", part)
		}
	}
	t.parameters = strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", )", r) })
	if t.name == "" || len(t.parameters) != signature.NumIn() {
		t.misuse("write Name as a call, such as \"f(x, y)\", that names all %d parameters", signature.NumIn())
	}
}

// convert gives values the types of the function, so that 2 will do for a float64.
func (t *trials) convert(where string, values []any, to iter.Seq[reflect.Type]) []reflect.Value {
	types := slices.Collect(to)
	if len(values) != len(types) {
		t.misuse("%s needs %d values, not %d", where, len(types), len(values))
	}
	converted := each(values, reflect.ValueOf)
	for k, v := range converted {
		if !v.IsValid() || !v.Type().AssignableTo(types[k]) && (!v.CanInt() || !reflect.Zero(types[k]).CanFloat()) {
			t.misuse("value %d of %s must be a %v, not %T", k+1, where, types[k], values[k])
		}
		converted[k] = clone(v.Convert(types[k]))
	}
	return converted
}

// addMistake finds the results of a known mistake, which the inputs must tell from the others.
func (t *trials) addMistake(label, advice string, wrong function) {
	results := each(t.inputs, wrong)
	if slices.EqualFunc(results, t.want, outcome.equal) {
		t.misuse("add an input on which the mistake %q gives a wrong result", label)
	}
	// NaN tells a function that ignores its input from one that multiplies it by 0.
	results = append(results, wrong(withNaN(t.inputs[0])))
	for _, other := range t.matching(results) {
		if other.label != label {
			t.misuse("add an input on which the mistakes %q and %q differ", other.label, label)
		}
	}
	t.mistakes = append(t.mistakes, mistake{label, advice, results})
}

// matching lists the known mistakes that give these results, one for each input in turn.
func (t *trials) matching(got []outcome) []mistake {
	return slices.DeleteFunc(slices.Clone(t.mistakes), func(m mistake) bool {
		return !slices.EqualFunc(got, m.results[:len(got)], outcome.equal)
	})
}
