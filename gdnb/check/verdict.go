package check

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/base/display"
)

type verdict struct {
	function string
	mistake  string // its short name; empty if the function passed
	advice   string
	second   string // another mistake, which the class page does not count
	evidence string
	example  []row
	working  []string // the right steps for the example
	exact    bool     // the mistakes that it names give every result
	runaway  bool     // the function is still running
}

type row struct{ label, value string }

func (v verdict) passed() bool { return v.mistake == "" }

// Grading sets these. They are read before any of the student's code runs.
var (
	logPath   = os.Getenv("GDNB_CHECK_LOG") // gets a line for a failure: function, tab, mistake
	isGrading = logPath != "" || os.Getenv("NBGRADER_EXECUTION") != ""
)

// publish shows the verdict, and reports whether it is a pass. A learner's failed check lets the cell
// succeed, so that Run All goes on to the next exercise; under nbgrader it must fail the cell.
func (v verdict) publish() bool {
	display.Show(display.Output{Text: v.text(), HTML: v.html()})
	if v.passed() {
		return true
	}
	if logPath != "" {
		_ = os.WriteFile(logPath, []byte(v.function+"\t"+v.mistake), 0o600) // the score does not depend on it
	}
	// Only the end of the process stops a function that never returns.
	if isGrading || v.runaway && display.InNotebook() {
		os.Exit(1)
	}
	return false
}

func (v verdict) heading() (text, colour string) {
	switch v.mistake {
	case "":
		return "✓ " + v.function, "#009e73"
	case notAttempted:
		return "○ " + v.function + ": " + v.mistake, "#888888"
	}
	return "✗ " + v.function + ": " + v.mistake, "#d55e00"
}

const workingTitle = "The right steps for this input:"

// sentences gives the cause first, and then the evidence.
func (v verdict) sentences() []string {
	return slices.DeleteFunc([]string{v.advice, v.second, v.evidence}, func(text string) bool { return text == "" })
}

func (v verdict) text() string {
	heading, _ := v.heading()
	lines := slices.Concat([]string{heading}, v.sentences(), indented(table(v.example)))
	if v.working != nil {
		lines = slices.Concat(lines, []string{workingTitle}, indented(v.working))
	}
	return strings.Join(lines, "\n")
}

func table(rows []row) (lines []string) {
	width := 0
	for _, r := range rows {
		width = max(width, utf8.RuneCountInString(r.label))
	}
	for _, r := range rows {
		lines = append(lines, fmt.Sprintf("%-*s  %s", width, r.label, r.value))
	}
	return lines
}

func indented(lines []string) []string {
	return each(lines, func(line string) string { return "  " + line })
}

// html uses only the inline styles that JupyterLab keeps in an untrusted notebook, and leaves the
// colour of text to the theme.
func (v verdict) html() string {
	heading, colour := v.heading()
	var page strings.Builder
	fmt.Fprintf(&page, `<div style="border-left: 4px solid %s; padding: 4px 12px; margin: 4px 0"><b>%s</b>`,
		colour, display.Escape(heading))
	for _, sentence := range v.sentences() {
		page.WriteString("<br>" + display.Escape(sentence))
	}
	block := func(lines []string) {
		fmt.Fprintf(&page, `<pre style="margin: 8px 0 0; white-space: pre-wrap">%s</pre>`,
			display.Escape(strings.Join(indented(lines), "\n")+"\n"))
	}
	if v.example != nil {
		block(table(v.example))
	}
	if v.working != nil {
		page.WriteString(`<div style="margin-top: 8px">` + workingTitle + "</div>")
		block(v.working)
	}
	return page.String() + "</div>"
}
