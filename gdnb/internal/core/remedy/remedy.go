// Package remedy holds what a diagnosis advises as values, for a cell, the command and
// the report each to word in its own terms.
package remedy

// A Kind is something to change. It is the sentence that a cell shows, with # for the remedy's Value.
type Kind string

// The kinds.
const (
	LowerAlpha  Kind = "Lower α to #."
	StopZigzag  Kind = "Lower α to #: the steps overshoot, and θ zigzags."
	RaiseAlpha  Kind = "Raise α to #."
	CheckRule   Kind = "Lower α tenfold. If the loss still grows, check the rule."
	MoreSteps   Kind = "Run more steps."
	UseMomentum Kind = "Use momentum, or run more steps. The features are correlated, which z-scoring cannot undo."
	ZScore      Kind = "Z-score the features, which brings the condition number down to #, and choose α anew."
	TryZScore   Kind = "Z-score the features, and choose α anew."
	DecayLonger Kind = "The floor sinks as α decays: run longer, use larger batches, or use all samples in each step."
	DecayAlpha  Kind = "More steps at this α will not help. Let α decay, use larger batches, " +
		"or use all samples in each step."

	DropCollinear Kind = "Leave out some of the collinear features: with them, " +
		"float64 has too few digits to find the optimum."
	DropUnresolved Kind = "Leave out some of the collinear features. For powers of x, " +
		"subtract the mean of x before raising it."
	UseDifference Kind = "Replace one of these features by its difference from the other, " +
		"such as a duration for an end time."
	AddRidge      Kind = "Add a ridge penalty, such as λ = 0.01, which gives the loss an optimum."
	AddOtherClass Kind = "Give it samples of every class, and number the classes from 0."
	CheckRows     Kind = "Look at the rows that decide the fit. Leave out any that is a total, " +
		"a code or a typing mistake."

	MendGradient    Kind = "Mend the gradient first: it is not the slope of this loss."
	MendLoss        Kind = "Check the loss's sign: descent needs a loss that has a lowest value."
	MoveStart       Kind = "Start again from another θ, such as this one plus small random numbers."
	DecayPastCorner Kind = "Choose an α and let it decay, or round the corner off, as the Huber loss does."

	RandomStart    Kind = "Leave the start to gdnb, which draws random weights of variance 2 / the unit's inputs."
	WidenOrRestart Kind = "Use wider layers, another seed, or the usual random start."
	LowerPenalty   Kind = "Lower the penalty tenfold."
	StopEarly      Kind = "Stop early, at about step #. A ridge penalty, fewer units or more samples also help."
	LearnSomething Kind = "Try a tenth of the α, or of any penalty. If that changes nothing, " +
		"the features may not predict the target."
)

// A Remedy is one piece of advice.
type Remedy struct {
	Kind  Kind
	Value float64
}

// A List rides in a gdnb.Diagnosis without adding an exported name.
type List []Remedy

func (l List) list() List { return l }

// Of returns a gdnb.Diagnosis's remedies, one for each sentence of its Advice.
func Of(diagnosis interface{ list() List }) List { return diagnosis.list() }
