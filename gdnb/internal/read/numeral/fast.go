package numeral

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

const (
	maxDigits   = 19 // any 19 digits fit a uint64
	maxFraction = 27 // and so does 5²⁷
)

// ParsePlain is Parse, with a decimal point, for those of a row's cells that are
// plain digits. The others get the form Unread. It returns all the forms together.
func ParsePlain(cells []string, values []float64, forms []Form) (all Form) {
	values, forms = values[:len(cells)], forms[:len(cells)]
	for i, text := range cells {
		// What %f writes is read in one step: its last eight bytes, less the point
		// among them. This is written out here since a call would cost as much.
		if head := len(text) - 8; 0 <= head && head <= 8 {
			tail := load(text[head:])
			others := tail ^ ones*'.'
			points := (others - ones) &^ others & (ones * 0x80)
			before, decimals := (points&-points)>>7-1, 7-bits.TrailingZeros64(points)/8
			seven, ok := eightDigits((tail&before)<<8 | tail&^(before<<8|0xff) | '0')
			start := signLength(text)
			mantissa, end := uint64(0), head
			if start < head {
				mantissa, end = appendDigits(0, text[:head], start)
			}
			if ok && end == head && decimals >= 0 && decimals != 3 { // three may be ambiguous
				values[i] = signed(float64(int64(mantissa*1e7+seven))/powersOfTen[decimals], start)
				forms[i] = Point | Bare
				all |= Point | Bare
				continue
			}
		}
		values[i], forms[i] = parsePlain(text)
		all |= forms[i]
	}
	return all
}

func signLength(text string) int {
	if text[0] == '-' {
		return 1
	}
	return 0
}

// signed sets the sign bit with no branch, which random signs would mispredict.
func signed(size float64, signLength int) float64 {
	return math.Float64frombits(math.Float64bits(size) | uint64(signLength)<<63)
}

// parsePlain reads [-]digits[.digits][e±digits] with a decimal point, which is nearly every
// cell of a big file, and returns Unread for anything else. strconv would take
// twice as long, and would not tell the form.
func parsePlain(text string) (float64, Form) {
	if text == "" {
		return 0, Unread
	}
	start := signLength(text)
	mantissa, i := appendDigits(0, text, start)
	whole, fraction, form := i-start, 0, Neutral|Bare
	if i < len(text) && text[i] == '.' {
		point := i
		for i++; i+8 <= len(text); i += 8 {
			eight, ok := eightDigits(load(text[i : i+8]))
			if !ok {
				break
			}
			mantissa = mantissa*1e8 + eight
		}
		mantissa, i = appendDigits(mantissa, text, i)
		fraction, form = i-point-1, Point|Bare
	}
	rest := text[i:]
	if rest == "" && fraction == 3 && 1 <= whole && whole <= 3 && text[start] != '0' {
		form = Ambiguous | Bare
	}
	switch count := whole + fraction; {
	case count == 0 || rest != "" && !mayBeExponent(rest):
		return 0, Unread
	case rest != "" || fraction > maxFraction: // left to strconv
	case count < len(powersOfTen):
		return signed(float64(int64(mantissa))/powersOfTen[fraction], start), form // both are exact, so it rounds once
	case count <= maxDigits || len(strings.TrimLeft(text, "-0.")) <= maxDigits:
		if value, ok := scale(mantissa, fraction); ok {
			return signed(value, start), form
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, Unread
	}
	return value, form
}

// mayBeExponent leaves the digits for strconv to check. But strconv would take a code such as 3E1_2 for a number.
func mayBeExponent(text string) bool {
	return (text[0] == 'e' || text[0] == 'E') && !strings.Contains(text, "_")
}

func appendDigits(mantissa uint64, text string, i int) (uint64, int) {
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		mantissa = mantissa*10 + uint64(text[i]-'0')
	}
	return mantissa, i
}

const ones = 0x0101010101010101

func load(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:8])) }

// eightDigits converts eight bytes at once, by pairs, then fours, then all.
func eightDigits(v uint64) (uint64, bool) {
	ok := ((v+ones*(0x7f-'9'))|(v-ones*'0'))&(ones*0x80) == 0
	v -= ones * '0'
	v = (v*10 + v>>8) & 0x00ff00ff00ff00ff
	v = (v*100 + v>>16) & 0x0000ffff0000ffff
	return (v*10000 + v>>32) & 0xffffffff, ok
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// reciprocals holds 10⁻ᵏ as its leading 64 bits, rounded down, times a power of two.
var reciprocals = func() (table [maxFraction + 1]struct {
	bits  uint64
	power int
}) {
	for k, five := 1, uint64(5); k < len(table); k, five = k+1, 5*five {
		length := bits.Len64(five)
		table[k].bits, _ = bits.Div64(1<<(length-1), 0, five)
		table[k].power = -63 - length - k
	}
	return table
}()

// scale returns mantissa × 10⁻ᵏ, correctly rounded, after Eisel and Lemire. The
// product's leading 64 bits are low by less than 2, which can change the
// rounding only if their last nine are all 0 or all 1. Then it gives up.
func scale(mantissa uint64, k int) (value float64, ok bool) {
	zeros := bits.LeadingZeros64(mantissa)
	product, _ := bits.Mul64(mantissa<<(zeros&63), reciprocals[k].bits)
	twoToThe := uint64(1023+65+reciprocals[k].power-zeros) << 52
	return float64(int64(product>>1|1)) * math.Float64frombits(twoToThe), (product+1)&0x1ff > 1
}
