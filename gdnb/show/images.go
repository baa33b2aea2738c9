package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

const mostImages = 40

// Images shows up to 40 rows as pictures of width × height pixels, which run row by row from the top left.
// It takes a gdnb.Data for its samples, a gdnb.Model for the weights of each class or of each unit in
// the first layer, or a [][]float64. [With].Labels replaces the captions.
func Images(rows any, width, height int) Figure { return With{}.Images(rows, width, height) }

// Images is [Images] with options.
func (w With) Images(rows any, width, height int) Figure {
	m := chart.Images{Width: width, Height: height}
	switch source := rows.(type) {
	case gdnb.Data:
		raw := rawSamples(source)
		for i := range min(raw.M, mostImages) {
			features, target := raw.Row(i)
			m.Add(features, classified{Schema: raw.Schema}.targetName(target))
		}
		return w.images(m, raw.M, "sample")
	case gdnb.Model:
		fitted := fittedOf(source)
		layers := fitted.Widths().Layers(fitted.Theta)
		for unit := range layers[0].Biases {
			caption := fmt.Sprint("unit ", unit+1)
			if len(layers) == 1 && !fitted.IsLine() {
				caption = fitted.Classes[unit]
			}
			m.Add(layers[0].Weights.Row(unit), caption)
		}
		return w.images(m, len(m.Pictures), "weight map")
	case [][]float64:
		for i, row := range source {
			m.Add(slices.Clone(row), fmt.Sprint(i))
		}
		return w.images(m, len(source), "row")
	}
	panic(misuse.Errorf("Images got a %T: give a gdnb.Data, a gdnb.Model or a [][]float64", rows))
}

// Mistakes is [Images] of the samples that a model puts in the wrong class. "3 as 8" is a 3 that was taken for an 8.
func Mistakes(model gdnb.Model, data gdnb.Data, width, height int) Figure {
	return With{}.Mistakes(model, data, width, height)
}

// Mistakes is [Mistakes] with options.
func (w With) Mistakes(model gdnb.Model, data gdnb.Data, width, height int) Figure {
	classifier, classes := family.ClassifierOf(fittedOf(model).Family), model.Classes()
	if classifier == nil {
		refuse("Mistakes needs a model of classes: for a quantity, use show.Residuals")
	}
	trial, _ := try(model, data)
	each := len(trial.Outputs) / len(trial.Targets)
	m := chart.Images{Width: width, Height: height}
	for i, actual := range trial.Targets {
		if guess := classifier.Guess(trial.Outputs[i*each:][:each]); guess != int(actual) {
			features, _ := trial.Rows.Row(i)
			m.Add(features, classes[int(actual)]+" as "+classes[guess])
		}
	}
	return w.images(m, len(m.Pictures), "mistake")
}

func (s classified) targetName(target float64) string {
	if s.Classes != nil {
		return s.Classes[int(target)]
	}
	return number(target)
}

func (w With) images(m chart.Images, count int, noun string) Figure {
	if w.hasLabels(count, "picture") {
		m.Captions = w.Labels
	}
	shown := min(count, mostImages)
	m.Pictures, m.Captions = m.Pictures[:shown], m.Captions[:shown]
	for _, picture := range m.Pictures {
		if m.Width < 1 || m.Height < 1 || len(picture) != m.Width*m.Height {
			refuse("a picture of %d × %d cannot hold %s: give the width and the height of one row's pixels",
				m.Width, m.Height, counted(len(picture), "number"))
		}
	}
	c := m.Chart()
	c.Title, c.Note = w.Title, counted(count, noun)
	if shown < count {
		c.Note = fmt.Sprintf("the first %d of %s", shown, c.Note)
	}
	c.Alt = cmp.Or(w.Alt, fmt.Sprintf("Pictures of %s: %s.", c.Note, cmp.Or(strings.Join(m.Captions, ", "), "none")))
	if slices.ContainsFunc(slices.Concat(m.Pictures...), func(x float64) bool { return x < 0 }) {
		c.AddNote("blue is positive, and orange negative")
	}
	return present(c)
}
