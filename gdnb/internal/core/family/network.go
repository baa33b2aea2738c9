package family

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/leastsq"
	"github.com/gdnb/gdnb/gdnb/internal/core/network"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Network puts hidden layers in front of another family, which predicts from its outputs and scores them.
type Network struct {
	Family // of the last layer
	Hidden []int
	// The last layer of a network for a quantity gives a z-score, by these. For classes they are 0.
	Mean, Deviation float64
}

// NewNetwork takes the scale of a target that is a quantity from the rows.
func NewNetwork(last Family, hidden []int, t rows.Table) Family {
	n := Network{Family: last, Hidden: slices.Clone(hidden)}
	if !Classifies(last) {
		n.Mean, n.Deviation = stat.PopMeanStdDev(t.Column(t.N), nil)
		n.Deviation = cmp.Or(n.Deviation, 1)
	}
	return n
}

// Last returns the family of a network's last layer, and any other family as it is.
func Last(f Family) Family {
	if n, is := f.(Network); is {
		return n.Family
	}
	return f
}

// WithLast returns f with another last layer of the same shape.
func WithLast(f, last Family) Family {
	if n, is := f.(Network); is {
		n.Family = last
		return n
	}
	return last
}

// WidthsOf returns the layers of any family. A line is one layer of one unit.
func WidthsOf(f Family, features int) network.Widths {
	_, outputs := Last(f).Parameters(features)
	return slices.Concat([]int{features}, f.Stored().Hidden, []int{outputs})
}

// CheckHidden refuses layers that are empty, or past the limits.
func CheckHidden(last Family, features int, hidden []int) error {
	const mostLayers, mostUnits, mostParameters = 100, 10_000, 1_000_000
	if len(hidden) == 0 || len(hidden) > mostLayers {
		return fmt.Errorf("the network has %d hidden layers: give the widths of 1 to %d, such as 32",
			len(hidden), mostLayers)
	}
	for _, units := range hidden {
		if units < 1 || units > mostUnits {
			return fmt.Errorf("a hidden layer has %d units: give from 1 to %s", units, words.Whole(mostUnits))
		}
	}
	if count, _ := (Network{Family: last, Hidden: hidden}).Parameters(features); count > mostParameters {
		return fmt.Errorf("the network would have %s parameters, and the limit is %s: use fewer or narrower layers",
			words.Whole(count), words.Whole(mostParameters))
	}
	return nil
}

func (n Network) Stored() Stored {
	s := n.Family.Stored()
	s.Kind, s.LastLayer, s.Hidden = "network", s.Kind, n.Hidden
	s.TargetMean, s.TargetDeviation = n.Mean, n.Deviation
	return s
}

func (s Stored) loadNetwork(classes []string, logTarget bool) (Family, error) {
	last, err := Stored{Kind: s.LastLayer, Threshold: s.Threshold}.Load(classes, logTarget)
	switch {
	case err != nil:
		return nil, fmt.Errorf(`in "last_layer", %w`, err)
	case Classifies(last) == (s.TargetDeviation > 0):
		return nil, errors.New(`"target_deviation" does not suit its last layer`)
	}
	return Network{last, s.Hidden, s.TargetMean, s.TargetDeviation}, CheckHidden(last, 1, s.Hidden)
}

func (n Network) Loss(t rows.Table, _ *leastsq.Summary) rows.Smooth {
	var head network.Head = network.SquaredError{Mean: n.Mean, Deviation: n.Deviation}
	switch n.Family.(type) {
	case Logistic:
		head = network.LogLoss{}
	case Softmax:
		head = network.CrossEntropy{}
	}
	return network.NewObjective(t, WidthsOf(n, t.N), head)
}

func (n Network) Parameters(features int) (all, biases int) {
	return WidthsOf(n, features).Parameters()
}

func (n Network) Outputs(dst, θ, features []float64) []float64 {
	dst = WidthsOf(n, len(features)).Outputs(dst, θ, features)
	if n.Deviation > 0 {
		dst[len(dst)-1] = n.Mean + n.Deviation*dst[len(dst)-1]
	}
	return dst
}

func (n Network) Names() Names {
	names := n.Family.Names()
	names.Title, names.Legend = "Neural network", "network"
	if n.Deviation > 0 {
		names.Loss += " of the z-scored target"
	}
	return names
}
