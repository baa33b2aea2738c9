package gdnb

import (
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
)

// Classes names the classes that the model tells apart, in the order of their numbers.
// It is nil for a model that predicts a quantity.
func (m Model) Classes() []string {
	if !family.Classifies(m.fitted().Family) {
		return nil
	}
	return slices.Clone(m.fitted().ClassNames())
}

// Probabilities returns the probability of each of [Model.Classes], for one sample's [Model.Inputs].
func (m Model) Probabilities(features ...float64) []float64 {
	p := m.classifier().Probabilities(nil, m.outputs(features))
	if len(p) == 1 {
		return []float64{1 - p[0], p[0]}
	}
	return p
}

// Confusion counts the samples of d by [actual class][guess].
func (m Model) Confusion(d Data) [][]int {
	m.classifier()
	return m.fitted().Confusion(misuse.Must(m.fitted().Try(d.rows())))
}

// OfClass returns the line that gives one class's score in a [Softmax] model. Read its
// [Model.Intercept] and [Model.Coefficients]. Only the differences between classes have a meaning.
func (m Model) OfClass(class int) Model {
	softmax, is := m.fitted().Family.(family.Softmax)
	if !is || class < 0 || class >= softmax.Classes {
		panic(misuse.Errorf("OfClass got %d: it needs a model of gdnb.Softmax, and the number of one of its classes", class))
	}
	return Model(m.fitted().Lines()[class].Handle())
}

func (m Model) classifier() family.Classifier {
	classifier := family.ClassifierOf(m.fitted().Family)
	if classifier == nil {
		panic(misuse.Errorf("this model predicts a quantity, not a class: fit gdnb.Logistic or gdnb.Softmax"))
	}
	return classifier
}
