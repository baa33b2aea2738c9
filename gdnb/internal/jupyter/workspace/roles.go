package workspace

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// A role says what a statement such as x := 1 does to the name x.
type role int

const (
	// It is a local variable, and ends with the cell.
	local role = iota
	// It is a local variable, and then replaces whatever had its name.
	replaces
	// It sets the package's variable x, which functions can see. The compiler refuses this if the types differ.
	sets
	// It sets a new variable of the package, of the type that the compiler has reported.
	setsNew
	// Functions need a new variable of the package. The program does not compile, and so the compiler reports the type.
	asksType
)

// settleRoles finds the role of each name that the statements make.
func (p *Program) settleRoles(reportedTypes map[string]string) {
	before := p.scope.needs() // all that runs before the statement has set its variables
	for _, d := range p.cell.Declarations.Of(token.VAR) {
		before.addDeclaration(d)
	}
	p.roles = map[string]role{}
	for _, statement := range p.cell.Statements {
		if !statement.IsFunction { // which runs later
			before.add(statement.Uses)
		}
		for _, made := range statement.Makes {
			name := made.Text
			if _, isSettled := p.roles[name]; !isSettled {
				p.roles[name] = p.roleOf(name, statement, reportedTypes[name] != "", before.uses[name] != 0)
			}
		}
	}
	for _, name := range sortedKeys(p.roles) {
		switch p.roles[name] {
		case sets:
			p.needs.follow(cell.Uses{name: cell.Plainly})
		case setsNew: // an earlier variable gives up the name
			delete(p.needs.named, name)
		}
	}
}

func (p *Program) roleOf(name string, statement cell.Statement, isTypeReported, isUsedBefore bool) role {
	d, v := p.scope[name].declaration, p.scope[name].variable
	isVar := p.scope[name].is(token.VAR) || v != nil && v.isVar
	switch {
	case !lasts(name), isPredeclaredTypeOrValue(name):
		return local
	case !statement.IsVar && isVar && !isTypeReported:
		return sets
	case !statement.IsVar && (isVar || d != nil):
		return local
	case !p.isUsedByFunctions(name), d != nil:
		return replaces
	case isTypeReported && !isUsedBefore:
		return setsNew
	case isTypeReported && p.needs.uses[name] == 0: // only a function literal uses it
		return replaces
	case v != nil:
		return sets
	case !isTypeReported:
		return asksType
	}
	return replaces // and the compiler says that it is undefined where it is used too early
}

// isPredeclaredTypeOrValue finds names such as error and true, which later cells cannot do without.
func isPredeclaredTypeOrValue(name string) bool {
	object := types.Universe.Lookup(name)
	_, isFunction := object.(*types.Builtin)
	return object != nil && !isFunction
}

func (p *Program) isUsedByFunctions(name string) bool {
	inLiteral := slices.ContainsFunc(p.cell.Statements, func(s cell.Statement) bool {
		return s.IsFunction && s.Literals[0].Uses[name] != 0 && p.cell.Uses[name] != 0
	})
	if v := p.scope[name].variable; v != nil {
		return inLiteral || v.isMeantBy(p.needs.uses[name]&^cell.AsKey)
	}
	// A new name that is only seen before a dot is taken for a package's.
	return inLiteral || p.needs.uses[name]&cell.Plainly != 0 ||
		p.needs.uses[name]&cell.Called != 0 && types.Universe.Lookup(name) == nil
}

// learnTypes reads the types of variables from the compiler's refusal to set them, and reports whether any is new.
func (t *Turn) learnTypes(report string) (learnt bool) {
	pattern := regexp.MustCompile(`cannot use &(\S+)` + newValueMark + ` \(value of type \*(.+)\) as `)
	for _, match := range pattern.FindAllStringSubmatch(report, -1) {
		if name := match[1]; t.types[name] == "" {
			t.types[name], learnt = match[2], true
		}
	}
	return learnt
}
