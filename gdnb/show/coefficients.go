package show

import (
	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/interval"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/draw/tableview"
)

// Coefficients shows each coefficient of a linear or logistic run with its standard error and
// its 95% interval, in original units. Where those would mislead, as with a penalty or a run
// that has not converged, it shows the coefficients alone and says why.
func Coefficients(run gdnb.Run) {
	fitted := fittedOf(run.Model())
	if !fitted.IsLine() {
		refuse("Coefficients needs a linear or logistic run: for a softmax or a network, print run.Model()")
	}
	equation := fitted.Written(words.Digits)
	estimates, whyNone := interval.Of(objective.Of(run.Problem), run.Theta, equation.Centres)
	table := tableview.Table{Header: []string{"", "coefficient"}}
	if whyNone == nil {
		table.Header = append(table.Header, "standard error", "95% interval from", "to")
	} else {
		table.Footer = whyNone.Error()
	}
	for j, name := range append([]string{"(intercept)"}, equation.Names...) {
		row := []any{name, words.Number(equation.Values[j], equation.Digits)}
		if whyNone == nil {
			e := estimates[j]
			digits := max(6, e.Digits())
			low, high := words.Number(e.Low, digits), words.Number(e.High, digits)
			row = append(row, words.Number(e.StandardError, 6), low, high)
		}
		table.Rows = append(table.Rows, row)
	}
	emit(table.Output())
}
