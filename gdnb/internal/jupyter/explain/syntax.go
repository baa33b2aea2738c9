package explain

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// pythonRules match a line that is Python, whatever Go's parser makes of it.
var pythonRules = []rule{
	{`^(import +[\w.]+( +as +\w+)?|from +[\w.]+ +import .*)$`,
		"This is Python, and the notebook runs Go. " +
			"Delete the line: frame reads tables, show draws, and neither needs an import."},
	{`^def +(\w+)`, "A function in Go is written as func $1(x float64) float64 { … }."},
	{`^for +(\w+) +in +range\((\w+)\)`, "A loop in Go is written as for $1 := range $2 { … }."},
	{`^for +(\w+) +in +(\w+)`, "A loop in Go is written as for _, $1 := range $2 { … }."},
	{`^(if|else|elif|while)\b.*:$`,
		"A block in Go stands between { and }, with no colon. Write for in place of while, and else if for elif."},
	{`= *\[[^\]]*,.*\]$`, "A list in Go is a slice, and is written as []float64{1, 2, 3}."},
	{`^%`, "Put %% alone on its line, with no space before it."},
}

var syntaxRules = []rule{
	{`escape sequence`,
		"Between double quotes, \\ starts a special character. Write a path with / or put it between `backquotes`."},
	{`illegal character U\+(208.|00B[239]|207.)`,
		"A Go name cannot hold a lowered or raised digit: write θ0 or θ[0], and x*x."},
	{`illegal character U\+0023`, "A comment in Go starts with //."},
	{`illegal character|curly quotation`, "Type the plain ASCII sign in its place, with the keyboard set to English."},
	{`expected 1 expression`, "Only one value can stand alone on a line. Print several with fmt.Println(a, b)."},
	{`rune literal`, `Text goes between double quotes, as in "price".`},
	{`not terminated`, "Close the text or the comment that starts here."},
	{`missing ',' before newline`, "Close the bracket on this line, or end the line with a comma if the list goes on."},
	{`found 'EOF'`, "A { or ( above this point is never closed: add its partner."},
	{`^unexpected }|expected declaration`, "A } at or above this point closes nothing: remove it."},
}

// Refusal explains why nothing of a cell can be carried out, or returns nil.
func Refusal(c *cell.Cell) *Explanation {
	for _, command := range c.Commands {
		if strings.Trim(command.Text[1:], " \t") == "" { // GoNB would crash
			return At(c, c.Line(command.Line), "This line starts a command, and names none.", "Delete it.")
		}
	}
	if embed := regexp.MustCompile(`(?m)^//go:embed `).FindStringIndex(c.Code); embed != nil {
		place := c.Line(c.Place(embed[0]).Line)
		return At(c, place, "go:embed does not work in a cell.", "Read the file with gdnb.Must(os.ReadFile(…)).")
	}
	if c.SyntaxError == "" {
		return nil
	}
	return At(c, c.SyntaxPlace, "syntax error: "+c.SyntaxError, cmp.Or(
		remedyFor(strings.TrimSpace(c.SyntaxPlace.Text()), pythonRules...),
		remedyFor(c.SyntaxError, syntaxRules...),
		"Look for a missing bracket, comma or operator here, or on the line before.",
	))
}
