// Package numeral reads a cell as a number, in the spellings that people and
// spreadsheets use, and says what the spelling reveals about the decimal mark.
package numeral

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Form says what a cell holds. A number has one of the first four forms,
// and Bare or WithUnit besides.
type Form uint16

const (
	Neutral   Form = 1 << iota // 1500: the same under either decimal mark
	Point                      // 1.5 and 1,500.0: the decimal mark is a point
	Comma                      // 1,5 and 1.500,0: the decimal mark is a comma
	Ambiguous                  // 1.500 and 1,500: the decimal mark decides the value
	Bare
	WithUnit     // $5, 5%, 5 kg
	Missing      // empty, NA, ?
	MaybeMissing // none, unknown: missing among numbers, but a category among text
	Text
	Unread // left by ParsePlain for Parse

	Number = Neutral | Point | Comma | Ambiguous
)

// Parse reads a cell. The value is NaN unless the form is a number, and is
// otherwise finite and correctly rounded. decimal, '.' or ',', settles
// Ambiguous spellings only.
func Parse(cell string, decimal byte) (float64, Form) {
	value, form, _ := parseSpelled(cell, decimal)
	return value, form
}

// Unit returns the currency, percent sign or unit that stands beside a number.
func Unit(cell string) string {
	_, _, unit := parseSpelled(cell, '.')
	return unit
}

// Format writes the shortest text that reads back as value, and nothing for NaN.
func Format(value float64) string {
	size := math.Abs(value)
	switch {
	case math.IsNaN(value):
		return ""
	case size == 0 || 1e-6 <= size && size < 1e21:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strconv.FormatFloat(value, 'e', -1, 64)
}

// WithPoint rewrites a number that has a decimal comma, and leaves its sign and unit as they are.
func WithPoint(cell string) string {
	first, last := strings.IndexAny(cell, digits+","), strings.LastIndexAny(cell, digits)
	if first < 0 || last < first {
		return cell
	}
	return cell[:first] + pointForComma.Replace(cell[first:last]) + cell[last:]
}

var pointForComma = strings.NewReplacer(",", ".", ".", "", "'", "", "’", "",
	" ", "", "\u00a0", "", "\u202f", "", "\u2009", "")

// Trim removes what cannot be seen around a cell's text.
func Trim(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool {
		return r <= ' ' || r > '~' && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
	})
}

func parseSpelled(cell string, decimal byte) (value float64, form Form, unit string) {
	text := Trim(cell)
	if value, form := parsePlain(text); form != Unread && (form&Ambiguous == 0 || decimal == '.') {
		return value, form, ""
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = lookalikes.Replace(width.Fold.String(text))
	}
	first, last := strings.IndexAny(text, digits), strings.LastIndexAny(text, digits)
	if first < 0 {
		return parseWord(text)
	}
	if first > 0 && isMark(text[first-1]) && (first == 1 || !unicode.IsLetter(rune(text[first-2]))) {
		first-- // .5, but not Rs.5
	}
	if last+1 < len(text) && text[last+1] == '.' {
		last++ // 5.
	}
	negative, unit, ok := parseAffixes(text[:first], text[last+1:])
	if !ok {
		return math.NaN(), Text, ""
	}
	plain, form := withoutGroups(text[first:last+1], decimal)
	if form == Text {
		return math.NaN(), Text, ""
	}
	value, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		return math.NaN(), Text, ""
	}
	if negative {
		value = -value
	}
	if unit == "" {
		return value, form | Bare, ""
	}
	if unit == "%" {
		value = hundredth(value)
	}
	return value, form | WithUnit, unit
}

const digits = "0123456789"

var lookalikes = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "’", "'",
	"\u00a0", " ", "\u202f", " ", "\u2009", " ")

func isMark(c byte) bool { return c == '.' || c == ',' }

func onlyDigits(text string) bool { return strings.Trim(text, digits) == "" }

// hundredth moves the decimal point, so that 1.1% is 0.011 and not 0.011000000000000001.
func hundredth(value float64) float64 {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	value, _ = strconv.ParseFloat(mantissa+"e"+strconv.Itoa(power-2), 64)
	return value
}

// withoutGroups rewrites digits and marks as strconv reads them.
func withoutGroups(text string, decimal byte) (string, Form) {
	exponent := ""
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		text, exponent = text[:e], text[e:]
		if !onlyDigits(strings.TrimLeft(exponent[1:], "+-")) {
			return "", Text
		}
	}
	whole, fraction, form := text, "", Neutral
	if at := strings.LastIndexAny(text, ".,"); at >= 0 {
		mark := text[at]
		isDecimal := strings.IndexByte(text, mark) == at // a mark that is repeated parts thousands
		form = Comma
		if (mark == '.') == isDecimal {
			form = Point
		}
		if isDecimal && exponent == "" && len(text)-at == 4 && isFirstGroup(text[:at]) {
			isDecimal, form = mark == decimal, Ambiguous
		}
		if isDecimal {
			whole, fraction = text[:at], text[at+1:]
		}
	}
	if at := strings.IndexAny(whole, ".,' "); at >= 0 {
		groups := strings.Split(whole, whole[at:at+1])
		if !wellGrouped(groups, whole[at]) {
			return "", Text
		}
		whole = strings.Join(groups, "")
	}
	if !onlyDigits(whole) || !onlyDigits(fraction) {
		return "", Text
	}
	return whole + "." + fraction + exponent, form
}

func isFirstGroup(text string) bool {
	return 1 <= len(text) && len(text) <= 3 && text[0] != '0' && onlyDigits(text)
}

// wellGrouped accepts groups of three, and India's 12,34,567.
func wellGrouped(groups []string, mark byte) bool {
	size := 3
	if mark == ',' && len(groups[1]) == 2 && len(groups[0]) <= 2 {
		size = 2
	}
	for _, group := range groups[1 : len(groups)-1] {
		if len(group) != size {
			return false
		}
	}
	return isFirstGroup(groups[0]) && len(groups[len(groups)-1]) == 3
}
