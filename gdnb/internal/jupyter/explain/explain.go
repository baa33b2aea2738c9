// Package explain rewords a cell's failure: the cell's own line, what went wrong, and what to do.
// It needs no process or socket.
package explain

import (
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// An Outcome says how a cell's commands and program ended. It is zero if all went well.
type Outcome struct {
	Report  string // what the compiler or a command wrote, or the program's last words on stderr
	Exit    string // how the program ended, such as "exit status 2"; "" if it never started
	Stopped bool   // whether the user interrupted it
}

// Surroundings are where to look for what a wrong path or name may have meant. Without them there is no such hint.
type Surroundings struct {
	Folder  string // the working folder, as a path from the root of Files
	Files   fs.FS
	Exports func(path string) map[string][]string // of a package, as ExportedNames gives them
}

// A Program is what was made of a cell and of all that it needs. A report calls it main.go or main_test.go.
type Program interface {
	Locate(line, column int) cell.Place // both count from 1, and the column is 0 if there is none
	Import(name string) string          // the path that the notebook has imported under a name, or ""
	Names() []string                    // that the cell could use
	Absence(name string) string         // why it lacks a name that the notebook has or had, or ""
}

// An Explanation is a failure in a learner's terms.
type Explanation struct {
	Cell     *cell.Cell
	Problems []Problem
	Notes    []string // what the failure means for other cells
	Details  string   // Go's own report, unless it adds nothing
}

// A Problem is one thing to mend.
type Problem struct {
	Places          []cell.Place // the outermost call first
	Message, Remedy string
}

// A failure is all that is known of a cell that failed.
type failure struct {
	Cell *cell.Cell
	Program
	Outcome
	Surroundings
}

// Explain explains why a cell failed.
func Explain(c *cell.Cell, p Program, o Outcome, s Surroundings) *Explanation {
	f := failure{c, p, o, s}
	if f.Exit != "" {
		return f.crash()
	}
	return f.rejection()
}

// At returns the explanation of one problem, whose place may be nowhere.
func At(c *cell.Cell, place cell.Place, message, remedy string) *Explanation {
	return &Explanation{Cell: c, Problems: []Problem{{known(place), message, remedy}}}
}

// Note adds a note.
func (e *Explanation) Note(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

// No colour is used, so that the text suits any theme.
const bold, underline, plain = "\x1b[1m", "\x1b[4m", "\x1b[0m"

// Text returns the explanation for a terminal or a traceback.
func (e *Explanation) Text() string {
	var paragraphs, remedies []string
	for _, problem := range e.Problems {
		text := ""
		for _, place := range problem.Places {
			label := "Line"
			if place.Cell != e.Cell {
				label = fmt.Sprintf("Cell [%d], line", place.Cell.Number)
			}
			text += fmt.Sprintf("%s %d:  %s\n", label, place.Line+1, quote(place))
		}
		text += problem.Message
		if problem.Remedy != "" && !slices.Contains(remedies, problem.Remedy) {
			text += "\n" + bold + problem.Remedy + plain
			remedies = append(remedies, problem.Remedy)
		}
		paragraphs = append(paragraphs, text)
	}
	if len(e.Notes) > 0 {
		paragraphs = append(paragraphs, strings.Join(e.Notes, "\n"))
	}
	return strings.Join(paragraphs, "\n\n")
}

// quote returns a place's line with the word at its column underlined. It shortens a long one.
func quote(place cell.Place) string {
	const most = 120
	before, word, after := "", "", place.Text()
	if 0 <= place.Column && place.Column < len(after) {
		before, after = after[:place.Column], after[place.Column:]
		word = regexp.MustCompile(`^(?:[\pL\p{Nd}_]+|.)`).FindString(after)
		word, after = underline+word+plain, after[len(word):]
	}
	if runes := []rune(before); len(runes) > most {
		before = "…" + string(runes[len(runes)-most:])
	}
	if runes := []rune(after); len(runes) > most {
		after = string(runes[:most]) + "…"
	}
	return strings.TrimSpace(before + word + after)
}

// Fold returns the details as HTML that starts closed, or "". It survives in a notebook that is not trusted.
func (e *Explanation) Fold() string {
	if e.Details == "" {
		return ""
	}
	const fold = `<details><summary style="cursor:pointer">Go's own report</summary><pre>%s</pre></details>`
	return fmt.Sprintf(fold, html.EscapeString(e.Details))
}

// details keeps both ends of a long report, less the addresses in a trace, which differ from run to run.
func details(report string) string {
	const most = 200
	report = regexp.MustCompile(`(?m)(\.(?:go|s):\d+) (?:\+0x|fp=).*$`).ReplaceAllString(report, "$1")
	report = regexp.MustCompile(`(?m)\(\{*0x[^()]*\)$`).ReplaceAllString(report, "(...)")
	lines := strings.Split(strings.TrimSpace(report), "\n")
	if len(lines) > most {
		lines = slices.Replace(lines, most/2, len(lines)-most/2, "…")
	}
	return strings.Join(lines, "\n")
}

// known drops the places that are nowhere.
func known(places ...cell.Place) []cell.Place {
	return slices.DeleteFunc(places, func(place cell.Place) bool { return place.Cell == nil })
}
