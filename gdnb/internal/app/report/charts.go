package report

import (
	"html/template"
	"slices"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/figure"
)

// charts are the page's pictures. One that does not suit the fit is empty.
type charts struct {
	LossCharts, FitChart, ErrorCharts template.HTML
	ValidationCharts                  []template.HTML // one for each of the result's Validations
	// ToOptimum says that LossCharts shows the loss above the optimum's.
	ToOptimum bool
}

// picture is safe because a Sheet escapes the names that it is given.
func picture(panels ...chart.Chart) template.HTML {
	return template.HTML(`<div class="picture">` + chart.Sheet(panels).HTML() + `</div>`)
}

func draw(r *fitfile.Result) (c charts) {
	losses := []chart.Chart{figure.Loss(figure.Options{Title: "Loss"}, r.Run)}
	if c.ToOptimum = !r.Diverged() && !r.Diagnosis.Separable && !r.IsNetwork(); c.ToOptimum {
		losses = append(losses, figure.Loss(figure.Options{Title: "Loss still to lose", AboveOptimum: true}, r.Run))
	}
	c.LossCharts = picture(losses...)
	if r.Diverged() {
		return c
	}

	inputs, drawable := r.Fitted().Inputs, 1
	if r.Score.Classes > 0 {
		drawable = 2
	}
	hasCategories := slices.ContainsFunc(inputs, func(input dataset.Input) bool { return input.Levels != nil })
	if len(inputs) <= drawable && !hasCategories && (r.Score.Classes <= 2 || len(inputs) == 2) {
		c.FitChart = picture(figure.Fit(figure.Options{}, r.Run))
	}
	switch data := r.FittedRows; r.Score.Classes {
	case 0:
		c.ErrorCharts = picture(
			figure.Predicted(figure.Options{Title: "Predicted against actual"}, r.Model, data),
			figure.Residuals(figure.Options{Title: "Residuals"}, r.Model, data))
	case 2:
		c.ErrorCharts = picture(
			figure.Predicted(figure.Options{Title: "Classes against log-odds"}, r.Model, data),
			figure.ROC(figure.Options{Title: "ROC curve", XLabel: "false positive rate", YLabel: "recall"}, r.Model, data))
	default:
		c.ErrorCharts = picture(figure.Predicted(figure.Options{}, r.Model, data))
	}
	c.ValidationCharts = make([]template.HTML, len(r.Validations))
	for i, v := range r.Validations {
		if v.Penalty != "" {
			c.ValidationCharts[i] = picture(figure.Validation(figure.Options{XLabel: v.Penalty + " λ"}, gdnb.Validation(v.Result)))
		}
	}
	return c
}
