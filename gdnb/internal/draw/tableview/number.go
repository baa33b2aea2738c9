package tableview

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const shortDigits = 6 // of a column that is rounded

// looksComputed reports whether a value has more digits than anyone would have typed.
// Only a column that holds such a value is rounded, so data keeps every digit.
func looksComputed(value any) bool {
	switch v := value.(type) {
	case float64:
		return !math.IsNaN(v) && words.Rounded(v, 12) != v
	case []float64:
		return slices.ContainsFunc(v, func(element float64) bool { return looksComputed(element) })
	}
	return false
}

// sharedDecimals is how many decimals give each number of a column its six digits, so that the
// points line up. It fails if the numbers differ too much in size.
func sharedDecimals(column []any) (decimals int, ok bool) {
	digits := 0
	for _, value := range column {
		if v, isNumber := value.(float64); isNumber {
			text := words.Digits(math.Abs(v), shortDigits)
			if strings.Contains(text, "e") {
				return 0, false
			}
			whole, fraction, _ := strings.Cut(text, ".")
			digits, decimals = max(digits, len(whole)), max(decimals, len(fraction))
		}
	}
	return decimals, digits+decimals <= 9
}

func format(value any, column []any) string {
	digits := words.AllDigits
	if slices.ContainsFunc(column, looksComputed) {
		digits = shortDigits
	}
	text := fmt.Sprint(value)
	switch v := value.(type) {
	case float64:
		text = words.Digits(v, digits)
		// 0.00000 would pass for a small number that was rounded away.
		if decimals, ok := sharedDecimals(column); ok && digits == shortDigits && v != 0 {
			text = strconv.FormatFloat(v, 'f', decimals, 64)
		}
	case []float64:
		numbers := make([]string, len(v))
		for i := range v {
			numbers[i] = words.Digits(v[i], digits)
		}
		return "(" + strings.Join(numbers, ", ") + ")"
	}
	if magnitude(value) > 0 && slices.ContainsFunc(column, hasFiveDigits) {
		return words.Grouped(text)
	}
	return text
}

// hasFiveDigits decides whether a column gets thousands marks. One of four digits may hold years.
func hasFiveDigits(value any) bool {
	return magnitude(value) >= 1e4 && !math.IsInf(magnitude(value), 0)
}

// magnitude is 0 for what is not a plain number.
func magnitude(value any) float64 {
	switch value.(type) {
	case float64, float32, int, int32, int64, uint, uint32, uint64:
		return math.Abs(reflect.ValueOf(value).Convert(reflect.TypeFor[float64]()).Float())
	}
	return 0
}
