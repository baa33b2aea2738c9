package workspace

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
)

// An exercise's test is built from declarations alone, and loads no stored value. So grading need not run
// any other cell, and a student who runs the test herself gets the result that grading will get.

// declareCommand is the first line that grading gives every cell but the tests. Nothing of such a cell runs.
const declareCommand = "%declare"

func isExerciseTest(c *cell.Cell) bool {
	return regexp.MustCompile(`(?m)^\s*//\s*TEST\b.*\spoints?\.?\s*$`).MatchString(c.Code)
}

// acceptAnswers remembers a cell's declarations for the tests.
func (w *Workspace) acceptAnswers(c *cell.Cell) {
	w.answers.declare(c.Declarations)
	for _, d := range c.Declarations {
		for _, use := range d.EarlierUses {
			w.answers.lose(use.Text, "var %s is computed from an earlier %[1]s, which a test cannot see. "+
				"Give one of them another name.", use.Text)
		}
	}
	for _, statement := range c.Statements {
		for _, made := range statement.Makes {
			if statement.IsVar || !w.answers.has(made.Text) {
				w.answers.lose(made.Text, "A statement makes %s, and a test sees only declarations. "+
					"Write var %[1]s = … at the top of a cell.", made.Text)
			}
		}
	}
}

// An exam is a test together with the answers that it needs.
type exam struct {
	*Program
	said    permissions
	answers *needs
}

// composeTest makes the program of an exercise's test, or says why the answers cannot be tested.
func (w *Workspace) composeTest(c *cell.Cell) (*Program, *explain.Explanation) {
	p := newProgram(c, w.tests)
	p.needs.uses.Add(c.Uses)
	e := exam{p, permissionsOf(c), w.answers.needs()}
	asked := maps.Clone(p.needs.uses)
	maps.DeleteFunc(asked, func(name string, _ cell.Use) bool { return e.isTheTests(name) })
	e.answers.follow(asked)
	if place, message := e.objection(asked); message != "" {
		return nil, explain.At(c, place, "not allowed: "+message, "")
	}

	p.writeStatements(nil)
	p.writeDeclarations()
	for _, d := range inOrder(p.needs.declarations.Of(token.VAR)) {
		p.copyDeclaration(d, p.scope.withoutTakenNames(d))
	}
	for _, d := range inOrder(e.answers.declarations.Of(token.CONST, token.TYPE, token.FUNC, token.VAR)) {
		e.writeAnswer(d)
	}
	p.writeMain("")
	p.finish(e.writeImports)
	p.scope = w.with(c) // from here on it only serves to explain a failure
	p.Runs, p.computesAgain = true, e.answers.variableNames()
	return p, nil
}

// endTest takes note of a test that has compiled.
func (w *Workspace) endTest(t *Turn) {
	w.tests.declare(t.Cell.Declarations)
	if names := t.Program.computesAgain; t.Failure != nil && len(names) > 0 {
		const note = "A test computes each var again from its declaration, so it does not see later changes to %s."
		t.Failure.Note(note, words.List(names, "or"))
	}
}

// isTheTests reports whether a name has a meaning in the test that no other cell can change.
func (e exam) isTheTests(name string) bool {
	isGos := e.needs.uses[name] != 0 && types.Universe.Lookup(name) != nil || e.usesPackage(name) && pathOf(name) != ""
	return e.scope.has(name) || isGos && !e.said[name]
}

// objection returns the first thing that the answers use and must not, or "".
func (e exam) objection(asked cell.Uses) (place cell.Place, message string) {
	for _, name := range sortedKeys(asked) {
		if loss := e.answers.in[name].loss; loss != "" && asked[name] != cell.AsKey {
			return cell.Place{}, loss
		}
	}
	for _, d := range e.answers.declarations {
		for _, name := range sortedKeys(d.Uses) {
			if message := e.objectionTo(name, d); message != "" {
				return d.Place(), message
			}
		}
	}
	return cell.Place{}, ""
}

func (e exam) objectionTo(used string, in *cell.Declaration) string {
	name, member, hasDot := strings.Cut(used, ".")
	answered, user := e.answers.in[name], strings.ReplaceAll(in.Name(), "~", ".")
	path := cmp.Or(pathOf(name), name)
	isGos := types.Universe.Lookup(name) != nil || pathOf(name) != "" && in.Uses[name] == cell.BeforeDot
	switch {
	case answered.is(token.IMPORT):
		path = answered.declaration.Path
	case answered.declaration != nil:
		return ""
	case e.isDeclaredByTest(name):
		return fmt.Sprintf("%s uses %s, which belongs to the test.", user, name)
	case answered.loss != "" && !isGos && in.Uses[name] != cell.AsKey:
		return answered.loss
	}
	if hasDot && !e.said.allow(path, member) {
		return fmt.Sprintf("%s uses %s.%s, and this answer must do without it.", user, cell.PackageName(path), member)
	}
	return ""
}

func (e exam) isDeclaredByTest(name string) bool {
	isUsualImport := e.scope[name].is(token.IMPORT) && cell.PackageName(e.Import(name)) == name
	return e.scope.has(name) && !isUsualImport || name == "main" || strings.Contains(name, mark)
}

// inOrder returns declarations in the order in which their cells ran.
func inOrder(declarations []*cell.Declaration) []*cell.Declaration {
	return slices.SortedFunc(slices.Values(declarations), func(a, b *cell.Declaration) int {
		return cmp.Or(a.Cell.Number-b.Cell.Number, a.From-b.From)
	})
}

// writeAnswer gives other names to those of the notebook's that the test needs for itself, such as a var math.
func (e exam) writeAnswer(d *cell.Declaration) {
	renamed := e.answers.in.withoutTakenNames(d)
	for _, name := range d.Identifiers() {
		if e.answers.in.has(name.Text) && e.isTheTests(name.Text) && renamed[name.Span] == "" {
			renamed[name.Span] = name.Text + mark
		}
	}
	e.copyDeclaration(d, renamed)
}

func (e exam) writeImports() {
	e.Program.writeImports()
	for _, name := range sortedKeys(e.answers.uses) {
		m := e.answers.in[name]
		switch {
		case !m.is(token.IMPORT) || e.answers.uses[name]&cell.BeforeDot == 0:
		case e.isTheTests(name):
			e.write("import %s%s %q", name, mark, m.declaration.Path)
		default:
			e.write("import %s %q", name, m.declaration.Path)
		}
	}
}
