package diagnosis

import (
	"fmt"
	"math"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// manyClasses reports whether the model is a softmax.
func (e *examination) manyClasses() bool {
	_, is := e.parts.Family.(family.Softmax)
	return is
}

// explainSeparation says why a log loss has no optimum.
func (e *examination) explainSeparation() {
	var cause string
	cure := remedy.AddRidge
	switch absent := e.parts.AbsentClasses(); {
	case isConstant(e.columns, e.columns.N):
		cause, cure = "all samples are of one class", remedy.AddOtherClass
	case absent != nil:
		cause, cure = "no sample is of class "+quoted(absent), remedy.AddOtherClass
	case e.manyClasses():
		cause = e.separableClasses()
		e.find("Scaling θ up along such a boundary always lowers the loss, " +
			"so the coefficients grow for ever and their size means nothing.")
	default:
		cause = e.findSeparators()
	}
	e.notConverged("%s, so there is no optimum", cause)
	e.advise(cure, 0)
}

// separableClasses names the classes about which a θ far out makes no mistake.
func (e *examination) separableClasses() string {
	model := e.parts.Model(e.Optimum)
	table := model.Confusion(misuse.Must(model.Try(e.parts.Samples)))
	var apart []string
	for class, name := range model.Classes {
		if actual, guessed := table.Counts(class); actual == guessed && actual == table[class][class] {
			apart = append(apart, name)
		}
	}
	switch len(apart) {
	case 0:
		return "some classes are separable in some of the samples"
	case 1:
		return "the class " + quoted(apart) + " can be separated from the rest"
	case len(model.Classes):
		return "all the classes are separable"
	}
	return "the classes " + quoted(apart) + " can each be separated from the rest"
}

// findSeparators names what separates two classes, and the coefficients that can still be read.
func (e *examination) findSeparators() (cause string) {
	const mostNamed = 5
	samples := e.parts.Samples
	var names []string
	told := make([]bool, samples.M)
	for k, separator := range samples.Separators() {
		names = append(names, separator.Name)
		for _, i := range separator.Rows {
			told[i] = true
		}
		if k < mostNamed {
			e.describeSeparator(separator)
		}
	}
	if names == nil {
		e.find("No one column separates them, but a boundary across several has some or all of the samples on their " +
			"own side, and none on the wrong one. Scaling θ up along it always lowers the loss, so the coefficients " +
			"grow for ever. Do not read any of them.")
		return "the classes are separable"
	}
	others := slices.DeleteFunc(rows.First(samples.M), func(i int32) bool { return told[i] })
	e.find("Ever larger coefficients make the model ever surer of those samples, and always lower the loss. %s",
		e.readableCoefficients(others))
	return "the classes are separable by " + words.Names(names, mostNamed)
}

func (e *examination) describeSeparator(s dataset.Separator) {
	samples, name, first := e.parts.Samples, words.Quote(s.Name), int(s.Rows[0])
	class := words.Quote(samples.ClassNames()[int(samples.At(first, samples.N))])
	switch {
	case !s.IsCategory:
		e.find("%s alone tells the class of %s of the %s.",
			name, words.Whole(len(s.Rows)), words.Count(samples.M, "sample"))
	case len(s.Rows) == 1:
		e.find("%s has only 1 row (%s), of class %s.", name, lineNames(samples, []int{samples.Line(first)}), class)
	default:
		e.find("%s has %s, all of class %s.", name, words.Count(len(s.Rows), "row"), class)
	}
}

// readableCoefficients fits the rows that nothing separates. In the end, they alone decide
// each coefficient whose feature is neither constant nor collinear among them.
func (e *examination) readableCoefficients(others []int32) string {
	const none = "No coefficient can be read."
	if len(others) == 0 {
		return none
	}
	rest := e.parts.On(e.parts.Samples.Subset(others))
	shape := rest.ShapeNear(make([]float64, len(e.Theta)))
	if shape.Fault != objective.Sound {
		return none
	}
	columns := rest.Columns()
	collinear, _ := columns.Collinear()
	bowl := objective.ModelBowl(shape, columns)
	found, exact := bowl.Scaling.Original(e.Theta), bowl.Scaling.Original(shape.Optimum)
	var readable, growing []string
	arrived := true
	for j, name := range e.features {
		if isConstant(columns, j) || slices.Contains(slices.Concat(collinear...), j) {
			growing = append(growing, name)
			continue
		}
		readable = append(readable, name)
		arrived = arrived && math.Abs(found[j+1]-exact[j+1]) <= 1e-3*bowl.Yardsticks[j+1]
	}
	switch {
	case readable == nil:
		return none
	case !arrived:
		return fmt.Sprintf("The size means nothing for %s. For %s there is a best coefficient, "+
			"but the run has not reached it.", quoted(growing), quoted(readable))
	}
	return fmt.Sprintf("The size means nothing for %s. The coefficient can still be read for %s: "+
		"it is within 0.1%% of that of a fit without those samples.", quoted(growing), quoted(readable))
}
