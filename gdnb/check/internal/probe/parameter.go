package probe

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// A parameter gets only values like those in the exercise's inputs, since a right answer may rely on them.
type parameter struct {
	index      int
	name       string
	kind       kind
	axes       []*axis // one for each dimension
	leadingOne bool    // it begins with 1, or each of its rows does
	least      float64
}

type kind int

const (
	fixed    kind = iota // such as a string, or a list of whole numbers
	quantity             // any real numbers
	count                // one whole number
	binary               // only 0 and 1
)

// newParameter learns about parameter k from the exercise's inputs.
func (l *lab) newParameter(k int) parameter {
	p := parameter{index: k, name: l.Parameters[k]}
	arguments := each(l.given, p.in)
	if slices.ContainsFunc(arguments, array.isOther) {
		return p
	}
	seen := slices.Concat(each(l.given, p.numbers)...)
	p.least = slices.Min(seen)
	element := l.Inputs[0][k].Type()
	for d := range arguments[0].shape {
		element = element.Elem()
		p.axes = append(p.axes, l.axisOf(p, d))
	}
	switch isFloat := reflect.Zero(element).CanFloat(); {
	case isFloat && all(seen, func(x float64) bool { return x == 0 || x == 1 }):
		p.kind = binary
	case isFloat:
		p.kind = quantity
	case p.axes == nil:
		p.kind = count
	}
	p.leadingOne = p.axes != nil && p.kind == quantity && all(arguments, func(a array) bool {
		return all(a.rows(), func(row []float64) bool { return row[0] == 1 })
	})
	return p
}

func (p parameter) in(t *trial) array { return t.arguments[p.index] }

func (p parameter) numbers(t *trial) []float64 { return p.in(t).numbers }

func (p parameter) number(t *trial) float64 { return p.numbers(t)[0] }

func (p parameter) subtracted(t *trial, from array) array {
	return array{shape: from.shape, numbers: minus(from.numbers, p.numbers(t))}
}

// changed rewrites the numbers of the argument, all but a leading 1.
func (p parameter) changed(t *trial, f func(k int, x float64) float64) *trial {
	return t.with(p, p.in(t).mapped(func(k int, x float64) float64 {
		if p.leadingOne && k%p.in(t).width() == 0 {
			return x
		}
		return f(k, x)
	}))
}

func (p parameter) setTo(x float64) func(*trial) *trial {
	return func(t *trial) *trial { return t.with(p, replacedBy(x)(t, p.in(t))) }
}

// nudged changes each number by a different share.
func (p parameter) nudged(t *trial) *trial {
	return p.changed(t, func(k int, x float64) float64 {
		switch {
		case p.kind == count:
			return x + 1
		case p.kind == binary, x == 0:
			return 1 - x
		}
		return x * []float64{0.5, 0.75, 0.25, 0.6, 0.4}[k%5]
	})
}

// redrawn varies each number. One that is never negative only shrinks, so that a probability stays one.
func (p parameter) redrawn(t *trial, random *rand.Rand) *trial {
	return p.changed(t, func(_ int, x float64) float64 {
		share := 0.4 + 0.55*random.Float64()
		switch {
		case p.kind == count && x > 5:
			return max(p.least, math.Round(x*share))
		case p.kind == binary && random.IntN(4) == 0:
			return 1 - x
		case p.kind != quantity:
			return x
		case p.least < 0:
			share *= []float64{1, 1, 1.5, -1}[random.IntN(4)]
		}
		return words.Rounded(x*share, 3)
	})
}

func names(parameters []parameter) string {
	return words.List(each(parameters, func(p parameter) string { return p.name }), "and")
}

// An axis is a length that several arguments share, such as that of X and y.
type axis struct {
	length, item string // such as "len(X)" and "row"
	of           func(*trial) int
}

// axisOf finds the axis that is always as long as dimension d of an argument, or adds one.
func (l *lab) axisOf(p parameter, d int) *axis {
	mine := &axis{"len(" + p.name + ")", p.in(l.given[0]).item(d), func(t *trial) int { return p.in(t).shape[d] }}
	if d == 1 {
		mine.length = "len(" + p.name + "[0])"
	}
	for _, other := range l.axes {
		if slices.Equal(each(l.given, other.of), each(l.given, mine.of)) {
			if other.item == "column" {
				other.length = mine.length // len(θ) is plainer than len(X[0])
			}
			return other
		}
	}
	l.axes = append(l.axes, mine)
	return mine
}

// where lists the parameters of a kind that have one of the given numbers of dimensions.
func (l *lab) where(of kind, dimensions ...int) (found []parameter) {
	for _, n := range dimensions {
		fits := func(p parameter) bool { return p.kind == of && len(p.axes) == n }
		found = append(found, filter(l.parameters, fits)...)
	}
	return found
}

// numeric lists the parameters that can be varied. Single numbers come first, because a
// finding about α is plainer than one about X.
func (l *lab) numeric() []parameter {
	return slices.Concat(l.where(count, 0), l.where(binary, 0, 1), l.where(quantity, 0, 1, 2))
}

// scalable lists the parameters, of some numbers of dimensions, that may be multiplied by a share.
func (l *lab) scalable(dimensions ...int) []parameter {
	return filter(l.where(quantity, dimensions...), func(p parameter) bool { return !p.leadingOne })
}

// alike lists the pairs of parameters that could take each other's place.
func (l *lab) alike() (pairs [][2]parameter) {
	for _, b := range l.parameters {
		for _, a := range l.parameters[:b.index] {
			sameKind := a.kind != fixed && b.kind != fixed && (a.kind == count) == (b.kind == count)
			if sameKind && slices.Equal(a.axes, b.axes) {
				pairs = append(pairs, [2]parameter{a, b})
			}
		}
	}
	return pairs
}
