package fitfile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

// No setting of the descent mends these.
var faultsOfTheData = []remedy.Kind{remedy.DropCollinear, remedy.DropUnresolved, remedy.UseDifference, remedy.AddRidge}

// Advice says what to do next, in terms of the command's flags.
func (r *Result) Advice() []string {
	advice := slices.Clone(r.Diagnosis.Advice)
	settingsAtFault := !r.Sound()
	for i, next := range remedy.Of(r.Diagnosis) {
		if sentence := r.inFlags(next); sentence != "" {
			advice[i] = sentence
		}
		if slices.Contains(faultsOfTheData, next.Kind) {
			settingsAtFault = false
		}
	}
	if given := r.Request.descentFlags(); settingsAtFault && given != nil {
		advice = append(advice, "Or leave out "+words.List(given, "and")+", and gdnb chooses the settings.")
	}
	return advice
}

// inFlags returns "" for a remedy that no flag brings about.
func (r *Result) inFlags(next remedy.Remedy) string {
	value := words.Digits(next.Value, 4)
	switch next.Kind {
	case remedy.LowerAlpha:
		return "Lower α with --alpha " + value + "."
	case remedy.StopZigzag:
		return "Lower α with --alpha " + value + ": the steps overshoot, and θ zigzags."
	case remedy.RaiseAlpha:
		return "Raise α with --alpha " + value + "."
	case remedy.CheckRule: // the rule is gdnb's own
		return "Give a small --alpha, which turns momentum off."
	case remedy.MoreSteps:
		return r.moreSteps()
	case remedy.UseMomentum:
		return r.moreSteps() + " The features are correlated, which slows descent without momentum, " +
			"and --alpha turns momentum off."
	case remedy.ZScore:
		return "Leave out --raw: z-scoring the features brings the condition number down to " + words.Grouped(value) +
			", and calls for another α."
	case remedy.TryZScore:
		return "Leave out --raw: z-scored features descend much faster, with another α."
	case remedy.AddRidge:
		return "Add a ridge penalty, which gives the loss an optimum: --ridge auto, or such as --ridge 0.01."
	case remedy.CheckRows:
		return "Look at the rows that decide the fit. If they are totals, codes for a missing value " +
			"or typing mistakes, leave them out with --skip " + r.skipping(r.Diagnosis.DecidingRows) + "."
	case remedy.WidenOrRestart:
		return "Give --hidden wider layers, or try another --seed."
	case remedy.LowerPenalty:
		return "Give --ridge or --lasso a tenth of its λ."
	case remedy.DecayAlpha:
		return "More steps at this α will not help. Give a smaller --alpha or a larger --batch."
	case remedy.DecayLonger:
		return "The floor sinks as α decays: give more --steps or a larger --batch."
	case remedy.DropCollinear, remedy.DropUnresolved:
		if r.Request.ChoosesLambda() {
			return "" // and no penalty did better
		}
		if r.Request.Degree > 1 {
			return "Lower --degree, or add a penalty such as --ridge auto: " +
				"the terms are too alike for float64 to tell apart."
		}
		return "Name fewer of the collinear columns in --features, or add a penalty such as --ridge auto. " +
			"For powers of x, name x alone and give --degree."
	}
	return ""
}

// skipping adds lines to those of the --skip that was given.
func (r *Result) skipping(lines []int) string {
	list := r.Request.Skip
	for _, line := range lines {
		list += fmt.Sprint(",", line)
	}
	return strings.TrimPrefix(list, ",")
}

func (r *Result) moreSteps() string {
	if r.Run.Stop == gdnb.StopInterrupted {
		return "Let it run for longer."
	}
	const mostWorthTaking = 1e10
	steps := float64(r.Run.Steps) + 1.05*r.Diagnosis.StepsNeeded
	if !(steps < mostWorthTaking) {
		return "Take more steps, with --steps."
	}
	unit := math.Pow10(max(0, int(math.Log10(steps))-1))
	return fmt.Sprintf("Take more steps, with --steps %.0f.", math.Ceil(steps/unit)*unit)
}
