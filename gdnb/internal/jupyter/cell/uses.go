package cell

import (
	"go/ast"
	"slices"
)

// Uses are the names that some code takes from outside itself, and how. The names after a dot are there as "rand.Seed".
type Uses map[string]Use

// A Use is a set of ways to use a name.
type Use int

// The ways to use a name.
const (
	Plainly   Use = 1 << iota
	BeforeDot     // as a package, or as a value with fields or methods
	Called
	AsKey // before a colon in braces: a field's name, unless the braces are a map's
)

// Add adds other uses to these.
func (u Uses) Add(other Uses) {
	for name, use := range other {
		u[name] |= use
	}
}

// Mentions are the names in some code.
type Mentions struct {
	Uses   Uses
	Locals []string // those that it declares within itself, at any depth
}

func mentionsIn(code ast.Node) Mentions {
	m := Mentions{Uses: Uses{}}
	walkNames(code, func(ident *ast.Ident, use Use, member string) {
		switch {
		case ident.Name == "_":
		case !isDeclaredIn(code, ident):
			m.Uses[ident.Name] |= use
			if member != "" {
				m.Uses[ident.Name+"."+member] = Plainly
			}
		case !slices.Contains(m.Locals, ident.Name):
			m.Locals = append(m.Locals, ident.Name)
		}
	})
	return m
}

// isDeclaredIn relies on the parser, which has matched names to their declarations without types.
// A function that calls itself finds its name outside, as it does any other function's.
func isDeclaredIn(code ast.Node, ident *ast.Ident) bool {
	if ident.Obj == nil || ident.Obj.Kind == ast.Fun && ident.Obj.Decl == code {
		return false
	}
	declaration, ok := ident.Obj.Decl.(ast.Node)
	return ok && code.Pos() <= ident.Obj.Pos() && declaration.Pos() < code.End()
}

// walkNames visits each name, except that of a function which is being declared. One after a dot is only a member.
func walkNames(code ast.Node, visit func(ident *ast.Ident, use Use, member string)) {
	ast.PreorderStack(code, []ast.Node{nil}, func(node ast.Node, parents []ast.Node) bool {
		ident, isName := node.(*ast.Ident)
		if !isName {
			return true
		}
		parent := parents[len(parents)-1]
		selector, hasDot := parent.(*ast.SelectorExpr)
		call, isInCall := parent.(*ast.CallExpr)
		pair, isInPair := parent.(*ast.KeyValueExpr)
		_, namesFunction := parent.(*ast.FuncDecl)
		switch {
		case namesFunction, hasDot && selector.Sel == ident:
		case hasDot:
			visit(ident, BeforeDot, selector.Sel.Name)
		case isInCall && call.Fun == ident:
			visit(ident, Called, "")
		case isInPair && pair.Key == ident:
			visit(ident, AsKey, "")
		default:
			visit(ident, Plainly, "")
		}
		return false
	})
}
