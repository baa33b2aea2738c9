package gdnb

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/modelfile"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// A Model is a fitted equation. It knows the transforms and the scaling that it was fitted
// in, so it reports and predicts in original units. [Run.Model], [Exact] and [LoadModel]
// return one.
type Model dataset.ModelHandle

func (m Model) fitted() *dataset.Fitted {
	fitted := dataset.ModelHandle(m).Fitted()
	if fitted == nil {
		panic(misuse.Errorf("the model is empty: get one from run.Model(), gdnb.Exact or gdnb.LoadModel"))
	}
	return fitted
}

// Theta returns θ in the scaling that the model was fitted in, as a [Run] has it.
func (m Model) Theta() []float64 { return slices.Clone(m.fitted().Theta) }

// Intercept returns the equation's value where every feature is 0 in original units.
func (m Model) Intercept() float64 { return m.line()[0] }

func (m Model) line() []float64 {
	if !m.fitted().IsLine() {
		panic(misuse.Errorf("this model is not one equation: " +
			"for a class of a softmax use OfClass, and for a network Theta"))
	}
	return m.fitted().Equation(nil).Values
}

// Coefficients returns, for each of [Model.Features], what one more original unit of
// it adds to the prediction: to its log-odds for a logistic model, and to its logarithm
// if the target was logged.
func (m Model) Coefficients() []float64 { return m.line()[1:] }

// Inputs names the values that [Model.Predict] takes: the features before any transform.
func (m Model) Inputs() []string { return m.fitted().Encoded() }

// Features names the terms of the equation.
func (m Model) Features() []string { return m.fitted().Features() }

// Target returns the name of what the model predicts.
func (m Model) Target() string { return m.fitted().Target }

// Predict returns the prediction for one sample's [Model.Inputs], in original units. A
// logistic model predicts the probability of class 1, and a softmax the number of the likeliest class.
func (m Model) Predict(features ...float64) float64 {
	return m.fitted().Family.Predict(m.outputs(features))
}

func (m Model) outputs(features []float64) []float64 {
	f := m.fitted()
	if len(features) != f.CountEncoded() {
		panic(misuse.Errorf("Predict got %d values: give one for each of %s", len(features), quoted(m.Inputs())))
	}
	return misuse.Must(f.Outputs(nil, features))
}

// Predictions returns the prediction for each sample of d, however d is scaled or
// transformed. It is NaN for a sample with a category that the model has not seen.
func (m Model) Predictions(d Data) []float64 {
	f := m.fitted()
	set, unseen, err := d.rows().Recoded(f.Schema)
	misuse.Refuse(err)
	outputs := misuse.Must(f.AllOutputs(set))
	predictions := make([]float64, 0, set.M)
	for ofOneSample := range slices.Chunk(outputs, len(outputs)/set.M) {
		predictions = append(predictions, f.Family.Predict(ofOneSample))
	}
	for _, i := range unseen {
		predictions[i] = math.NaN()
	}
	return predictions
}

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
		panic(misuse.Errorf("OfClass got %d: it needs a model of gdnb.Softmax, and the number of one of its classes",
			class))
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

// WithThreshold returns a logistic model that guesses class 1 from this probability up, in
// place of a half. [Model.Score] and gdnb predict use it, and [Model.Save] keeps it.
func (m Model) WithThreshold(probability float64) Model {
	f := *m.fitted()
	if _, is := family.Last(f.Family).(family.Logistic); !is {
		panic(misuse.Errorf("only a logistic model has a threshold: fit gdnb.Logistic"))
	}
	if !(probability > 0 && probability < 1) {
		panic(misuse.Errorf("the threshold is %v: give a probability between 0 and 1, such as 0.3", probability))
	}
	f.Family = family.WithLast(f.Family, family.Logistic{Threshold: probability})
	return Model(f.Handle())
}

// String returns the equation in original units, with enough digits to give the model's predictions.
// A small softmax has one for each class. A large one, or a network, gives its layers.
func (m Model) String() string {
	if m == (Model{}) {
		return "no model: it was never fitted, or loading it failed"
	}
	const mostWritten = 100
	f := m.fitted()
	if f.IsLine() {
		return "h(x) = " + fmt.Sprintf(f.Family.Names().Formula, writtenSum(f))
	}
	if len(f.Theta) > mostWritten || f.Lines() == nil {
		return f.Architecture()
	}
	var lines []string
	for _, line := range f.Lines() {
		lines = append(lines, line.Target+" = "+writtenSum(line))
	}
	return strings.Join(lines, "\n")
}

func writtenSum(line *dataset.Fitted) string {
	equation := line.Written(coefficientText)
	var sum strings.Builder
	sum.WriteString(coefficientText(equation.Values[0], equation.Digits))
	for j, coefficient := range equation.Values[1:] {
		sign := "+"
		if coefficient < 0 {
			sign = "-"
		}
		size := coefficientText(math.Abs(coefficient), equation.Digits)
		fmt.Fprintf(&sum, " %s %s * %s", sign, size, equation.Names[j])
	}
	return sum.String()
}

// coefficientText uses six decimals wherever they hold all of the digits, or all but one.
func coefficientText(x float64, digits int) string {
	if size := math.Abs(x); size == 0 || size >= math.Pow10(digits-8) && size < 1e9 {
		return fmt.Sprintf("%f", x)
	}
	return fmt.Sprintf("%g", words.Rounded(x, digits))
}

// Save writes the model to path as JSON, at full precision, and returns path.
// [LoadModel] and gdnb predict read it, in this and every later version.
func (m Model) Save(path string) (string, error) {
	if !objective.Finite(m.fitted().Theta...) {
		return "", fmt.Errorf("cannot save %s: the run diverged, so lower α and fit again", path)
	}
	content, err := modelfile.Encode(m.fitted())
	if err != nil {
		return "", err
	}
	return path, atomicfile.Write(path, content)
}

// LoadModel reads what [Model.Save] or gdnb fit --save wrote.
func LoadModel(path string) (Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return Model{}, fmt.Errorf("cannot read the model: %w", err)
	}
	defer file.Close()
	content, err := modelfile.Read(file)
	if err != nil {
		return Model{}, fmt.Errorf("cannot read the model: %w", err)
	}
	fitted, err := modelfile.Decode(content)
	if err != nil {
		return Model{}, fmt.Errorf("%s %w", path, err)
	}
	return Model(fitted.Handle()), nil
}

// A Score says how far predictions are from the targets.
type Score struct {
	MSE  float64 // mean squared error, which for least squares is 2J
	RMSE float64 // its root: a typical error, in the target's unit
	R2   float64 // the share of the target's variance explained; NaN if it has none
	// R2Fitted is the R² of the equation itself, so of the logarithm if the target was logged.
	// It is NaN for a logistic model.
	R2Fitted float64

	// Classes is 2 for a logistic model. For a linear one it is 0, as are the fields below it.
	// A softmax has its number of classes, a LogLoss, an Accuracy and a Baseline. Its other measures
	// are NaN, and [Model.Confusion] has its table.
	Classes   int
	Threshold float64 // the probability from which the model guesses 1: see [Model.WithThreshold]
	LogLoss   float64
	Accuracy  float64 // the share of right guesses
	Baseline  float64 // the accuracy of always guessing the larger class of these samples
	Precision float64 // the share of the guesses of 1 that are right; NaN if there is none
	Recall    float64 // the share of the samples of class 1 that are found; NaN if there is none
	// AUC is the area under the ROC curve: the chance that a sample of class 1 gets a higher
	// probability than one of class 0. No threshold changes it. It is NaN unless there are both.
	AUC       float64
	Confusion [2][2]int // the number of samples, by [actual class][guess]

	// Unseen counts the samples that were left out for a category that the model has not seen.
	Unseen int
}

// Score measures the model on d, such as held-out samples, in original units.
func (m Model) Score(d Data) Score { return Score(misuse.Must(m.fitted().Score(d.set()))) }

// String gives the score in one line.
func (s Score) String() string {
	text := fmt.Sprintf("MSE %.6g, RMSE %.6g, R² %.4f", s.MSE, s.RMSE, s.R2)
	if s.Classes > 0 {
		text = s.ofClasses()
	} else if s.R2Fitted != s.R2 && !math.IsNaN(s.R2Fitted) {
		text += fmt.Sprintf(" of the target, and %.4f of its logarithm", s.R2Fitted)
	}
	if s.Unseen > 0 {
		text += fmt.Sprintf("; left out %s with a category that the model has not seen",
			words.Count(s.Unseen, "sample"))
	}
	return text
}

func (s Score) ofClasses() string {
	if math.IsNaN(s.Threshold) {
		return fmt.Sprintf("log loss %.6g, accuracy %s (always guessing the largest class: %s)",
			s.LogLoss, words.Percent(s.Accuracy), words.Percent(s.Baseline))
	}
	text := fmt.Sprintf("log loss %.6g, accuracy %s (always guessing the larger class: %s), precision %s, "+
		"recall %s, AUC %.4f",
		s.LogLoss, words.Percent(s.Accuracy), words.Percent(s.Baseline),
		words.Percent(s.Precision), words.Percent(s.Recall), s.AUC)
	if class, never := (family.Confusion{s.Confusion[0][:], s.Confusion[1][:]}).NeverGuessed(); never {
		return text + fmt.Sprintf("; at its threshold of %v the model never guesses class %d: "+
			"see Model.WithThreshold", s.Threshold, class)
	}
	if s.Threshold != 0.5 {
		text += fmt.Sprintf(", at a threshold of %v", s.Threshold)
	}
	return text
}
