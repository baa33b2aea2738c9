package show

import (
	"fmt"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// ROC shows how a logistic model trades the samples of class 1 that it finds against those of
// class 0 that it gets wrong, as its threshold falls from 1 to 0. Its own threshold is a dot.
func ROC(model gdnb.Model, data gdnb.Data) Figure { return With{}.ROC(model, data) }

// ROC is [ROC] with options.
func (w With) ROC(model gdnb.Model, data gdnb.Data) Figure {
	score := model.Score(data)
	if score.Classes != 2 {
		refuse("ROC needs a model of two classes: fit gdnb.Logistic")
	}
	if !chart.Finite(score.AUC) {
		refuse("ROC needs samples of both classes, and this data has only one")
	}
	trial, classes := try(model, data)
	const finest = 1.0 / 2000 // no screen shows a shorter step
	curve := []chart.Point{{}}
	for x, y := range family.ROC(trial.Outputs, trial.Targets) {
		if last := curve[len(curve)-1]; x-last.X+y-last.Y >= finest || x+y == 2 {
			curve = append(curve, chart.Point{X: x, Y: y})
		}
	}
	negatives := score.Confusion[0]
	chosen := chart.Point{X: float64(negatives[1]) / float64(negatives[0]+negatives[1]), Y: score.Recall}

	c := w.begin("false positive rate: share of "+classes.className(0)+" guessed wrong",
		"recall: share of "+classes.className(1)+" found")
	c.Include(curve...)
	c.Note = unseenNote(trial)
	area := fmt.Sprintf("AUC %.4f", score.AUC)
	diagonal := []chart.Point{{}, {X: 1, Y: 1}}
	c.Add(
		chart.Line{Label: "the model, " + area, Points: curve, Color: chart.Blue, Width: 2.2},
		chart.Line{Label: "chance", Points: diagonal, Color: chart.Ink, Width: 1.2, Dashed: true},
		chart.Dots{Label: "threshold " + number(score.Threshold), Points: []chart.Point{chosen}, Color: chart.Red},
	)
	const alt = "ROC curve of %s, with %s. At the threshold of %s, recall is %s and the false positive rate is %s."
	samples := counted(len(trial.Targets), "sample")
	return present(w.finish(c, alt, samples, area, number(score.Threshold), number(chosen.Y), number(chosen.X)))
}
