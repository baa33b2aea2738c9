package gdnb

import (
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/core/objective"
)

// Network puts hidden layers of these widths in front of a [Linear], [Logistic] or [Softmax]
// problem, which then sees the last hidden layer in place of the features. Starting from a = x,
// each layer computes
//
//	z = b + W·a,  the next a = max(0, z)
//
// The gradient goes back the same way. It starts from δ = prediction − target at the last layer:
//
//	∂J/∂b = δ,  ∂J/∂W = δ·aᵀ,  the δ before = Wᵀ·δ where a > 0, and 0 elsewhere
//
// θ holds the biases of every layer, and then their weights, one row for each unit. Unless
// Settings.Start is given, the weights start at random, by Settings.Seed. In front of Linear, the loss
// is that of the z-scored target. The limits are 100 layers, 10,000 units in each, and a million parameters.
func Network(p Problem, hidden ...int) Problem {
	parts := partsOf(p)
	if parts.Family == nil || parts.Network() != nil {
		panic(misuse.Errorf("Network needs a gdnb.Linear, Logistic or Softmax, " +
			"and the widths of all its hidden layers"))
	}
	set := wrap(parts.Samples).rows()
	misuse.Refuse(family.CheckHidden(parts.Family, set.N, hidden))
	parts.Family = family.NewNetwork(parts.Family, hidden, set.Table)
	return objective.New(parts.On(set))
}
