package workspace

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// The packages that only made-up code calls.
const (
	keepPackage     = cell.Module + "/gdnb/internal/jupyter/keep"
	lastLinePackage = cell.Module + "/gdnb/internal/app/lastline"
)

// Helpers are those packages.
var Helpers = []string{keepPackage, lastLinePackage}

// Packages are the helpers, and those that a cell uses by name alone.
var Packages = slices.Concat(cell.Packages, Helpers)

// hasWork reports whether a cell does more than declare.
func hasWork(c *cell.Cell) bool {
	return len(c.Statements) > 0 || c.Command("%exec") != nil || c.Command("%test") != nil
}

// compose makes a turn's program. In order, it loads the variables that the cell needs, computes those that could
// not be stored, computes the cell's own, runs the statements, and stores every variable that it then has.
func (w *Workspace) compose(t *Turn) *Program {
	c := t.Cell
	p := newProgram(c, w.scope)
	p.settleRoles(t.types)
	p.needs.uses.Add(c.Uses)
	hasVars := len(c.Declarations.Of(token.VAR)) > 0
	p.Runs = hasVars || hasWork(c) || c.Declarations.HasFunc("init") || c.Declarations.HasFunc("main")
	p.stores = p.Runs && (hasVars || len(p.needs.variables)+len(p.roles) > 0)

	// The statements come first, since the compiler reports only its first ten errors.
	p.writeStatements(t.types)
	p.writeDeclarations()
	p.writeVariables()
	p.writeWrappers()
	p.writeMain(filepath.Join(w.values.Name(), t.reportFile()))
	p.finish(p.writeImports)
	return p
}

// newProgram finds what a cell needs of a scope.
func newProgram(c *cell.Cell, before scope) *Program {
	p := &Program{cell: c, before: before, scope: before.with(c), functions: map[string]*cell.Declaration{}}
	p.needs = p.scope.needs()
	for _, d := range c.Declarations {
		p.needs.addDeclaration(d)
		for _, use := range d.EarlierUses {
			if earlier := before[use.Text].variable; earlier != nil {
				p.needs.addVariable(earlier)
			}
		}
	}
	p.needs.follow(c.Uses)
	p.needs.follow(cell.Uses{executedBy(c): cell.Called})
	p.needs.followPrefix("init_") // GoNB's name for an init function that every cell has
	for _, m := range p.scope {
		if m.declaration != nil && isUnnamedImport(m.declaration) {
			p.needs.addDeclaration(m.declaration)
		}
	}
	return p
}

// executedBy returns the function that a cell's %exec names, or "".
func executedBy(c *cell.Cell) string {
	if command := c.Command("%exec"); command != nil && len(command.Arguments()) > 0 {
		return command.Arguments()[0]
	}
	return ""
}

func (p *Program) usesPackage(name string) bool { return p.needs.uses[name]&cell.BeforeDot != 0 }

func (p *Program) writeImports() {
	p.write("package main")
	usesUndeclaredExport := slices.ContainsFunc(sortedKeys(p.needs.uses), func(name string) bool {
		isExport := token.IsExported(name) && token.IsIdentifier(name)
		return isExport && p.needs.uses[name] != cell.AsKey && !p.scope.has(name)
	})
	for _, d := range p.needs.declarations.Of(token.IMPORT) {
		if d.Name() == "_" || d.Name() == "." && usesUndeclaredExport || p.usesPackage(d.Name()) {
			p.copyDeclaration(d, nil)
		} else { // so that it is fetched, or found to be wrong, in the cell that has it
			p.writeFor(d.Place(), "import _ %q", d.Path)
		}
	}
	// If a variable is a *rand.Rand of math/rand, then rand does not mean math/rand/v2.
	named := map[string]bool{}
	for i, path := range p.packages {
		p.write("import %s %q", alias(i), path)
		name := cell.PackageName(path)
		if p.usesPackage(name) && !p.scope.has(name) && !named[name] && !strings.Contains(path, ".") {
			p.write("import %q", path)
			named[name] = true
		}
	}
}

// writeDeclarations writes the constants, the types and the functions.
func (p *Program) writeDeclarations() {
	for _, d := range p.needs.declarations.Of(token.CONST, token.TYPE, token.FUNC) {
		renamed := edits{}
		if d.Kind == token.FUNC {
			name := p.nameOfFunction(d)
			p.functions[name] = d
			if name != d.Name() {
				renamed[d.Names[0].Span] = " " + name
			}
		} else if d.Cell != p.cell {
			renamed = p.scope.withoutTakenNames(d)
		}
		p.copyDeclaration(d, renamed)
	}
}

// withoutTakenNames puts _ in place of the names that later declarations have taken.
func (s scope) withoutTakenNames(d *cell.Declaration) edits {
	blanks := edits{}
	for _, name := range d.Names {
		if s[name.Text].declaration != d {
			blanks[name.Span] = "_"
		}
	}
	return blanks
}

func (p *Program) nameOfFunction(d *cell.Declaration) string {
	switch name := d.Name(); {
	case d.Cell != p.cell && p.scope[name].declaration != d: // only a variable still holds it
		return fmt.Sprint(cmp.Or(name, "literal"), mark, 1+slices.Index(p.needs.declarations, d))
	case name == "main":
		return "main" + mark
	case strings.HasPrefix(name, "init_"):
		return "init"
	}
	return d.Name()
}

func (p *Program) writeStatements(reportedTypes map[string]string) {
	c := p.cell
	if c.Declarations.HasFunc("main") && len(c.Statements) == 0 {
		return
	}
	p.write("func main%s() {", mark)
	for _, statement := range c.Statements {
		p.writeStatement(statement)
	}
	if function := executedBy(c); function != "" {
		p.writeFor(c.Line(c.Command("%exec").Line), "%s()", function)
	}
	p.write("}")
	for _, name := range sortedKeys(p.roles) {
		if p.roles[name] == setsNew {
			p.write("var %s %s", name, reportedTypes[name])
		}
	}
}

func (p *Program) writeStatement(statement cell.Statement) {
	if statement.IsShown {
		p.write("%s(", p.qualify(lastLinePackage+".Show"))
		p.copy(p.cell, statement.Span, nil, nil)
		p.lines[len(p.lines)-1].text += ")"
		return
	}
	changed := p.wrapLiterals(statement.Literals)
	for _, name := range statement.Makes {
		if p.roles[name.Text] >= sets {
			changed[name.Span] = name.Text + newValueMark
		}
	}
	p.copy(p.cell, statement.Span, nil, changed)
	for _, made := range statement.Makes {
		switch name := made.Text; p.roles[name] {
		case local:
			p.write("_ = %s", name)
		case asksType:
			p.write("var _ struct{} = &%s%s", name, newValueMark)
		case sets, setsNew: // pointers are assignable only if the types are the same
			const set = "{ pointer%[3]s := &%[1]s; pointer%[3]s = &%[1]s%[2]s; %[1]s = *pointer%[3]s }"
			p.writeFor(p.cell.Line(p.cell.Place(made.From).Line), set, name, newValueMark, mark)
			fallthrough
		case replaces:
			p.write("%s(%q, &%[2]s)", p.keep("Hold"), name)
		}
	}
}

func (p *Program) writeMain(reportFile string) {
	isGoTest := p.cell.Command("%test") != nil
	switch {
	case !isGoTest:
		p.write("func main() {")
	case p.cell.Declarations.HasFunc("TestMain"):
		return
	default:
		p.write("func TestMain(m *%s) {", p.qualify("testing.M"))
	}
	if p.usesPackage("flag") {
		p.write("%s()", p.qualify("flag.Parse"))
	}
	p.write("main%s()", mark)
	if isGoTest {
		p.write("if m.Run() != 0 { return } // Go then exits with that status")
	}
	if p.stores {
		p.write("%s(%q)", p.keep("Store"), reportFile)
	}
	p.write("}")
}
