package export

import (
	"cmp"
	"html"
	"regexp"
	"strings"
)

var (
	inlineTeX   = regexp.MustCompile(`(?s)\$+(.+?)\$+`)
	texFraction = regexp.MustCompile(`\\[dt]?frac` + strings.Repeat(`\{((?:[^{}]|\{[^{}]*\})*)\}`, 2))
	texStyle    = regexp.MustCompile(`\\(math[a-z]+|text[a-z]*|boldsymbol|operatorname|left|right|hat|bar|vec)\b`)
	texCommand  = regexp.MustCompile(`\\([A-Za-z]+|.)`)
	texScript   = regexp.MustCompile(`[_^](\d|\{-?\d+\})`)
)

// texEntities are HTML's names for symbols that TeX names otherwise. Most, such as the Greek
// letters, have the same name in both.
var texEntities = map[string]string{
	"to": "rarr", "infty": "infin", "partial": "part", "cdot": "middot", "varepsilon": "epsilon", "neq": "ne",
}

// withoutTeX writes the formulas in a title as text, for a browser's tab: $\theta_0^2$ is θ₀².
func withoutTeX(text string) string {
	return inlineTeX.ReplaceAllStringFunc(text, func(tex string) string {
		tex = texStyle.ReplaceAllString(strings.Trim(tex, "$"), "")
		tex = texFraction.ReplaceAllStringFunc(tex, fraction)
		tex = texCommand.ReplaceAllStringFunc(tex, symbol)
		tex = texScript.ReplaceAllStringFunc(tex, script)
		return strings.NewReplacer("{", "", "}", "").Replace(tex)
	})
}

func fraction(tex string) string {
	terms := texFraction.FindStringSubmatch(tex)[1:]
	for i, term := range terms {
		if strings.ContainsAny(term, "+-") {
			terms[i] = "(" + term + ")"
		}
	}
	return strings.Join(terms, "/")
}

func symbol(command string) string {
	name := command[1:]
	if strings.Contains(",;:! ", name) {
		return " "
	}
	// A name that is no entity, such as log, is best left as a word.
	if text := []rune(html.UnescapeString("&" + cmp.Or(texEntities[name], name) + ";")); len(text) == 1 {
		return string(text)
	}
	return name
}

// script raises or lowers a whole number.
func script(tex string) string {
	small := []rune("₀₁₂₃₄₅₆₇₈₉₋")
	if tex[0] == '^' {
		small = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
	}
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune("0123456789-", r); i >= 0 {
			return small[i]
		}
		return -1
	}, tex)
}
