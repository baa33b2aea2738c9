package explain

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// Packages workspace and relay test explanations against the real compiler and real crashes.

func unstyled(e *Explanation) string {
	return regexp.MustCompile("\x1b\\[\\d*m").ReplaceAllString(e.Text(), "")
}

// alone is a program that has a cell's lines and nothing else.
type alone struct{ *cell.Cell }

func (p alone) Locate(line, column int) cell.Place {
	return cell.Place{Cell: p.Cell, Line: line - 1, Column: column - 1}
}
func (alone) Import(string) string  { return "" }
func (alone) Names() []string       { return nil }
func (alone) Absence(string) string { return "" }

func explained(source string, o Outcome) *Explanation {
	c := cell.Parse(1, source)
	return Explain(c, alone{c}, o, Surroundings{})
}

func TestSyntaxErrors(t *testing.T) {
	for source, want := range map[string]string{
		"%%\nfunc() { f(1 2) }()": "missing bracket, comma",
		" %%\nf()":                "no space before it",
		"%%\nif true {\nf()\n\n":  "never closed",
		"%%\nf()\n}\ng()":         "closes nothing",
		"%%\nf(1，2)":              "plain ASCII",
		"%%\nθ₀ := 1":             "write θ0",
		"%%\nf('price')":          "double quotes",
		"%%\nf(“price”)":          "plain ASCII",
		"%%\nf(g(1)\nh()":         "Line 2:  f(g(1)\nsyntax error: missing ','",
		"# a comment\n%%":         "starts with //",
	} {
		if got := unstyled(Refusal(cell.Parse(1, source))); !strings.Contains(got, want) {
			t.Errorf("%q: there is no %q in:\n%s", source, want, got)
		}
	}
}

// Go's parser gives up after ten errors, and then returns nothing of what it has read.
func TestALongCellOfPythonIsRefusedAtItsFirstLine(t *testing.T) {
	source := "# Fit a line.\n" + strings.Repeat("x = 1 # one\n", 20)
	if got := unstyled(Refusal(cell.Parse(1, source))); !strings.HasPrefix(got, "Line 1:  # Fit a line.") {
		t.Errorf("got %s", got)
	}
}

func TestTheWordAtFaultIsUnderlined(t *testing.T) {
	got := explained("%%\nα := 1\n\tf(α, αlpa)", Outcome{Report: "# cell\n./main.go:3:8: undefined: αlpa\n"}).Text()
	if want := "Line 3:  f(α, \x1b[4mαlpa\x1b[0m)\nundefined: αlpa\n"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheFoldKeepsTextAsTextAndIsTheSameInEveryRun(t *testing.T) {
	const report = "panic: <b>\n\ngoroutine 1 [running]:\nmain.f({0xc0001, 0x2?}, 0x3)\n\tmain.go:2 +0xde\n"
	if got := explained("%%\npanic(1)", Outcome{Report: report, Exit: "exit status 2"}).Fold(); !strings.Contains(got, "&lt;b&gt;") || strings.Contains(got, "0x") {
		t.Errorf("got %s", got)
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]bool{
		"%%\n%%": false, "! \n%%": true, "%\\": true, "//go:embed a.txt\nvar a string": true,
		"%% -n 1\nf()": false, "%%writefile a\n%%\n%%": false, "%%\nf(`\n //go:embed a`)": false, "": false,
	} {
		if got := Refusal(cell.Parse(1, source)) != nil; got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
