package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
)

// defineModel declares the flags that go beyond a straight line.
func defineModel(flags *pflag.FlagSet, r *fitfile.Request) {
	flags.BoolVar(&r.Logistic, "logistic", false,
		"take the target's values for classes, up to 100, and fit their probabilities (default for a target of words)")
	flags.BoolVar(&r.Linear, "linear", false, "fit a line, even to a target of two words")
	flags.StringVar(&r.Positive, "positive", "",
		"the `CLASS` whose probability is fitted, against all others (default: such as 1, yes or true)")
	flags.Float64Var(&r.Threshold, "threshold", 0, "guess that class from a probability of `P` up (default: 0.5)")
	flags.Var((*penalty)(&r.Ridge), "ridge",
		"shrink the coefficients by a ridge penalty of `LAMBDA`, or auto to choose it by folds")
	flags.Var((*penalty)(&r.Lasso), "lasso",
		"set weak coefficients to 0 by a lasso penalty of `LAMBDA`, or auto to choose it by folds")
	flags.IntVar(&r.Folds, "folds", 0,
		"measure the error on held-out rows in `K` folds (default: 5 for auto, else none)")
	flags.IntVar(&r.Degree, "degree", 1, "add the powers and products of the number features, up to degree `N`")
	flags.IntSliceVar(&r.Hidden, "hidden", nil,
		"fit a network with hidden layers of the widths `32,16`; holds out a fifth of the rows")
	flags.StringSliceVar(&r.Log, "log", nil, "fit the logarithms of the columns `a,b`; the target may be one")
}

func checkModel(flags *pflag.FlagSet, r fitfile.Request) error {
	switch {
	case r.Linear && (r.Logistic || flags.Changed("positive") || flags.Changed("threshold")):
		return usagef("--linear fits a line, so it cannot go with --logistic, --positive or --threshold")
	case flags.Changed("threshold") && !(r.Threshold > 0 && r.Threshold < 1):
		return usagef("--threshold is %v: give a probability between 0 and 1, such as 0.3", r.Threshold)
	case flags.Changed("positive") && strings.TrimSpace(r.Positive) == "":
		return usagef("--positive needs one of the target's values")
	case flags.Changed("folds") && (r.Folds < 2 || r.Folds > fitfile.MaxFolds):
		return usagef("--folds is %d: give from 2 to %d, such as 5", r.Folds, fitfile.MaxFolds)
	case r.Degree < 1 || r.Degree > dataset.MaxDegree:
		return usagef("--degree is %d: give from 1, a straight line, to the limit of %d", r.Degree, dataset.MaxDegree)
	case r.Hidden != nil && (r.ChoosesLambda() || r.Folds > 0):
		return usagef("--hidden holds out rows of its own, so it cannot go with --folds or auto: give λ as a number")
	case r.Raw && r.ChoosesLambda():
		return usagef("auto chooses λ for z-scored features: leave out --raw, or give λ as a number")
	case flags.Changed("hidden"):
		if err := family.CheckHidden(family.Linear{}, 1, r.Hidden); err != nil {
			return usagef("with this --hidden, %v", err)
		}
	}
	return nil
}

// penalty is the value of --ridge and --lasso.
type penalty fitfile.Penalty

func (p *penalty) Type() string { return "penalty" }

func (p *penalty) String() string {
	if p.Auto {
		return "auto"
	}
	return fmt.Sprint(p.Lambda)
}

func (p *penalty) Set(text string) error {
	*p = penalty{Auto: strings.EqualFold(text, "auto")}
	if p.Auto {
		return nil
	}
	λ, err := strconv.ParseFloat(text, 64)
	if err != nil || !(λ >= 0) || math.IsInf(λ, 1) {
		return strconv.ErrSyntax
	}
	p.Lambda = math.Abs(λ) // not -0
	return nil
}
