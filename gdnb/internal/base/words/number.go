package words

import (
	"math"
	"strconv"
	"strings"
)

// AllDigits asks for every digit that is needed to read the same number back.
const AllDigits = 17

// Rounded keeps that many significant digits.
func Rounded(x float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if err != nil { // it would round up to infinity
		return x
	}
	return rounded
}

// Digits writes x to that many significant digits, in a form that can be typed again. It rounds
// no digit before the decimal point, and has no exponent unless x is very large or very small.
func Digits(x float64, digits int) string { return write(x, digits, 1e16) }

// Number is Digits with thousands marks.
func Number(x float64, digits int) string { return Grouped(Digits(x, digits)) }

// Typeset is Number for a figure or a page, where room is short: 1999, 12,000, −0.05, 5e−5, 2e7 or ∞.
func Typeset(x float64, digits int) string {
	if digits < 4 { // with more, 27,420 would pass for exact
		x = Rounded(x, digits)
	}
	text := write(x, digits, 1e7)
	if mantissa, exponent, has := strings.Cut(text, "e"); has {
		power, _ := strconv.Atoi(exponent)
		text = mantissa + "e" + strconv.Itoa(power)
	} else if math.Abs(x) >= 1e4 { // four digits may be a year
		text = Grouped(text)
	}
	return Signs(text)
}

// Signs replaces the hyphen and Inf of a written number by − and ∞.
func Signs(number string) string { return signs.Replace(number) }

var signs = strings.NewReplacer("-", "−", "+Inf", "∞", "Inf", "∞")

// Percent writes a share, and rounds none but a whole one to 100%.
func Percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return "undefined"
	case share < 1:
		share = min(share, 0.999)
	}
	return strconv.FormatFloat(100*share, 'f', 1, 64) + "%"
}

func write(x float64, digits int, exponentFrom float64) string {
	size := math.Abs(x)
	if size >= math.Pow10(digits) && size < exponentFrom {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	x = Rounded(x, digits)
	size = math.Abs(x)
	switch {
	case size == 0:
		return "0" // not -0
	case size >= 1e-4 && size < exponentFrom:
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'e', -1, 64)
}
