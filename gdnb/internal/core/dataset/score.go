package dataset

import (
	"errors"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A Trial is a model's outputs for some rows, beside their targets.
type Trial struct {
	Outputs, Targets []float64
	Unseen           int        // rows that were left out for a category that the model has not seen
	Rows             rows.Table // those that were tried
}

// Try applies the model to a set, however that is scaled or transformed.
func (f *Fitted) Try(set *Set) (Trial, error) {
	raw, unseen, err := set.Recoded(f.Schema)
	switch {
	case err != nil:
		return Trial{}, err
	case raw.Summarised():
		return Trial{}, ErrNoRows
	case len(unseen) == raw.M:
		return Trial{}, errors.New("every sample has a category that the model has not seen: " +
			"fit it on data that has them")
	case unseen != nil:
		raw = raw.Subset(slices.DeleteFunc(rows.First(raw.M), func(i int32) bool {
			_, found := slices.BinarySearch(unseen, int(i))
			return found
		}))
	}
	if err := f.Family.Check(raw.Table, raw.Target); err != nil {
		return Trial{}, err
	}
	outputs, err := f.AllOutputs(raw)
	return Trial{outputs, raw.Column(raw.N), len(unseen), raw.Table}, err
}

// Score measures the model on a set, in original units.
func (f *Fitted) Score(set *Set) (family.Score, error) {
	if score, ok := f.scoreBySums(set); ok {
		return score, nil
	}
	trial, err := f.Try(set)
	if err != nil {
		return family.Score{}, err
	}
	score := f.Family.Score(trial.Outputs, trial.Targets)
	score.Unseen = trial.Unseen
	return score, nil
}

// ErrorOn returns the family's error on a set.
func (f *Fitted) ErrorOn(set *Set) (float64, error) {
	if score, ok := f.scoreBySums(set); ok {
		return score.MSE, nil
	}
	trial, err := f.Try(set)
	if err != nil {
		return 0, err
	}
	return f.Family.Error(trial.Outputs, trial.Targets), nil
}

// Confusion compares a trial's guesses with its targets. It is nil unless the model classifies.
func (f *Fitted) Confusion(t Trial) family.Confusion {
	classifier := family.ClassifierOf(f.Family)
	if classifier == nil {
		return nil
	}
	return family.ConfusionOf(classifier, len(f.ClassNames()), t.Outputs, t.Targets)
}

// scoreBySums visits no row. It serves plain least squares, on a set that has its sums.
func (f *Fitted) scoreBySums(set *Set) (score family.Score, ok bool) {
	raw := set.Raw()
	if raw.Summary == nil || f.Family != (family.Linear{}) || f.Transformed() || !f.encodesLike(raw.Schema) {
		return score, false
	}
	raw.Scaling = f.Scaling
	sums := raw.LeastSquares()
	_, deviation := sums.Spread(raw.N)
	return family.SquaredScore(2*sums.Route(1).Loss(f.Theta), deviation*deviation), true
}
