package show

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/display"
)

// Formula typesets TeX, given without $ marks, with args put in as fmt.Printf does:
//
//	show.Formula(`\theta_1 = %.4f - %g \cdot %.2f`, θ1, α, slope)
//
// A number such as 5e-05 is written 5×10⁻⁵. %s puts a string in as TeX, and %q as plain text,
// which suits a column's name. With no args, tex is taken as it is.
func Formula(tex string, args ...any) {
	if len(args) > 0 {
		terms := make([]any, len(args))
		for i, arg := range args {
			terms[i] = arg
			switch arg.(type) {
			case float64, float32, []float64, string:
				terms[i] = term{arg}
			}
		}
		tex = fmt.Sprintf(tex, terms...)
	}
	emit(display.Output{Text: tex, LaTeX: "$$" + tex + "$$"})
}

// term formats a value as TeX.
type term struct{ value any }

func (t term) Format(out fmt.State, verb rune) {
	format := fmt.FormatString(out, verb)
	text := fmt.Sprintf(format, t.value)
	switch value := t.value.(type) {
	case string:
		if verb == 'q' {
			text = texText(value)
		}
	case []float64:
		numbers := make([]string, len(value))
		for i, v := range value {
			numbers[i] = texNumber(fmt.Sprintf(format, v))
		}
		text = `\left(` + strings.Join(numbers, `,\ `) + `\right)`
	default:
		text = texNumber(text)
	}
	_, _ = io.WriteString(out, text)
}

func texNumber(text string) string {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	if power, err := strconv.Atoi(strings.TrimSpace(exponent)); err == nil {
		return fmt.Sprintf(`%s{\times}10^{%d}`, mantissa, power)
	}
	return strings.NewReplacer("+Inf", `\infty `, "Inf", `\infty `, "NaN", `\text{NaN}`).Replace(text)
}

// texText sets TeX's special characters by their codes, outside \text, where MathJax's
// versions agree on what they mean.
func texText(text string) string {
	var tex strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\{}$&#^_%~<>`", r) {
			fmt.Fprintf(&tex, `}\unicode{x%x}\text{`, r)
		} else {
			tex.WriteRune(r)
		}
	}
	return strings.ReplaceAll(`{\text{`+tex.String()+`}}`, `\text{}`, "")
}
