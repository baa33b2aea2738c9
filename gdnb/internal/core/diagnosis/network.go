package diagnosis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
	"github.com/gdnb/gdnb/gdnb/internal/core/remedy"
)

const (
	// From a start of the right scale, the slopes are about as large at the first layer as at the last.
	slopesApart = 100
	// A feature is of the wrong scale if its size is this many times 1, or 1 is this many times every feature's size.
	scaleApart = 10
	// A layer of fewer units may lose half of them at any α.
	narrowLayer = 16
)

// examineNetwork names the first fault that it finds, since that one often causes the later ones.
func (e *examination) examineNetwork(t trend) {
	start := e.parts.Network().Health(e.first().Theta)
	end := start
	if e.Verdict != Diverged {
		end = e.parts.Network().Health(e.last().Theta)
		if !e.HasHeldOut {
			e.warn("No samples were held out, so over-fitting would not show.")
		}
	}
	ratio := func(layers []network.Health) float64 { return layers[0].Slope / layers[len(layers)-1].Slope }
	vanishes := func(layers []network.Health) bool { return ratio(layers) < 1.0/slopesApart }
	beatsAConstant := func(p Point) bool { return t.of(p) < (1-levelShare)*t.reference }
	switch {
	case e.findAlikeUnits(start, end):
	case e.findUnscaledFeature():
	case ratio(start) > slopesApart || !objective.Finite(start[0].Slope):
		e.find("The gradient explodes: at the start, the slopes grow from layer to layer on the way back (%s). "+
			"The weights started too large.", slopesByLayer(start))
		e.advise(remedy.RandomStart, 0)
	case ratio(start) > 0 && vanishes(start) && vanishes(end):
		e.find("The gradient vanishes: at the start, the slopes shrink from layer to layer on the way back (%s). "+
			"The weights started too small.", slopesByLayer(start))
		e.advise(remedy.RandomStart, 0)
	case vanishes(end) && e.parts.Penalised() && e.weightsLeft() < 0.1:
		e.find("The penalty has shrunk the weights so far that the gradient vanishes on the way back (%s).",
			slopesByLayer(end))
		e.advise(remedy.LowerPenalty, 0)
	case e.findDeadUnits(start, end):
	case e.Verdict == LevelledOff && !slices.ContainsFunc(e.History, beatsAConstant):
		e.find("The network does no better than a constant guess, which has a loss of about %.4g.", t.reference)
		e.advise(remedy.LearnSomething, 0)
	}
}

func (e *examination) findAlikeUnits(start, end []network.Health) bool {
	for l, layer := range end[:len(end)-1] {
		if 2*min(layer.Alike, start[l].Alike) >= layer.Units {
			e.find("In hidden layer %d, %d of the %d units are copies of another. They started alike, "+
				"so they get the same gradient at every step, and stay alike.", l+1, layer.Alike, layer.Units)
			e.advise(remedy.RandomStart, 0)
			return true
		}
	}
	return false
}

func (e *examination) findUnscaledFeature() bool {
	samples := e.parts.Samples
	if samples.Mean != nil {
		return false
	}
	mean, deviation := samples.Spread()
	sizes := make([]float64, len(mean))
	for j := range sizes {
		sizes[j] = math.Hypot(mean[j], deviation[j])
	}
	j := floats.MaxIdx(sizes)
	if sizes[j] < scaleApart && sizes[j] > 1.0/scaleApart {
		return false
	}
	e.BadlyScaled = samples.Features()[j]
	e.find("The features are not scaled: %q has a mean of %s and a deviation of %s. "+
		"A network's start suits features of about size 1.", e.BadlyScaled, Figure(mean[j]), Figure(deviation[j]))
	e.advise(remedy.TryZScore, 0)
	return true
}

// slopesByLayer lists a few layers, from the last to the first.
func slopesByLayer(layers []network.Health) string {
	var sizes []string
	for _, l := range slices.Compact([]int{len(layers) - 1, len(layers) / 2, 0}) {
		sizes = append(sizes, words.Digits(layers[l].Slope, 2)+" at layer "+words.Whole(l+1))
	}
	return words.List(sizes, "and")
}

// weightsLeft compares the length of all weights with that at the start.
func (e *examination) weightsLeft() float64 {
	biases := e.parts.Spared()
	return floats.Norm(e.last().Theta[biases:], 2) / floats.Norm(e.first().Theta[biases:], 2)
}

func (e *examination) findDeadUnits(start, end []network.Health) bool {
	layers := e.parts.Network().Widths.Layers(e.last().Theta)
	for l, layer := range end[:len(end)-1] {
		// A penalty removes the units that are not needed, which is no fault.
		dead := slices.DeleteFunc(slices.Clone(layer.Dead), func(unit int) bool {
			return e.parts.Penalised() && floats.Norm(layers[l].Weights.Row(unit), 2) < 0.1
		})
		if 2*len(dead) <= layer.Units {
			continue
		}
		e.find("In hidden layer %d, %d of the %d units are dead: they give 0 for every sample, "+
			"so no gradient reaches them. At the start it was %d.", l+1, len(dead), layer.Units, len(start[l].Dead))
		if 2*len(start[l].Dead) > len(dead) || layer.Units < narrowLayer {
			e.advise(remedy.WidenOrRestart, 0)
		} else {
			e.advise(remedy.LowerAlpha, e.Alpha/10)
		}
		return true
	}
	return false
}
