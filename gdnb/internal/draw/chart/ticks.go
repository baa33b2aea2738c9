package chart

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// ticks returns round values, about as many as asked for. gonum's own tickers take no count:
// they label three values, with up to 309 digits, or else each of up to 600 decades.
func (s scale) ticks(count float64) (ticks plot.ConstantTicks) {
	if s.log && s.to-s.from >= 0.8 {
		return s.logTicks(count)
	}
	from, to := s.value(0), s.value(1)
	if s.dates && !s.log && from > -7e5 && to < 3e6 { // years of four digits
		return s.dateTicks(count)
	}
	step := roundStep((to - from) / count)
	if s.whole {
		step = max(step, 1)
	}
	unit, suffix := 1.0, ""
	size := max(math.Abs(from), math.Abs(to))
	if size >= 1e7 || size < 1e-3 {
		power := math.Floor(math.Log10(size))
		unit, suffix = math.Pow(10, power), "×10^"+Count(int(power))
	}
	decimals := max(0, int(-math.Floor(math.Log10(step/unit)+1e-9)))
	for i := math.Ceil(from/step - 1e-9); i*step <= to+1e-9*step && len(ticks) < 40; i++ {
		label := "0"
		if i != 0 {
			label = words.Signs(group(strconv.FormatFloat(i*step/unit, 'f', decimals, 64), size)) + suffix
		}
		ticks = append(ticks, plot.Tick{Value: i * step, Label: label})
	}
	return ticks
}

func (s scale) logTicks(count float64) (ticks plot.ConstantTicks) {
	decades := s.to - s.from
	stride, multiples := max(1, roundStep(decades/(count+1))), []float64{1}
	if decades*3 <= count+2 || decades < 1.4 {
		stride, multiples = 1, []float64{1, 2, 5}
	} else if decades*2 <= count+2 || decades < 2 {
		stride, multiples = 1, []float64{1, 3}
	}
	for power := math.Floor(s.from/stride) * stride; power <= s.to; power += stride {
		for _, multiple := range multiples {
			if at := power + math.Log10(multiple); at < s.from-1e-9 || at > s.to+1e-9 {
				continue
			}
			t := plot.Tick{Value: multiple * math.Pow(10, power), Label: "10^" + Count(int(power))}
			if s.from > -4 && s.to < 6 {
				t.Label = group(strconv.FormatFloat(t.Value, 'f', max(0, -int(power)), 64), s.value(1))
			} else if multiple > 1 {
				t.Label = words.Typeset(multiple, 1) + "×" + t.Label
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// ticksAcross asks for fewer and fewer ticks until their labels stand apart in a row.
func (s scale) ticksAcross(width float64) plot.ConstantTicks {
	for count := max(4, width/70); ; count *= 0.8 {
		ticks, crowded := s.ticks(count), false
		for i := 1; i < len(ticks); i++ {
			gap := width * (s.share(ticks[i].Value) - s.share(ticks[i-1].Value))
			crowded = crowded || gap < float64(textWidth(ticks[i].Label+ticks[i-1].Label, tickFont))/2+10
		}
		if !crowded || count < 1 {
			return ticks
		}
	}
}

// Count writes a whole number in full: 1999, or 1,000,000.
func Count(n int) string { return words.Signs(group(strconv.Itoa(n), math.Abs(float64(n)))) }

// group puts commas between thousands, unless the largest number nearby has only four digits,
// which may be a year.
func group(text string, largest float64) string {
	if largest < 1e4 {
		return text
	}
	return words.Grouped(text)
}

// roundStep is 1, 2 or 5 times a power of ten, near the rough step.
func roundStep(rough float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5} {
		if rough <= 1.3*multiple*unit {
			return multiple * unit
		}
	}
	return 10 * unit
}
