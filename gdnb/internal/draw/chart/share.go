package chart

import (
	"cmp"
	"slices"
)

// ShareAxes gives the charts in the same place on each sheet the same axes, so that only the
// data moves when one sheet replaces another.
func ShareAxes(sheets []Sheet) {
	places := map[[2]int][]*Axis{}
	for _, sheet := range sheets {
		for i := range sheet {
			for j, axis := range []*Axis{&sheet[i].X, &sheet[i].Y, &sheet[i].Z} {
				places[[2]int{i, j}] = append(places[[2]int{i, j}], axis)
			}
		}
	}
	for _, axes := range places {
		widest := widestShared(axes)
		var ends []float64
		for _, a := range axes {
			if a.any && a.Extent() <= widest {
				ends = append(ends, a.min, a.max, cmp.Or(a.leastPositive, a.min))
			}
		}
		for _, a := range axes {
			a.unshared = nil
			a.Include(ends...)
		}
	}
}

// widestShared leaves out the ranges that would flatten the rest, as a diverging run's does.
// It measures from the lower quartile, because most of a slider's frames may diverge.
// Ranges that grow evenly from nothing reach 4 times that, and so are all shared.
func widestShared(axes []*Axis) float64 {
	axes = slices.DeleteFunc(slices.Clone(axes), func(a *Axis) bool { return a.min == a.max })
	if len(axes) == 0 {
		return 0
	}
	slices.SortStableFunc(axes, func(a, b *Axis) int { return cmp.Compare(a.Extent(), b.Extent()) })
	usual := axes[(len(axes)-1)/4]
	if usual.IsLog() {
		return 1e4 * usual.Extent()
	}
	return 6 * usual.Extent()
}
