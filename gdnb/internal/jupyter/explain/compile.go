package explain

import (
	"cmp"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// A rule gives the remedy for the messages that match a regular expression, whose groups are $1 and so on.
// Expressions are compiled when they are needed, because the kernel's launcher starts three times for each cell.
type rule struct{ pattern, remedy string }

func remedyFor(message string, rules ...rule) string {
	for _, r := range rules {
		pattern := regexp.MustCompile(r.pattern)
		if match := pattern.FindStringSubmatchIndex(message); match != nil {
			return string(pattern.ExpandString(nil, r.remedy, message, match))
		}
	}
	return ""
}

func find(pattern, text string) []string { return regexp.MustCompile(pattern).FindStringSubmatch(text) }

func findAll(pattern, text string) [][]string {
	return regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
}

const powerRemedy = "Go has no power operator: write x*x, or math.Pow(x, y)."

var compilerRules = []rule{
	{`declared and not used: (\S+)`, "Go refuses an unused variable: use $1, as in fmt.Println($1), or remove it."},
	{`^(.{1,60}?) \(.*\) is not used`, "A value is shown only on the last line of a cell: write fmt.Println($1)."},
	{`is not used`, "A value is shown only on the last line of a cell: pass this one to fmt.Println."},
	{`^cannot use &(\S+) \(value of type \*(.+)\) as \*(.+) value in assignment`,
		"Functions and earlier lines of this cell use $1 with the type $3: " +
			"give the new $2 another name, or a cell of its own."},
	{`^(\S+) \(type\) is not an expression`,
		"$1 is the name of a type. If you meant a variable, give it another name."},
	{`index -1 .*must not be negative`, "Go does not count from the end: the last element of w is w[len(w)-1]."},
	{`index -(\d+) .*must not be negative`, "Go does not count from the end: write w[len(w)-$1]."},
	{`cannot index (\S+) \(.*dataframe\.DataFrame\)`,
		`A column is $1.Col("name"), and its numbers are $1.Col("name").Float().`},
	{`cannot index (\S+) \(.*gdnb\.Data\)`,
		`A column is $1.Column("name"), the rows are $1.X(), and the targets are $1.Y().`},
	{`assignment mismatch: 1 variable but (\S+) returns 2 values`,
		"If the second value is an error, write gdnb.Must($1(…)); otherwise give each value a name."},
	{`^multiple-value .* error\)\)`, "It returns an error too: put gdnb.Must(…) around the call."},
	{`assignment mismatch`,
		"Put as many names on the left as there are values on the right, with _ for one that you do not need."},
	{`mismatched types (int and float64|float64 and int)|type int\) as float64|truncated to int|\(truncated\)`,
		"Go never mixes int and float64: convert the integer with float64(…), or write 1.0 for 1."},
	{`type float64\) (as int|must be integer)`, "A count or an index is an int: convert the number with int(…)."},
	{`mismatched types \[\]|operator . not defined on .* of type \[\]`,
		"Arithmetic does not work on a whole slice. Write a loop, or use floats.Scale, floats.Add and the like."},
	{`operator \^ not defined`, powerRemedy},
	{`^cannot use .* as (\S+) value`, "Give a value of type $1 here."},
	{`no new variables`, "The name exists already: assign to it with = in place of :=."},
	{`(?:not enough|too many) arguments in call to (\S+)`,
		`Give $1 the arguments listed under "want"; Shift+Tab on its name describes them.`},
	{`missing return`, "End the function with a return statement."},
	{`^main redeclared`, "Keep either the statements or func main."},
	{`^(\S+) (?:redeclared|already declared)`,
		"Choose another name, or make the kernel forget an earlier $1 with %rm $1."},
	{`is not in std|no required module|cannot find module|could not import|unrecognized import|` +
		`dial tcp|GOPROXY|: reading https?:`,
		"Check the import's spelling and the network; " +
			"if proxy.golang.org is out of reach, name a mirror with %env GOPROXY ADDRESS."},
	{`build constraints exclude all Go files`, "If the package needs cgo, turn that on with %env CGO_ENABLED 1."},
}

// rejection explains a cell that did not compile, or whose command failed.
func (f failure) rejection() *Explanation {
	if f.Stopped {
		const message = "The cell was interrupted before its Go code started."
		return At(f.Cell, cell.Place{}, message, "Run it again when you are ready.")
	}
	e := &Explanation{Cell: f.Cell, Problems: f.compilerProblems(), Details: details(f.Report)}
	if len(e.Problems) == 0 {
		return f.commandFailure(e.Details)
	}
	if places := e.Problems[0].Places; len(places) > 0 && places[0].Cell != f.Cell && places[0].In != nil {
		const note = "This cell needs a %s of cell [%d], which no longer compiles. Mend it there, and run that cell."
		e.Note(note, places[0].In.Kind, places[0].Cell.Number)
	}
	return e
}

// commandFailure explains the failure of one of GoNB's commands, or of the go command.
func (f failure) commandFailure(report string) *Explanation {
	message := strings.TrimPrefix(report, "executing special commands in cell: ")
	// The go command lists a chain of imports, and its last line gives the cause.
	if strings.HasPrefix(message, "failed to run") || strings.HasPrefix(message, "package ") {
		message = strings.TrimPrefix(strings.TrimSpace(message[strings.LastIndex(message, "\n")+1:]), "imports ")
	} else {
		report = ""
	}
	var place cell.Place
	for _, d := range f.Cell.Declarations.Of(token.IMPORT) {
		if strings.HasPrefix(message, d.Path+":") {
			place = d.Place()
		}
	}
	e := At(f.Cell, place, message, remedyFor(message, compilerRules...))
	e.Details = report
	return e
}

func (f failure) compilerProblems() (problems []Problem) {
	const most = 4
	for _, match := range findAll(`(?m)^(?:\./)?main(?:_test)?\.go:(\d+)(?::(\d+))?: (.*(?:\n\t.*)*)`, f.Report) {
		line, _ := strconv.Atoi(match[1])
		column, _ := strconv.Atoi(match[2])
		// Further lines that name a file are of no use without it.
		message := regexp.MustCompile(`\n\t.*\.go:\d+.*| at \S*\.go:\d+(:\d+)?`).ReplaceAllString(match[3], "")
		isRepeated := slices.ContainsFunc(problems, func(p Problem) bool { return p.Message == message })
		if isRepeated || message == "too many errors" {
			continue
		}
		place := f.Locate(line, column)
		remedy := cmp.Or(f.nameRemedy(message, place), remedyFor(message, compilerRules...))
		if strings.Contains(message, "cannot indirect") && strings.Contains(place.Text(), "**") {
			remedy = powerRemedy // Go reads x**2 as x times what 2 points to
		}
		remedy = cmp.Or(remedy, "Mend this line, and run the cell again.")
		problems = append(problems, Problem{known(place), message, remedy})
		if strings.Contains(message, "redeclared") { // what follows may be about either declaration
			break
		}
	}
	// A variable is often unused only because of another mistake.
	isUnused := func(p Problem) bool { return strings.HasPrefix(p.Message, "declared and not used") }
	if others := slices.DeleteFunc(slices.Clone(problems), isUnused); len(others) > 0 {
		problems = others
	}
	return problems[:min(len(problems), most)]
}
