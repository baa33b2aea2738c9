// Package greek lets Tab turn a TeX name, such as \theta, into its sign.
package greek

import (
	"maps"
	"slices"
	"strings"
)

// symbols returns the signs that can be typed by their TeX names.
func symbols() map[string]string {
	all := map[string]string{
		`\varepsilon`: "ε", `\varphi`: "φ",
		`\nabla`: "∇", `\partial`: "∂", `\sqrt`: "√", `\times`: "×", `\cdot`: "·",
	}
	const names = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu
		nu xi omicron pi rho sigma tau upsilon phi chi psi omega`
	for i, name := range strings.Fields(names) {
		letter := string([]rune("αβγδεζηθικλμνξοπρστυφχψω")[i])
		all[`\`+name] = letter
		all[`\`+strings.ToUpper(name[:1])+name[1:]] = strings.ToUpper(letter)
	}
	for i, digit := range "0123456789" {
		all[`\_`+string(digit)] = string([]rune("₀₁₂₃₄₅₆₇₈₉")[i])
		all[`\^`+string(digit)] = string([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[i])
	}
	return all
}

// Complete turns the \theta or \the at the end of before into θ, and lists the names if several fit.
func Complete(before string) (typed string, matches []string) {
	at := strings.LastIndex(before, `\`)
	if at < 0 {
		return "", nil
	}
	typed, all := before[at:], symbols()
	maps.DeleteFunc(all, func(name, _ string) bool { return !strings.HasPrefix(name, typed) })
	matches = slices.Sorted(maps.Keys(all))
	if len(matches) == 1 {
		matches[0] = all[matches[0]]
	}
	return typed, matches
}
