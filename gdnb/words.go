package gdnb

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// quoted lists names as a sentence would, up to a dozen of them.
func quoted(names []string) string {
	const most = 12
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, `"`+name+`"`)
	}
	if len(names) > most {
		parts = append(parts, fmt.Sprint(len(names)-most, " more"))
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " and " + parts[len(parts)-1]
}

// figure writes a large number whole with thousands marks, and others to four digits.
func figure(x float64) string {
	if !(x >= 1000 && x < 1e12) {
		return fmt.Sprintf("%.4g", x)
	}
	digits := fmt.Sprintf("%.0f", x)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// counted writes "1 step" and "2,000 steps".
func counted(count float64, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return figure(count) + " " + noun
}

// rounded keeps that many significant digits.
func rounded(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return x
}

// roundedDown is rounded for a limit, which rounding must not pass.
func roundedDown(x float64, digits int) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(x))-float64(digits-1))
	return rounded(math.Floor(x/unit*(1+1e-12))*unit, digits)
}
