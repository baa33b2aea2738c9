package diagnosis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A refit sets the optimum on all rows beside that on all but a few far ones.
type refit struct {
	all, rest     objective.Parts
	with, without *dataset.Fitted
}

// examineRows warns if a few rows that lie far from the others decide the fit.
func (e *examination) examineRows() {
	samples := e.parts.Samples
	far, rest := samples.FarOut()
	if far == nil {
		return
	}
	rest = misuse.Must(rest.Transform(samples.Transforms))
	if samples.Mean != nil {
		rest = rest.ZScored()
	}
	r := refit{all: e.parts, rest: e.parts.On(rest), with: e.parts.Model(e.Optimum)}
	shape := r.rest.ShapeNear(make([]float64, len(e.Optimum)))
	if shape.Fault != objective.Sound {
		return
	}
	r.without = r.rest.Model(shape.Optimum)
	if !r.movesTheFit() && !r.makesTheScore() {
		return
	}

	var columns []string
	names := append(samples.Encoded(), samples.Target)
	for _, row := range far {
		e.DecidingRows = append(e.DecidingRows, row.Line)
		if name := names[min(row.Column, len(names)-1)]; !slices.Contains(columns, name) {
			columns = append(columns, name)
		}
	}
	opening := "The fit is decided by %s, which lies far from the others in %s. Without it, %s."
	if len(far) > 1 {
		opening = "The fit is decided by %s, which lie far from the others in %s. Without them, %s."
	}
	e.warn(opening, lineNames(samples, e.DecidingRows), quoted(columns), r.change())
	e.advise(remedy.CheckRows, 0)
}

// movesTheFit reports whether the far rows move the others' predictions by over three standard
// errors, and by over a fifth of their spread. A loss grows with the square of such a move.
func (r refit) movesTheFit() bool {
	unscaled := *r.rest.Samples
	unscaled.Scaling = rows.Scaling{}
	loss := r.rest.On(&unscaled).Smooth.Route(2).Loss
	least := loss(r.without.Original(r.without.Theta))
	excess := loss(r.with.Original(r.with.Theta)) - least

	mean, deviation := r.rest.Columns().Spread(unscaled.N)
	noise, ofConstant := 1.0, stat.Entropy([]float64{mean, 1 - mean})
	if r.rest.Bowl != nil {
		noise, ofConstant = 2*least, deviation*deviation/2
	}
	spareRows := max(1, unscaled.M-len(r.with.Theta))
	return 2*float64(spareRows)*excess > 9*noise && excess > (ofConstant-least)/25
}

// makesTheScore reports whether the far rows hold over nine tenths of the target's variance, and change R².
func (r refit) makesTheScore() bool {
	_, all := r.all.Columns().Spread(r.all.Samples.N)
	_, rest := r.rest.Columns().Spread(r.rest.Samples.N)
	with, without := r.scores()
	return rest*rest < all*all/10 && math.Abs(with.R2Fitted-without.R2Fitted) > 0.05
}

func (r refit) scores() (with, without family.Score) {
	return misuse.Must(r.with.Score(r.all.Samples)), misuse.Must(r.without.Score(r.rest.Samples))
}

// change words the score without the far rows, and the coefficient whose effect they change most.
func (r refit) change() string {
	with, without := r.scores()
	score := fmt.Sprintf("R² would be %.3f in place of %.3f", without.R2Fitted, with.R2Fitted)
	if with.Classes > 0 {
		score = fmt.Sprintf("the accuracy would be %s in place of %s",
			words.Percent(without.Accuracy), words.Percent(with.Accuracy))
	}
	if r.with.Terms != nil { // no coefficient of a polynomial has a meaning of its own
		return score
	}
	before, after := r.with.Equation(nil), r.without.Equation(nil)
	columns := r.rest.Columns()
	worst, most := 0, 0.0
	for j := range before.Names {
		_, deviation := columns.Spread(j)
		if change := math.Abs(before.Values[j+1]-after.Values[j+1]) * deviation; change > most {
			worst, most = j, change
		}
	}
	return fmt.Sprintf("the coefficient of %s would be %s in place of %s, and %s",
		words.Quote(before.Names[worst]), Figure(after.Values[worst+1]), Figure(before.Values[worst+1]), score)
}

// lineNames writes "line 42", or "samples 3 and 7" for data that came from no file.
func lineNames(set *dataset.Set, lines []int) string {
	var numbers []string
	for _, line := range lines {
		numbers = append(numbers, strconv.Itoa(line))
	}
	return words.Plural(len(lines), cmp.Or(set.LineWord, "sample")) + " " + words.List(numbers, "and")
}
