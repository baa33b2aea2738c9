package objective

import (
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A Problem is gdnb.Problem.
type Problem interface {
	Loss(θ []float64) float64
	Gradient(θ []float64) []float64
}

// Described is a problem of the library. It and the losses below are exported so that a notebook can name them.
type Described struct {
	parts    Parts
	cheapest lazy.Value[rows.Route]
}

// New returns the problem that Of takes back to these parts.
func New(parts Parts) Problem { return &Described{parts: parts} }

func (p *Described) route() rows.Route {
	return p.cheapest.Get(func() rows.Route { return p.parts.Route(rows.ManyEvaluations) })
}

// Of returns what is known of p. A user's own type gets Smooth alone, even if it wraps
// one of the library's problems: a fast route would bypass its loss.
func Of(p Problem) Parts {
	switch p := p.(type) {
	case nil:
		return Parts{}
	case *Described:
		return p.parts
	}
	return Parts{Smooth: OwnType{p}}
}

func (p *Described) Loss(θ []float64) float64 {
	p.parts.Require(θ)
	return p.route().Loss(θ)
}

func (p *Described) Gradient(θ []float64) []float64 {
	p.parts.Require(θ)
	return p.parts.Slope(p.route(), θ)
}

// Require refuses a θ that does not suit the problem's model.
func (p Parts) Require(θ []float64) {
	switch {
	case p.Family == nil || len(θ) == p.Parameters():
	case p.Spared() == 1:
		RequireLength(θ, p.Parameters())
	default:
		panic(misuse.Errorf("θ has length %d: give %d parameters, the %d biases and then the weights",
			len(θ), p.Parameters(), p.Spared()))
	}
}

// RequireLength refuses a θ that is not as long as a row of X.
func RequireLength(θ []float64, length int) {
	if len(θ) != length {
		panic(misuse.Errorf("θ has length %d but a row of X has length %d: "+
			"give one parameter for x₀ = 1 and one for each feature", len(θ), length))
	}
}
