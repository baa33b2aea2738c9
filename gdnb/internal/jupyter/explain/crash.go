package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/base/wrongpath"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

var crashStarts = []string{
	"panic: ", "fatal error: ", "SIGQUIT: quit", "runtime: goroutine stack exceeds", "runtime: out of memory",
}

// CrashStart returns where, in a piece of a program's stderr, Go's report of a crash starts, or -1.
func CrashStart(text string) int {
	first := -1
	for _, start := range crashStarts {
		if at := strings.Index(text, start); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

var crashRules = []rule{
	{`index out of range \[-?\d+\] with length 0`,
		"The slice is empty: create it with make([]float64, n), or fill it with append."},
	{`index out of range \[\d+\] with length (\d+)`, "Indexes start at 0, so keep this one below the length, $1."},
	{`index out of range|slice bounds out of range`, "Keep the index between 0 and the length of the slice."},
	{`integer divide by zero`, "Make sure that the divisor is not 0."},
	{`entry in nil map`, "Create the map first, as in m := map[string]float64{}."},
	{`nil pointer dereference`, "Something on this line was declared and never given a value: give it one first."},
	{`stack overflow`, "A function calls itself without end: give it a case in which it stops."},
	{`deadlock`, "The cell waits for something that nothing will send: check its channels and locks."},
	{`out of memory|len out of range`, "The cell asked for more memory than there is: check the size."},
	{`^not attempted$`, `Put your code in place of panic("not attempted"), and run that cell.`},
}

// trace reads the calls of the goroutine that matters, the innermost first: the one that crashed, or for an interrupt
// the cell's own. It returns all their functions, and the places of those that are in cells.
func (f failure) trace() (functions []string, places []cell.Place) {
	header := `[1-9]\d*` // 0 is the runtime's
	if f.Stopped {
		header = "1"
	}
	block := regexp.MustCompile(`(?m)^goroutine ` + header + ` .*\n(?:.+\n?)+`).FindString(f.Report)
	for _, call := range findAll(`(?m)^(\S.*)\n\t(.+):(\d+)(?: .*)?$`, block) {
		functions = append(functions, call[1])
		if file := call[2]; file == "main.go" || file == "main_test.go" {
			line, _ := strconv.Atoi(call[3])
			places = append(places, known(f.Locate(line, 0))...)
		}
	}
	return functions, places
}

// crash explains a program that started and failed.
func (f failure) crash() *Explanation {
	e := &Explanation{Cell: f.Cell, Details: details(f.Report + "\n" + f.Exit)}
	functions, places := f.trace()
	var p Problem
	if len(places) > 0 {
		p.Places = slices.Compact([]cell.Place{places[len(places)-1], places[0]})
	}
	reports := findAll(`(?:panic|fatal error): (.*(?:\n\t.*)*)`, f.Report)
	switch {
	case f.Stopped:
		p.Message = "The cell was interrupted."
		p.Remedy = "If it would never have ended, check the condition of its loop; otherwise run it again."
	case len(reports) > 0 && len(functions) > 0:
		report := reports[len(reports)-1][1] // the last is Go's: the program may have printed the same words
		p.Message = regexp.MustCompile(`^runtime error: | \[recovered.*\]$`).ReplaceAllString(report, "")
		p.Message = strings.ReplaceAll(p.Message, "\n\t", "\n")
		p.Remedy = cmp.Or(f.pathRemedy(p.Message), remedyFor(p.Message, crashRules...))
		if name := missingColumn(p, functions); name != "" {
			p.Message = "The table has no column " + name + "."
			p.Remedy = "Print the table's Names(), and copy the name exactly, capitals too."
		}
		if isTheLibrarys(report, functions) {
			e.Details = "" // and it says what to change
		} else if p.Remedy == "" {
			p.Remedy = "The program stopped itself with this message: mend what it names, and run the cell again."
		}
	case f.Exit == "signal: killed":
		p.Message, p.Remedy = "The system ended the cell, most likely for lack of memory.", "Try it on less data."
	default:
		p.Message = "The cell ended with a failure, as a failed test, os.Exit and log.Fatal do."
		p.Remedy = "Its reason, if it gave one, is printed above."
	}
	e.Problems = []Problem{p}
	return e
}

// isTheLibrarys reports whether gdnb itself panicked on purpose.
func isTheLibrarys(report string, functions []string) bool {
	for _, function := range functions {
		if !strings.HasPrefix(function, "panic(") && !strings.HasPrefix(function, "runtime.") {
			return strings.HasPrefix(function, cell.Module+"/") && !strings.HasPrefix(report, "runtime error: ")
		}
	}
	return false
}

// missingColumn knows gota's way with a column that is not there: an empty series, whose first use crashes.
func missingColumn(p Problem, functions []string) string {
	inSeries := func(function string) bool { return strings.Contains(function, "go-gota/gota/series.") }
	if !strings.Contains(p.Message, "nil pointer") || !slices.ContainsFunc(functions, inSeries) {
		return ""
	}
	var names []string
	for _, place := range p.Places {
		for _, match := range findAll(`\bCol\("([^"]*)"\)`, place.Text()) {
			names = append(names, words.Quote(match[1]))
		}
	}
	return cmp.Or(words.List(names, "or"), "of the name that Col was given")
}

// pathRemedy gives the remedy if a program's message is the system's word on a wrong path.
func (f failure) pathRemedy(message string) string {
	match := find(`^(?:.*: )?(?:open|stat|read) (.+): (no such file or directory|is a directory)$`, message)
	switch {
	case match == nil:
		return ""
	case match[2] == "is a directory":
		return words.Quote(match[1]) + " is a folder: name a file in it."
	case f.Files == nil:
		return "Check the path, which starts from the notebook's folder."
	}
	hint := wrongpath.Hint(f.Files, f.Folder, match[1])
	if !strings.HasSuffix(hint, "?") {
		hint += "."
	}
	return "Check the path: " + hint
}
