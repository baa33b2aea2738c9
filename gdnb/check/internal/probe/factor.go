package probe

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
)

// A scale is a number that a student may multiply by, or forget to divide by.
type scale struct {
	label, cause string
	from         string // the length or the argument that it is made from; empty for the scale 1
	base         func(*trial) float64
	of           func(*trial) float64
}

// A factor is a constant times a scale.
type factor struct {
	constant float64
	scale
}

const wrongDivisor = "wrong divisor"

func (l *lab) allScales() []scale {
	scales := []scale{{label: "constant factor", of: func(*trial) float64 { return 1 }}}
	for _, a := range l.axes {
		length := func(t *trial) float64 { return float64(a.of(t)) }
		add := func(cause string, of func(m float64) float64) {
			scales = append(scales, scale{wrongDivisor, fmt.Sprintf(cause, a.length, a.item), a.length, length,
				func(t *trial) float64 { return of(length(t)) }})
		}
		add("have left out a division by %[1]s, or be repeating something once for every %[2]s.", power(1))
		add("be dividing by %[1]s once too often, or have left that division out of a denominator.", power(-1))
		add("be multiplying by %[1]s where you should divide.", power(2))
		add("be dividing by %[1]s where you should multiply, or inside a square. Look at the parentheses.", power(-2))
		add("have left out the division by %[1]s under a root.", power(0.5))
		add("be dividing by %[1]s after taking a root, or twice before it. Divide once, then take the root.",
			power(-0.5))
		for _, n := range []float64{1, -1, 0.5, -0.5} {
			oneFewer := func(m float64) float64 { return math.Pow(m/(m-1), n) }
			add("be dividing by %[1]s − 1 where %[1]s belongs.", oneFewer)
		}
		add("be dividing by %[1]s + 1 where %[1]s belongs.", func(m float64) float64 { return m / (m + 1) })
	}
	for _, p := range slices.Concat(l.where(quantity, 0), l.where(count, 0)) {
		add := func(cause string, n float64) {
			scales = append(scales, scale{"factor of " + p.name, fmt.Sprintf(cause, p.name), p.name, p.number,
				func(t *trial) float64 { return math.Pow(p.number(t), n) }})
		}
		add("be multiplying by %s once too often, or have left out a division by it.", 1)
		add("have left out a factor of %s, or be dividing by it once too often.", -1)
		add("be multiplying by %s where you should divide.", 2)
		add("be dividing by %s where you should multiply.", -2)
	}
	return scales
}

func power(n float64) func(float64) float64 { return func(x float64) float64 { return math.Pow(x, n) } }

// plainScales leaves out the scales that are made from an argument.
func (l *lab) plainScales() []scale {
	return filter(l.scales, func(s scale) bool { return s.from == "" || s.label == wrongDivisor })
}

// fit finds the simplest factor for which a = factor·b on every trial. Where b is nil the trial is skipped.
func (s study) fit(a, b measure, scales []scale) (factor, bool) {
	var factors []factor
	telling := 0
	for _, t := range s.trials {
		a, b := a(t), b(t)
		if b == nil || zero(a) && zero(b) {
			continue
		}
		r, ok := ratio(a, b)
		if telling == 0 {
			for _, scale := range scales {
				factors = append(factors, factor{r / scale.of(t), scale})
			}
		}
		telling++
		factors = filter(factors, func(f factor) bool { return near(f.constant*f.of(t), r) })
		if !ok || len(factors) == 0 {
			return factor{}, false
		}
	}
	if telling < max(2, len(s.trials)/6) {
		return factor{}, false
	}
	// Where a length never varies, the factor with a round constant is the better guess.
	best := factors[max(0, slices.IndexFunc(factors, factor.round))]
	return best, !near(best.constant, 0)
}

func (f factor) is(constant float64) bool { return f.from == "" && near(f.constant, constant) }

func (f factor) round() bool {
	isSize := func(size float64) bool { return near(math.Abs(f.constant), size) }
	return slices.ContainsFunc([]float64{1, 2, 0.5, 4, 0.25}, isSize)
}

// simple reports a factor that one mistake would give.
func (f factor) simple() bool { return near(f.constant, 1) || f.from == "" && f.round() }

// reason continues "you may".
func (f factor) reason() string {
	causes := []string{f.cause}
	switch size := math.Abs(f.constant); {
	case near(size, 1):
	case f.from != "" && !f.round():
		causes = []string{"have written a fixed number where " + f.from + " belongs."}
	case near(size, 2), near(size, 0.5):
		causes = append(causes, "have a 2 or a ½ too many, or too few.")
	case near(size, 4), near(size, 0.25):
		causes = append(causes, "have a 2 in the wrong place: multiplied where it should divide, or inside a square.")
	case near(size, math.Sqrt2), near(size, 1/math.Sqrt2):
		causes = append(causes, "have a 2 or a ½ under a root that does not belong there.")
	case near(size, math.Log10E), near(size, math.Log2E):
		causes = append(causes, "be using a logarithm of another base. The natural logarithm is math.Log.")
	default:
		causes = append(causes, "be multiplying by "+written(size)+", or have a wrong constant.")
	}
	if f.constant < 0 {
		causes = append(causes, "have a subtraction the wrong way round, or a minus too many or too few.")
	}
	return strings.Join(filter(causes, func(cause string) bool { return cause != "" }), " You may also ")
}

// wrongFactor finds a result that is the right one times a factor.
func wrongFactor(s study) *Finding {
	f, ok := s.fit(s.got, s.want, s.scales)
	if !ok {
		return nil
	}
	t := s.example()
	evidence := s.is(multiple(f.constant * f.of(t)))
	if f.from != "" {
		evidence += " In this input, " + f.from + " is " + written(f.base(t)) + "."
	}
	if f.is(-1) {
		f.label = "flipped sign"
	}
	found := s.finding(f.label, f.reason(), evidence)
	found.Exact = f.is(-1) || f.constant > 0 && (f.from == "" || near(f.constant, 1) || !f.round())
	return found
}

// PlainMultiple words a result that is the right one times, or divided by, a whole number. Otherwise it returns "".
func PlainMultiple(got, want reflect.Value) string {
	r, ok := ratio(arrayOf(got).numbers, arrayOf(want).numbers)
	if size := max(math.Abs(r), 1/math.Abs(r)); !ok || !near(size, math.Round(size)) || near(r, 1) {
		return ""
	}
	return multiple(r)
}

// multiple words a result that is r times the right one.
func multiple(r float64) string {
	switch whole := math.Round(1 / r); {
	case near(r, -1):
		return "right except for its sign"
	case near(r, 2):
		return "twice what it should be"
	case near(r, 0.5):
		return "half of what it should be"
	case whole > 2 && near(1/r, whole):
		return written(whole) + " times too small"
	case math.Abs(r-1) < 1e-3:
		return "off by " + written(100*math.Abs(r-1)) + "%"
	}
	return written(r) + " times what it should be"
}
