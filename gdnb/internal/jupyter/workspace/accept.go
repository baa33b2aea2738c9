package workspace

import (
	"go/token"
	"io"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/keep"
)

// accept takes in the declarations of a cell that has compiled, and its variables if it has run to its end.
func (w *Workspace) accept(t *Turn) {
	c, p := t.Cell, t.Program
	w.declare(c.Declarations.Of(token.IMPORT, token.CONST, token.TYPE, token.FUNC))
	w.acceptAnswers(c)
	values, err := w.readReport(t)
	switch {
	case t.Failure == nil && (err == nil || !p.stores):
		w.acceptValues(t, values)
		return
	case t.Failure == nil:
		t.note("The cell ended before its last line, so no variable has changed.")
	case p.stores:
		t.Failure.Note("No variable has changed.")
	}
	w.loseNamesOf(c)
}

// readReport has a limit, because in grading the cell that wrote the file is not trusted.
func (w *Workspace) readReport(t *Turn) ([]keep.Value, error) {
	const mostBytes = 16 << 20
	file, err := w.values.Open(t.reportFile())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	report, err := io.ReadAll(io.LimitReader(file, mostBytes))
	if err != nil {
		return nil, err
	}
	return keep.ParseReport(string(report))
}

func (w *Workspace) acceptValues(t *Turn, values []keep.Value) {
	for _, value := range values {
		w.acceptValue(t, value)
	}
	for _, name := range sortedKeys(t.types) {
		if t.Program.roles[name] == local {
			t.note("This cell's %s has the type %s, and var %[1]s has another. "+
				"So later cells have var %[1]s, unchanged.", name, t.types[name])
		}
	}
	for _, name := range t.Cell.Locals {
		if w.scope[name] == (meaning{}) {
			w.lose(name, "%s was local to cell [%d]. To keep it, declare it outside all { }, "+
				"and a const or a type above any %%%% line.", name, t.Cell.Number)
		}
	}
}

func (w *Workspace) acceptValue(t *Turn, value keep.Value) {
	v := w.identify(t, value.Name)
	v.Value = value
	w.scope[v.Name] = meaning{variable: v}
	switch {
	case v.File != "":
		v.declaration, v.reliesOn, v.functions = nil, w.typesBehind(v), map[string]*cell.Declaration{}
		for _, function := range v.Functions {
			if name, isOwn := strings.CutPrefix(function, "main."); isOwn && t.Program.functions[name] != nil {
				v.functions[function] = t.Program.functions[name]
			}
		}
	case v.Origin == "" || v.declaration == nil:
		w.lose(v.Name, "Cell [%d] could not keep %s, because %s. "+
			"Make %[2]s in the cell that uses it, or write a func that makes it.", t.Cell.Number, v.Name, v.Obstacle)
	case v.cell == t.Cell:
		t.note("%s cannot be kept, because %s. Each cell that uses it computes it again.", v.Name, v.Obstacle)
		v.reliesOn, _ = t.Program.scope.inputsOf(v.declaration)
	}
}

// identify returns what is known of the variable that a program has reported under a name.
func (w *Workspace) identify(t *Turn, name string) *variable {
	v := &variable{cell: t.Cell, serial: t.serial}
	now, earlier := t.Program.scope[name], w.scope[name].variable
	switch {
	case now.is(token.VAR):
		v.isVar = true
		if len(now.declaration.EarlierUses) == 0 { // or it could not be computed again
			v.declaration = now.declaration
		}
	case earlier != nil && t.Program.roles[name] == local:
		*v = *earlier
	default:
		v.isVar = earlier != nil && earlier.isVar || isMadeByVar(t.Cell, name)
	}
	return v
}

func isMadeByVar(c *cell.Cell, name string) bool {
	hasName := func(made cell.Name) bool { return made.Text == name }
	isSuch := func(s cell.Statement) bool { return s.IsVar && slices.ContainsFunc(s.Makes, hasName) }
	return slices.ContainsFunc(c.Statements, isSuch)
}
