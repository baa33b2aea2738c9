package numeral

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.SplitSeq(words, "|") {
		members[word] = true
	}
	return members
}

// All are in lower case.
var (
	missing      = set(`|na|n/a|n.a.|n.a|#n/a|#na|#n/a n/a|<na>|nan|-nan|null|(null)|\n|?|??|-|--|---|.|..|...|…`)
	maybeMissing = set(`none|nil|missing|unknown|undefined|not available|nd|n.d.|n/d|tbd|(blank)|/|无|暂无|未知|缺失|空|不详`)
	currencies   = set(`usd|eur|gbp|cny|rmb|jpy|chf|cad|aud|inr|sek|nok|dkk|pln|brl|` +
		`us$|a$|c$|r$|hk$|nt$|cn¥|rs|rs.|kr|kr.|zł|kč|元|円`)
	units = set(`%|k|m|mm|cm|km|in|ft|mi|m2|m²|㎡|m3|m³|km2|km²|ft2|ft²|sqm|sq m|sqft|sq ft|ha|` +
		`mg|g|kg|t|lb|lbs|oz|ml|l|ms|s|min|h|days|years|°|°c|°f|℃|w|kw|kwh|hp|km/h|mph|mpg|pcs|` +
		`万|万元|亿|亿元|米|公里|平米|平方米|公斤|千克|岁|年|个|间|室|层`)
)

// IsCurrency reports whether unit is a currency's sign or code.
func IsCurrency(unit string) bool {
	sign, size := utf8.DecodeRuneInString(unit)
	return size == len(unit) && unicode.Is(unicode.Sc, sign) || currencies[strings.ToLower(unit)]
}

// IsUnit reports whether text is a unit that Parse accepts beside a number.
func IsUnit(text string) bool { return units[strings.ToLower(text)] || IsCurrency(text) }

// parseWord reads a cell with no digit in it.
func parseWord(text string) (value float64, form Form, unit string) {
	lower := strings.ToLower(text)
	switch {
	case missing[lower]:
		return math.NaN(), Missing, ""
	case maybeMissing[lower]:
		return math.NaN(), MaybeMissing, ""
	}
	// A spreadsheet's accounting format shows zero as "$ -".
	unit = strings.Trim(text, "- ")
	if strings.Count(text, "-") == 1 && IsCurrency(unit) {
		return 0, Neutral | WithUnit, unit
	}
	return math.NaN(), Text, ""
}

// parseAffixes reads what stands before and after the digits: at most one
// sign, which may be -5, 5- or (5), and at most one unit.
func parseAffixes(before, after string) (negative bool, unit string, ok bool) {
	before = strings.TrimPrefix(before, "'") // how a spreadsheet marks a number kept as text
	signs := strings.Map(func(r rune) rune {
		if strings.ContainsRune("+-()|", r) {
			return r
		}
		return -1
	}, before+"|"+after)
	switch signs {
	case "|", "+|":
	case "-|", "|-", "(|)":
		negative = true
	default:
		return false, "", false
	}
	// USD-5 is more likely a code than a debt.
	if unit, cut := strings.CutSuffix(before, "-"); cut && currencies[strings.ToLower(unit)] {
		return false, "", false
	}
	before, after = strings.Trim(before, "+-( "), strings.Trim(after, "-) ")
	switch {
	case before == "":
		return negative, after, after == "" || IsUnit(after)
	case after == "":
		return negative, before, IsCurrency(before)
	}
	return negative, before + after, IsCurrency(before) && IsUnit(after) // $5k
}
