// Package workspace decides what a cell means, for the kernel on a machine and for the one in a browser.
//
// A cell goes in, and a complete program comes out. The kernel builds and runs it. The outcome goes in,
// and what to show comes out. The workspace remembers the declarations, and which file holds each variable.
package workspace

import (
	"cmp"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
)

// A Workspace is the memory of one kernel.
type Workspace struct {
	explain.Surroundings
	values *os.Root

	scope
	answers scope // the same declarations as an exercise's test sees them, with each var as it was written
	tests   scope // what those tests have declared
	turns   int
}

// New returns a workspace that keeps values in an empty folder of its own, which its programs can write to.
func New(values *os.Root) *Workspace {
	return &Workspace{values: values, scope: scope{}, answers: scope{}, tests: scope{}}
}

// A Turn is one cell on its way through the kernel.
type Turn struct {
	Cell     *cell.Cell
	Commands []cell.Command // those that the kernel carries out, before it builds the program
	Program  *Program       // nil if there is none to build

	// What to show. Begin gives Printed, and Failure for a cell that must not start. End gives the others.
	Printed string
	Notes   string
	Failure *explain.Explanation

	isTest bool // of an exercise
	serial int
	types  map[string]string // that the compiler has reported for variables which statements make
}

// reportFile is where a turn's program reports on its variables. The files that it stores them in have longer names.
func (t *Turn) reportFile() string { return strconv.Itoa(t.serial) }

func (t *Turn) note(format string, args ...any) { t.Notes += fmt.Sprintf(format+"\n", args...) }

// Begin carries out a cell's commands about names, and composes its program.
func (w *Workspace) Begin(c *cell.Cell) *Turn {
	w.turns++
	onlyDeclares := c.Lines[0] == declareCommand
	if onlyDeclares {
		c = cell.Parse(c.Number, strings.Join(c.Lines[1:], "\n"))
	}
	t := &Turn{Cell: c, Failure: explain.Refusal(c), isTest: isExerciseTest(c), serial: w.turns}
	if t.Failure != nil {
		w.Reject(t)
		return t
	}
	if onlyDeclares {
		w.acceptAnswers(c)
		return &Turn{Cell: cell.Parse(c.Number, "")} // so that the kernel does not run a script either
	}
	for _, command := range c.Commands {
		w.obey(t, command)
	}
	switch {
	case t.isTest:
		t.Program, t.Failure = w.composeTest(c)
	case len(c.Declarations) > 0 || hasWork(c):
		t.types = map[string]string{}
		t.Program = w.compose(t)
	}
	return t
}

// End takes note of how a turn ended. It returns false if the turn has a new program, to be tried in place of the last.
func (w *Workspace) End(t *Turn, o explain.Outcome) (isOver bool) {
	defer w.removeUnusedFiles()
	failed, p := o != explain.Outcome{}, t.Program
	neverStarted := failed && o.Exit == ""
	if p != nil && !t.isTest {
		if neverStarted && t.learnTypes(o.Report) {
			t.Program = w.compose(t)
			return false
		}
		t.Notes += explain.GapNotes(t.Cell, p.Code)
	}
	if failed {
		o.Report = withoutMarks(o.Report)
		t.Failure = explain.Explain(t.Cell, cmp.Or(p, &Program{}), o, w.Surroundings)
	}
	switch {
	case t.isTest && neverStarted:
	case t.isTest:
		w.endTest(t)
	case neverStarted:
		w.Reject(t)
	case p != nil:
		w.accept(t)
	}
	return true
}

// Reject takes note of a cell that was not run, and so declares nothing.
func (w *Workspace) Reject(t *Turn) {
	stale := slices.DeleteFunc(namesOf(t.Cell), func(name string) bool { return !w.has(name) })
	if len(stale) > 0 {
		list := strings.ReplaceAll(words.List(stale, "and"), "~", ".")
		t.Failure.Note("Until this cell runs, other cells use the earlier %s.", list)
	}
	w.loseNamesOf(t.Cell)
}

func (w *Workspace) loseNamesOf(c *cell.Cell) {
	for _, name := range namesOf(c) {
		if !w.has(name) {
			w.lose(name, "Cell [%d] would declare %s, but it failed: mend that cell and run it.", c.Number, name)
		}
	}
}

// namesOf returns the names that a cell would leave to later ones, less those of imports.
func namesOf(c *cell.Cell) (names []string) {
	var written []cell.Name
	for _, d := range c.Declarations.Of(token.CONST, token.TYPE, token.VAR, token.FUNC) {
		written = append(written, d.Names...)
	}
	for _, statement := range c.Statements {
		written = append(written, statement.Makes...)
	}
	for _, name := range written {
		if lasts(name.Text) && !slices.Contains(names, name.Text) {
			names = append(names, name.Text)
		}
	}
	return names
}

func (w *Workspace) removeUnusedFiles() {
	used := map[string]bool{}
	for _, v := range w.variables() {
		used[filepath.Base(v.File)] = true
	}
	entries, _ := fs.ReadDir(w.values.FS(), ".") // a file that stays only takes room, until the kernel ends
	for _, entry := range entries {
		if !used[entry.Name()] {
			_ = w.values.Remove(entry.Name())
		}
	}
}
