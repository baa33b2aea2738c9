package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

const mostImages = 40

// Images charts the samples of a Data, the first layer's weights of a Model, or rows of numbers, as small pictures.
func Images(o Options, source any, width, height int) chart.Chart {
	m := chart.Images{Width: width, Height: height}
	switch source := source.(type) {
	case gdnb.Data:
		raw := rawSamples(source)
		for i := range min(raw.M, mostImages) {
			features, target := raw.Row(i)
			m.Pictures, m.Captions = append(m.Pictures, features), append(m.Captions, targetName(raw.Schema, target))
		}
		return o.images(m, raw.M, "sample")
	case gdnb.Model:
		source.Inputs() // refuses an empty model
		fitted := dataset.ModelHandle(source).Fitted()
		layers := fitted.Widths().Layers(fitted.Theta)
		for unit := range layers[0].Biases {
			caption := fmt.Sprint("unit ", unit+1)
			if len(layers) == 1 && !fitted.IsLine() {
				caption = fitted.Classes[unit]
			}
			m.Pictures, m.Captions = append(m.Pictures, layers[0].Weights.Row(unit)), append(m.Captions, caption)
		}
		return o.images(m, len(m.Pictures), "weight map")
	case [][]float64:
		for i, row := range source {
			m.Pictures, m.Captions = append(m.Pictures, slices.Clone(row)), append(m.Captions, fmt.Sprint(i))
		}
		return o.images(m, len(source), "row")
	}
	refuse("Images got a %T: give a gdnb.Data, a gdnb.Model or a [][]float64", source)
	return chart.Chart{}
}

// Mistakes charts the samples that a model puts in the wrong class.
func Mistakes(o Options, model gdnb.Model, data gdnb.Data, width, height int) chart.Chart {
	if model.Classes() == nil {
		refuse("Mistakes needs a model of classes: for a quantity, use show.Residuals")
	}
	fitted := dataset.ModelHandle(model).Fitted()
	trial, _ := try(model, data)
	raw, classes, each := trial.Rows, model.Classes(), len(trial.Outputs)/len(trial.Targets)
	m := chart.Images{Width: width, Height: height}
	for i, actual := range trial.Targets {
		if guess := family.ClassifierOf(fitted.Family).Guess(trial.Outputs[i*each:][:each]); guess != int(actual) {
			features, _ := raw.Row(i)
			m.Pictures, m.Captions = append(m.Pictures, features), append(m.Captions, classes[int(actual)]+" as "+classes[guess])
		}
	}
	return o.images(m, len(m.Pictures), "mistake")
}

func targetName(schema dataset.Schema, target float64) string {
	if schema.Classes != nil {
		return schema.Classes[int(target)]
	}
	return number(target)
}

func (o Options) images(m chart.Images, count int, noun string) chart.Chart {
	if o.Labels != nil {
		if len(o.Labels) != count {
			refuse("With.Labels has %s for %s: give one for each", counted(len(o.Labels), "label"), counted(count, "picture"))
		}
		m.Captions = o.Labels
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
	c.Title, c.Note = o.Title, counted(count, noun)
	if shown < count {
		c.Note = fmt.Sprintf("the first %d of %s", shown, c.Note)
	}
	c.Alt = cmp.Or(o.Alt, fmt.Sprintf("Pictures of %s: %s.", c.Note, cmp.Or(strings.Join(m.Captions, ", "), "none")))
	if slices.ContainsFunc(slices.Concat(m.Pictures...), func(x float64) bool { return x < 0 }) {
		addNote(&c, "blue is positive, and orange negative")
	}
	return c
}
