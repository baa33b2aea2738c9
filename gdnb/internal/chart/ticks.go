package chart

import (
	"math"
	"strconv"
	"strings"
)

type tick struct {
	value        float64
	text, raised string // raised is an exponent
}

func (t tick) width() float64 { return textWidth(t.text, tickSize) + textWidth(t.raised, smallSize) }

// ticks returns round values, about as many as asked for.
func (s scale) ticks(count float64) []tick {
	if !s.log {
		return evenTicks(s.from, s.to, count, s.whole)
	}
	if s.to-s.from < 0.8 {
		return evenTicks(math.Pow(10, s.from), math.Pow(10, s.to), count, s.whole)
	}
	decades := s.to - s.from
	stride, multiples := max(1, roundStep(decades/(count+1))), []float64{1}
	if decades*3 <= count+2 || decades < 1.4 {
		stride, multiples = 1, []float64{1, 2, 5}
	} else if decades*2 <= count+2 || decades < 2 {
		stride, multiples = 1, []float64{1, 3}
	}
	var ticks []tick
	for power := math.Floor(s.from/stride) * stride; power <= s.to; power += stride {
		for _, multiple := range multiples {
			if at := power + math.Log10(multiple); at < s.from-1e-9 || at > s.to+1e-9 {
				continue
			}
			t := tick{value: multiple * math.Pow(10, power), text: "10", raised: minus(strconv.Itoa(int(power)))}
			if s.from > -4 && s.to < 6 {
				t.text, t.raised = Number(t.value, 1), ""
			} else if multiple > 1 {
				t.text = Number(multiple, 1) + "×10"
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}

func evenTicks(from, to, count float64, whole bool) []tick {
	step := roundStep((to - from) / count)
	if whole {
		step = max(step, 1)
	}
	size := max(math.Abs(from), math.Abs(to))
	power := 0.0 // shared by the labels, where plain digits would be too many
	if size >= 1e7 || size < 1e-3 {
		power = math.Floor(math.Log10(size))
	}
	unit := math.Pow(10, power)
	decimals := max(0, int(-math.Floor(math.Log10(step/unit)+1e-9)))
	var ticks []tick
	first := math.Ceil(from/step - 1e-9)
	for i := 0.0; i < 40 && (first+i)*step <= to+1e-9*step; i++ {
		t := tick{value: (first + i) * step, text: "0"}
		if t.value != 0 {
			t.text = minus(group(strconv.FormatFloat(t.value/unit, 'f', decimals, 64)))
			if power != 0 {
				t.text, t.raised = t.text+"×10", minus(strconv.Itoa(int(power)))
			}
		}
		ticks = append(ticks, t)
	}
	return ticks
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

// Number writes v for a reader, to so many significant digits: 12,000 or 0.05 or 5e−5.
// From four digits up, it rounds no digit before the decimal point.
func Number(v float64, digits int) string {
	if !Finite(v) {
		return minus(strings.NewReplacer("+Inf", "∞", "Inf", "∞").Replace(strconv.FormatFloat(v, 'g', -1, 64)))
	}
	if v == 0 {
		return "0"
	}
	if size := math.Abs(v); digits >= 4 && size >= 1 && size < 1e7 {
		digits = max(digits, int(math.Log10(size))+1) // 27,420 would pass for exact
	}
	text := strconv.FormatFloat(v, 'e', digits-1, 64)
	if size := math.Abs(v); size >= 0.99999e-4 && size < 1e7 {
		rounded, _ := strconv.ParseFloat(text, 64)
		return minus(group(strconv.FormatFloat(rounded, 'f', -1, 64)))
	}
	mantissa, exponent, _ := strings.Cut(text, "e")
	if digits > 1 {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	power, _ := strconv.Atoi(exponent)
	return minus(mantissa + "e" + strconv.Itoa(power))
}

// Count writes a whole number in full: 1,000,000.
func Count(n int) string { return minus(group(strconv.Itoa(n))) }

func minus(text string) string { return strings.ReplaceAll(text, "-", "−") }

// group puts commas between thousands, except in four digits, which may be a year.
func group(text string) string {
	end := strings.IndexByte(text+".", '.')
	first := strings.IndexAny(text, "0123456789")
	if end-first <= 4 {
		return text
	}
	for i := end - 3; i > first; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
