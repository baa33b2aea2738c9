package workspace

import (
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// mark is a letter that nobody types. Every name that the workspace makes up ends in it and perhaps a number,
// so that it cannot be one of the notebook's, and so that messages can be rid of it.
const (
	mark         = "ʹ"
	newValueMark = mark + "0" // on the value that a statement sets a variable to
)

func withoutMarks(text string) string {
	return regexp.MustCompile(mark+`\d*`).ReplaceAllString(text, "")
}

// A Program is the Go file that is made of a cell and of all that it needs.
type Program struct {
	Code string // it lacks the imports that a cell need not write
	Runs bool   // if not, it is enough to compile it

	cell          *cell.Cell
	before, scope scope // without the cell's declarations, and with them
	needs         *needs
	roles         map[string]role
	functions     map[string]*cell.Declaration // by the names under which the running program reports them
	literals      []*cell.Declaration          // those of the functions that are wrapped
	stores        bool
	computesAgain []string // the notebook's variables, in the test of an exercise

	lines    []line
	packages []string // that made-up code imports, each under its number
}

// A line of the program is made up, or is part of a cell's line with each byte in its own column.
type line struct {
	text  string
	place cell.Place
}

// write adds a line of made-up code.
func (p *Program) write(format string, args ...any) { p.writeFor(cell.Place{}, format, args...) }

// writeFor adds a line of made-up code whose errors belong to a place.
func (p *Program) writeFor(place cell.Place, format string, args ...any) {
	p.lines = append(p.lines, line{fmt.Sprintf(format, args...), place})
}

// edits give new text for some parts of a cell.
type edits map[cell.Span]string

// copy adds a part of a cell.
func (p *Program) copy(c *cell.Cell, span cell.Span, in *cell.Declaration, changed edits) {
	text := c.Code[span.From:span.To]
	lastFirst := func(a, b cell.Span) int { return b.From - a.From }
	for _, part := range slices.SortedFunc(maps.Keys(changed), lastFirst) {
		text = text[:part.From-span.From] + changed[part] + text[part.To-span.From:]
	}
	place := c.Place(span.From)
	place.In = in
	for text := range strings.SplitSeq(strings.Repeat(" ", place.Column)+text, "\n") {
		p.lines = append(p.lines, line{text, place})
		place.Line++
	}
}

// copyDeclaration adds a declaration. The brackets let it start on a line of its own.
func (p *Program) copyDeclaration(d *cell.Declaration, changed edits) {
	if d.Kind != token.FUNC && d.Kind != token.CONST {
		p.write("%s (", d.Kind)
		defer p.write(")")
	}
	p.copy(d.Cell, d.Span, d, changed)
}

// finish puts the imports in front, now that they are known.
func (p *Program) finish(writeImports func()) {
	body := p.lines
	p.lines = nil
	writeImports()
	p.lines = append(p.lines, body...)

	var code strings.Builder
	for _, line := range p.lines {
		code.WriteString(line.text + "\n")
	}
	p.Code = code.String()
}

// Locate returns the place in a cell of a line and column of the program.
// These count from 1, as in Go's messages, and the column is 0 if there is none.
func (p *Program) Locate(line, column int) cell.Place {
	if line < 1 || line > len(p.lines) {
		return cell.Place{}
	}
	text, place := p.lines[line-1].text, p.lines[line-1].place
	place.Column = -1
	if 0 < column && column <= len(text) {
		place.Column = len(withoutMarks(withoutWrappers(text[:column-1])))
	}
	return place
}

// Import returns the path of the package that the notebook has imported under a name, or "".
func (p *Program) Import(name string) string {
	if m := p.scope[name]; m.is(token.IMPORT) {
		return m.declaration.Path
	}
	return ""
}

// Names returns the names that the cell could use.
func (p *Program) Names() []string { return p.scope.Names() }

// Absence says why the program lacks a name that the notebook has or had, or returns "".
func (p *Program) Absence(name string) string {
	if v := p.scope[name].variable; v != nil {
		const reason = "%s has the type %s, which has no fields or methods: pass it to a function."
		return fmt.Sprintf(reason, name, shortType(v.Type))
	}
	return p.scope[name].loss
}
