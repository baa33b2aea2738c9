package report

import (
	"html/template"
	"slices"
	"sync"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/gather"
	"github.com/gdnb/gdnb/gdnb/show"
)

// charts are the page's pictures. One that does not suit the fit is empty.
type charts struct {
	LossCharts, FitChart, ErrorCharts template.HTML
	ValidationCharts                  []template.HTML // one for each of the result's Validations
	// ToOptimum says that LossCharts shows the loss above the optimum's.
	ToOptimum bool
}

// drawing lets one report draw at a time, because gather takes all that the program shows.
var drawing sync.Mutex

// picture is the figures that a function shows. It is safe because they escape the names that they are given.
func picture(figures func()) template.HTML {
	drawing.Lock()
	defer drawing.Unlock()
	return template.HTML(`<div class="picture">` + gather.From(figures).Sheet.HTML() + `</div>`)
}

func draw(r *fitfile.Result) (c charts) {
	c.ToOptimum = !r.Diverged() && !r.Diagnosis.Separable && !r.IsNetwork()
	c.LossCharts = picture(func() {
		show.With{Title: "Loss"}.Loss(r.Run)
		if c.ToOptimum {
			show.With{Title: "Loss still to lose", AboveOptimum: true}.Loss(r.Run)
		}
	})
	if r.Diverged() {
		return c
	}

	inputs, drawable := r.Fitted().Inputs, 1
	if r.Score.Classes > 0 {
		drawable = 2
	}
	hasCategories := slices.ContainsFunc(inputs, func(input dataset.Input) bool { return input.Levels != nil })
	if len(inputs) <= drawable && !hasCategories && (r.Score.Classes <= 2 || len(inputs) == 2) {
		c.FitChart = picture(func() { show.Fit(r.Run) })
	}
	c.ErrorCharts = picture(func() {
		switch data := r.FittedRows; r.Score.Classes {
		case 0:
			show.With{Title: "Predicted against actual"}.Predicted(r.Model, data)
			show.With{Title: "Residuals"}.Residuals(r.Model, data)
		case 2:
			show.With{Title: "Classes against log-odds"}.Predicted(r.Model, data)
			show.With{Title: "ROC curve", XLabel: "false positive rate", YLabel: "recall"}.ROC(r.Model, data)
		default:
			show.Predicted(r.Model, data)
		}
	})
	c.ValidationCharts = make([]template.HTML, len(r.Validations))
	for i, v := range r.Validations {
		if v.Penalty != "" {
			axis := show.With{XLabel: v.Penalty + " λ"}
			c.ValidationCharts[i] = picture(func() { axis.Validation(gdnb.Validation(v.Result)) })
		}
	}
	return c
}
