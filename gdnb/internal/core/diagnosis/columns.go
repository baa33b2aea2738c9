package diagnosis

import (
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

// findBadlyScaled names the feature that is most to blame, if z-scoring would cut the condition number tenfold.
func (e *examination) findBadlyScaled() {
	columns := e.columns
	if !e.parts.PlainLeastSquares() && columns.Mean != nil {
		return
	}
	axes := columns.Curvatures()
	scalingHurts, worst := axes[0].Value/axes[len(axes)-1].Value > 10*columns.ZScoredCondition(), 0.0
	for j, name := range e.features {
		mean, deviation := columns.Spread(j)
		centre, scale := columns.Of(j)
		mean, deviation = (mean-centre)/scale, deviation/scale
		// Alone with the intercept, a feature gives a condition number of about blame².
		blame := (1 + mean*mean + deviation*deviation) / deviation
		if scalingHurts && deviation > 0 && blame > worst {
			worst, e.BadlyScaled = blame, name
		}
	}
}

func (e *examination) explainScaling() {
	mean, deviation := e.columns.Spread(slices.Index(e.features, e.BadlyScaled))
	e.find("The scale of %q is most to blame: its mean is %s and its deviation %s.",
		e.BadlyScaled, Figure(mean), Figure(deviation))
	switch {
	case e.StoppedEarly && e.Verdict == NotConverged: // on purpose
	case e.parts.PlainLeastSquares():
		e.advise(remedy.ZScore, e.columns.ZScoredCondition())
	default:
		e.advise(remedy.TryZScore, 0)
	}
}

// explainUnresolved is for an optimum that float64 has too few digits to find.
func (e *examination) explainUnresolved() {
	if missed := e.columns.Missed(); missed > 0 {
		exactly, _ := e.columns.Collinear()
		e.notConverged("the features are so nearly collinear that descent in float64 cannot tell " +
			"them apart, and the fit is far from the optimum")
		e.find("Tiny differences between %s explain another %.3g%% of the target's variance.",
			quoted(e.named(slices.Concat(exactly...))), 100*missed)
		e.advise(remedy.UseDifference, 0)
		return
	}
	e.notConverged("the features are so nearly collinear that float64 cannot find the optimum, " +
		"and the coefficients may be far from it")
	if e.columns.Unresolved() || e.BadlyScaled == "" {
		e.advise(remedy.DropUnresolved, 0)
	}
}

func (e *examination) warnOfColumns() {
	exactly, nearly := e.columns.Collinear()
	for i, group := range slices.Concat(exactly, nearly) {
		names := e.named(group)
		switch {
		case slices.ContainsFunc(e.Collinear, func(known []string) bool { return slices.Equal(known, names) }):
			continue
		case e.parts.L2 > 0: // a ridge settles what collinear columns leave open
		case i < len(exactly) && e.columns.Missed() == 0:
			e.warn("%s are collinear: to within rounding, one follows from the rest. "+
				"Their separate coefficients cannot be trusted, so leave one out.", quoted(names))
		default:
			e.warn("%s are nearly collinear: a small change in the data would change their coefficients a lot.",
				quoted(names))
		}
		e.Collinear = append(e.Collinear, names)
	}
	for j, name := range e.features {
		if isConstant(e.columns, j) {
			e.Constant = append(e.Constant, name)
			e.warn("%s", dataset.ConstantNote(name))
		}
	}
	m, n := e.columns.M, e.columns.N
	if isConstant(e.columns, n) {
		e.warn("The target %q is constant, so there is nothing to explain.", e.parts.Samples.FittedTarget())
	}
	if m <= e.columns.Rank() && !e.parts.Penalised() {
		e.warn("%s can be fitted perfectly by %s, whatever they are: this fit says nothing about new samples.",
			words.Count(m, "sample"), words.Count(n+1, "parameter"))
	}
	if e.parts.Penalised() && e.columns.Mean == nil && n > 1 {
		e.warn("The features are not z-scored, so the penalty depends on their units.")
	}
}

func (e *examination) named(features []int) (names []string) {
	for _, j := range features {
		names = append(names, e.features[j])
	}
	return names
}

func isConstant(columns *leastsq.Objective, j int) bool {
	_, deviation := columns.Spread(j)
	return deviation == 0
}
