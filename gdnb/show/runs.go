package show

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// namedRun is a run with the name and the colour that it has in every figure.
type namedRun struct {
	gdnb.Run
	parts  objective.Parts
	data   gdnb.Data // empty for a loss without samples
	name   string    // empty for a run that is alone
	legend string    // empty too for the middle ones of many
	color  chart.Color
	// optimum is nil unless the problem is known to have one lowest point. It can be costly to find.
	optimum func() *objective.Shape
}

func newRun(run gdnb.Run) namedRun {
	t := namedRun{Run: run, parts: objective.Of(run.Problem)}
	t.data, _ = run.Data()
	t.optimum = sync.OnceValue(func() *objective.Shape {
		if !t.parts.Convex() {
			return nil
		}
		shape := t.parts.ShapeNear(choose(run.Theta != nil, run.Theta, make([]float64, t.parts.Parameters())))
		return choose(shape.Fault == objective.Sound || t.parts.PlainLeastSquares(), &shape, nil)
	})
	return t
}

func (w With) nameRuns(runs ...gdnb.Run) []namedRun {
	for i, run := range runs {
		if len(run.History) == 0 {
			refuse("run %d is empty: pass what gdnb.Descend returned", i+1)
		}
	}
	named, names := chart.Each(runs, newRun), w.Labels
	if !w.hasLabels(len(runs), "run") {
		names = differences(named)
	}
	for i, name := range names {
		named[i].name, named[i].color = name, chart.SeriesColor(i, len(runs))
		if len(runs) <= chart.Hues || i == 0 || i == len(runs)-1 || len(w.Labels) > 0 {
			named[i].legend = name
		}
	}
	return named
}

// needRuns is nameRuns for a figure that cannot do without them.
func (w With) needRuns(figure string, runs []gdnb.Run) []namedRun {
	if len(runs) == 0 {
		refuse("%s needs a run: pass what gdnb.Descend returned", figure)
	}
	return w.nameRuns(runs...)
}

// differences names each run by the aspects that tell it from the others.
func differences(runs []namedRun) []string {
	names := make([]string, len(runs))
	if len(runs) < 2 {
		return names
	}
	aspects := chart.Each(runs, namedRun.aspects)
	for k := range aspects[0] {
		longer := make([]string, len(runs))
		for i := range runs {
			longer[i] = strings.Trim(names[i]+", "+aspects[i][k], ", ")
		}
		if distinct(longer) > distinct(names) {
			names = longer
		}
	}
	if distinct(names) < len(runs) {
		for i := range names {
			names[i] = strings.TrimPrefix(fmt.Sprintf("%s, run %d", names[i], i+1), ", ")
		}
	}
	return names
}

func distinct(names []string) int { return len(slices.Compact(slices.Sorted(slices.Values(names)))) }

// aspects describes each way in which the run may differ from another, the most telling first.
func (t namedRun) aspects() []string {
	s := t.Settings
	adamValues := ""
	if adam, is := s.Rule.(gdnb.Adam); is {
		β2 := words.Typeset(adam.Beta2, 6)
		adamValues = fmt.Sprintf("β₁ = %s, β₂ = %s, ε = %s", number(adam.Beta1), β2, number(adam.Epsilon))
	}
	batch := choose(s.Batch == 1, "stochastic", fmt.Sprint("mini-batch ", s.Batch))
	if s.Batch == 0 || t.hasData() && s.Batch >= t.data.Len() {
		batch = "batch"
	}
	return []string{
		t.lossName(), t.logName(), t.degreeName(), t.penaltyName(),
		choose(t.hasData() && isScaled(t.data), "z-scored", "unscaled"),
		ruleName(s.Rule), adamValues, batch,
		choose(s.InOrder, "in order", "shuffled"),
		choose(s.Schedule != nil, "scheduled α", "constant α"),
		"α = " + words.Typeset(s.Alpha, 3),
		"from " + vector(t.History[0].Theta),
		fmt.Sprint("seed ", s.Seed),
		counted(t.Steps, "step"),
	}
}

func (t namedRun) lossName() string {
	if !t.hasModel() {
		return "own loss"
	}
	hidden := chart.Each(t.parts.Family.Stored().Hidden, words.Whole)
	return strings.TrimSpace(t.parts.Family.Names().Legend + " " + strings.Join(hidden, "-"))
}

func (t namedRun) logName() string {
	var logged []string
	if set := t.parts.Samples; set != nil {
		logged = chart.Each(set.Logs, func(j int) string { return set.Features()[j] })
		if set.LogTarget {
			logged = append(logged, set.FittedTarget())
		}
	}
	return cmp.Or(words.List(logged, "and"), "no logarithm")
}

func (t namedRun) degreeName() string {
	degree := 1
	if t.hasData() {
		for _, term := range t.parts.Samples.Terms {
			degree = max(degree, len(term))
		}
	}
	return fmt.Sprint("degree ", degree)
}

func (t namedRun) penaltyName() string {
	var names []string
	if t.parts.L2 > 0 {
		names = append(names, "ridge λ = "+words.Typeset(t.parts.L2, 3))
	}
	if t.parts.L1 > 0 {
		names = append(names, "lasso λ = "+words.Typeset(t.parts.L1, 3))
	}
	return cmp.Or(words.List(names, "and"), "no penalty")
}

func ruleName(rule gdnb.Rule) string {
	value := reflect.Indirect(reflect.ValueOf(rule))
	if !value.IsValid() {
		return "plain descent"
	}
	if momentum, ok := value.Interface().(gdnb.Momentum); ok {
		return "momentum " + number(momentum.Beta)
	}
	return cmp.Or(value.Type().Name(), "own rule")
}

func vector(θ []float64) string {
	if len(θ) == 1 {
		return number(θ[0])
	}
	parts := chart.Each(θ[:min(len(θ), 4)], number)
	return "(" + strings.Join(parts, ", ") + choose(len(θ) > 4, ", …)", ")")
}

func (t namedRun) hasData() bool       { return t.parts.Samples != nil }
func (t namedRun) hasModel() bool      { return t.parts.Family != nil }
func (t namedRun) isLine() bool        { return t.hasModel() && t.parts.Spared() == 1 }
func (t namedRun) classifies() bool    { return family.Classifies(t.parts.Family) }
func (t namedRun) scoresClasses() bool { return scoresEachClass(t.parts.Family) }
func (t namedRun) isQuadratic() bool   { return t.parts.Bowl != nil && t.parts.L1 == 0 }
func (t namedRun) inputs() int         { return len(t.parts.Samples.Encoded()) }
func (t namedRun) last() gdnb.Point    { return t.History[len(t.History)-1] }

// keptItsPath reports whether every point of the history has its θ.
func (t namedRun) keptItsPath() bool { return t.History[len(t.History)/2].Theta != nil }

// firstLossTimes is the loss that is so many times the first.
func (t namedRun) firstLossTimes(factor float64) float64 {
	first := t.History[0].Loss
	return first + (factor-1)*math.Abs(first)
}

// blowsUp reports whether the run ends so far out that showing all of it would hide the rest.
func (t namedRun) blowsUp() bool {
	return t.Stop == gdnb.StopDiverged || !(t.last().Loss <= t.firstLossTimes(100))
}

// beforeBlowUp is the history until the loss of a run that blows up has grown by a factor.
func (t namedRun) beforeBlowUp(factor float64) []gdnb.Point {
	if t.blowsUp() {
		for i, p := range t.History {
			if i > 0 && (!(p.Loss <= t.firstLossTimes(factor)) || !chart.Finite(p.Loss)) {
				return t.History[:i]
			}
		}
	}
	return t.History
}

// key is the namedRun's entry in a legend.
func (t namedRun) key() string {
	if t.Stop != gdnb.StopDiverged || t.legend == "" && t.name != "" {
		return t.legend
	}
	return choose(t.legend == "", "diverged", t.legend+" (diverged)")
}

// describe joins a sentence about each of the first runs, for alt text.
func describe(named []namedRun, sentence func(namedRun) string) string {
	var text string
	for _, t := range named[:min(len(named), chart.Hues)] {
		text += " " + cmp.Or(t.name, "The run") + choose(t.name == "", " ", ": ") + sentence(t)
		text += choose(t.Stop == gdnb.StopDiverged, ", diverging.", ".")
	}
	if more := len(named) - chart.Hues; more > 0 {
		text += fmt.Sprintf(" And %d more.", more)
	}
	return text
}
