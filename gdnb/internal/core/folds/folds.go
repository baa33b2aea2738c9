// Package folds deals a set into folds and adds up the errors on them. gdnb.CrossValidate and
// the command each loop over the folds in their own way.
package folds

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A Fold is some held-out rows, and the others.
type Fold struct {
	HeldOut *dataset.Set // raw

	whole  *dataset.Set
	others []int32            // shuffled
	parts  []*leastsq.Summary // of the folds that the others make up, if they are kept
}

// Deal yields each fold in turn.
func Deal(set *dataset.Set, count int, seed uint64) iter.Seq[Fold] {
	if count < 2 || count > set.M {
		panic(misuse.Errorf("cannot deal %s into %s: give from 2 folds, such as 5, up to one for each sample",
			words.Count(set.M, "sample"), words.Count(count, "fold")))
	}
	order := rows.NewBatches(set.M, seed, false).Next(set.M)
	foldOf := assign(set, order, count)
	members := make([][]int32, count)
	for i, fold := range foldOf {
		members[fold] = append(members[fold], int32(i))
	}
	raw := set.Raw()
	var summaries []*leastsq.Summary
	if count*raw.N <= raw.M { // or they would take more memory than the table
		for _, chosen := range members {
			summaries = append(summaries, leastsq.NewSummary(raw.Table.Subset(chosen)))
		}
	}
	return func(yield func(Fold) bool) {
		for k, chosen := range members {
			fold := Fold{HeldOut: summarised(raw.Subset(chosen)), whole: set}
			fold.others = slices.DeleteFunc(slices.Clone(order), func(i int32) bool { return foldOf[i] == k })
			if summaries != nil {
				fold.HeldOut.Summary = summaries[k]
				fold.parts = slices.Concat(summaries[:k], summaries[k+1:])
			}
			if !yield(fold) {
				return
			}
		}
	}
}

// assign gives each row a fold. Classes are dealt one after the other, so that every
// fold has its share of each.
func assign(set *dataset.Set, order []int32, count int) []int {
	target := func(i int32) float64 { return set.At(int(i), set.N) }
	isQuantity := func(i int32) bool { return target(i) != 0 && target(i) != 1 }
	if set.Classes != nil || !slices.ContainsFunc(order, isQuantity) {
		order = slices.Clone(order)
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(target(a), target(b)) })
	}
	foldOf := make([]int, set.M)
	for turn, i := range order {
		foldOf[i] = turn % count
	}
	return foldOf
}

// Train returns all rows outside the fold, unscaled. Its transforms are learnt from those rows alone.
func (f Fold) Train() (*dataset.Set, error) {
	set, err := f.TrainOn(len(f.others))
	if err == nil && f.parts != nil && !set.Transformed() {
		set.Summary = leastsq.NewSummary(set.Table, f.parts...)
	}
	return set, err
}

// TrainOn is Train with only that many rows.
func (f Fold) TrainOn(size int) (*dataset.Set, error) {
	set, err := f.whole.Raw().Subset(slices.Clone(f.others[:size])).TransformLike(f.whole)
	if err != nil {
		return nil, err
	}
	return summarised(set), nil
}

// summarised lets all the fits on a set share one XᵀX.
func summarised(set *dataset.Set) *dataset.Set {
	set.Summary = leastsq.NewSummary(set.Table)
	return set
}
