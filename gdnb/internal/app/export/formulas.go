package export

import (
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
)

// Like JupyterLab, a page takes the formulas out of Markdown before it is parsed, and puts them back
// afterwards. Otherwise the | of P(y|x) would end a table's cell, and a * or a _ would start italics.

var (
	// markup matches all that decides where a formula starts or ends.
	markup = regexp.MustCompile(strings.Join([]string{
		"(?m:^ {0,3}(?:```+[^`\n]*|~~~+.*)$)", // the start of a block of code
		"`+",
		`\$\$?`,
		`\\(?:begin|end)\{[A-Za-z]*\*?\}`,
		`\\\\[()\[\]]`,
		"\\\\[{}$`]",
		`[{}]`,
		`\n[ \t]*(?m:$)`, // an empty line
	}, "|"))
	backticks = regexp.MustCompile("`+")
)

// hideFormulas replaces each formula with a placeholder. Restore puts them into the HTML that is made of the prose.
func hideFormulas(text string) (prose string, restore *strings.Replacer) {
	var rest strings.Builder
	var pairs []string
	for text != "" {
		before, token, after := nextMarkup(text)
		length := formulaLength(token, after)
		if length > 0 {
			placeholder := fmt.Sprintf("@@%d@@", rand.Uint64()) // which the text does not have
			pairs = append(pairs, placeholder, html.EscapeString(forMathJax(token+after[:length])))
			token = placeholder
		}
		rest.WriteString(before + token)
		text = after[length:]
	}
	return rest.String(), strings.NewReplacer(pairs...)
}

// nextMarkup cuts text at its first markup. Code is one token, since a $ in it means nothing.
func nextMarkup(text string) (before, token, after string) {
	at := markup.FindStringIndex(text)
	if at == nil {
		return text, "", ""
	}
	end := at[1] + codeLength(text[at[0]:at[1]], text[at[1]:])
	return text[:at[0]], text[at[0]:end], text[end:]
}

// codeLength says how much of the text after a token belongs to the code that the token starts, if any.
func codeLength(token, after string) int {
	token = strings.TrimLeft(token, " ")
	if token[0] != '`' && token[0] != '~' {
		return 0
	}
	fence := token[:len(token)-len(strings.TrimLeft(token, token[:1]))]
	if len(fence) >= 3 && strings.HasPrefix(after, "\n") {
		if at := regexp.MustCompile(`\n\s*` + fence + "+").FindStringIndex(after); at != nil {
			return at[1]
		}
		return len(after)
	}
	line, _, _ := strings.Cut(after, "\n")
	for _, at := range backticks.FindAllStringIndex(line, -1) {
		if line[at[0]:at[1]] == token {
			return at[1]
		}
	}
	return 0
}

// formulaLength says how much of the text after a token belongs to the formula that the token starts, if any.
// A formula ends at its closing delimiter, outside braces, and holds no empty line.
func formulaLength(token, after string) int {
	closing := map[string]string{"$": "$", "$$": "$$", `\\(`: `\\)`, `\\[`: `\\]`}[token]
	if environment, ok := strings.CutPrefix(token, `\begin`); ok {
		closing = `\end` + environment
	}
	for rest, depth := after, 0; closing != ""; {
		_, token, rest = nextMarkup(rest)
		switch {
		case token == "" || token[0] == '\n':
			return 0
		case token == "{":
			depth++
		case token == "}" && depth > 0:
			depth--
		case token == closing && depth == 0:
			return len(after) - len(rest)
		}
	}
	return 0
}

// forMathJax drops the backslashes that Markdown would have taken from \\( … \\) and \\[ … \\].
func forMathJax(formula string) string {
	if !strings.HasPrefix(formula, `\\`) {
		return formula
	}
	last := len(formula) - 1
	return formula[1:last-1] + formula[last:]
}
