package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Statement is one at the top level of a cell.
type Statement struct {
	Span
	Uses       Uses
	Makes      []Name         // the variables on the left of its :=, or after its var
	Literals   []*Declaration // the function literals that the values of its assignment may hold
	IsFunction bool           // it gives a function literal to a variable, and does nothing else
	IsVar      bool           // it is a var above any %%, and so replaces whatever had its name
	IsShown    bool           // it is the last, and is only a value
}

func (s syntax) readStatements() {
	if len(s.Decls) == 0 { // the parser gives up after ten errors
		return
	}
	body := s.Decls[0].(*ast.FuncDecl).Body
	if body == nil {
		return
	}
	c := s.cell
	if len(s.Decls) > 1 && c.SyntaxError == "" {
		c.SyntaxError, c.SyntaxPlace = "unexpected }", c.Place(s.offset(body.Rbrace))
	}
	c.Mentions = mentionsIn(body)
	for i, node := range body.List {
		if _, isEmpty := node.(*ast.EmptyStmt); !isEmpty {
			c.Statements = append(c.Statements, s.statement(node, i == len(body.List)-1))
		}
	}
}

func (s syntax) statement(node ast.Stmt, isLast bool) Statement {
	statement := Statement{Span: s.span(node), Uses: mentionsIn(node).Uses}
	var made []*ast.Ident
	switch node := node.(type) {
	case *ast.AssignStmt:
		statement.Literals, statement.IsFunction = s.literals(node), isFunction(node.Rhs)
		for _, left := range node.Lhs {
			if name, ok := left.(*ast.Ident); ok && node.Tok == token.DEFINE {
				made = append(made, name)
			}
		}
	case *ast.DeclStmt:
		if decl, ok := node.Decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
			made, statement.IsVar = namesOf(decl), statement.From < s.cell.bodyFrom
			if len(decl.Specs) == 1 { // in a group, a literal may use the variables before it
				values := decl.Specs[0].(*ast.ValueSpec).Values
				statement.Literals, statement.IsFunction = s.literals(decl), isFunction(values)
			}
		}
	case *ast.ExprStmt:
		statement.IsShown = isLast && isOnlyAValue(node.X)
	}
	for _, name := range made {
		if name.Name != "_" {
			statement.Makes = append(statement.Makes, s.name(name))
		}
	}
	return statement
}

func isFunction(values []ast.Expr) bool {
	if len(values) != 1 {
		return false
	}
	_, isLiteral := values[0].(*ast.FuncLit)
	return isLiteral
}

// valueFunctions do nothing but return one value, so it would be a mistake to drop it.
var valueFunctions = []string{
	"append", "cap", "float64", "int", "len", "max", "min", "string",
	"frame.Derive", "frame.Fill", "frame.Where",
	"frame.Correlations", "frame.Groups", "frame.Mean", "frame.Median", "frame.Summary",
}

func isOnlyAValue(expression ast.Expr) bool {
	switch expression := ast.Unparen(expression).(type) {
	case *ast.CallExpr:
		return slices.Contains(valueFunctions, types.ExprString(expression.Fun))
	case *ast.UnaryExpr:
		return expression.Op != token.ARROW
	}
	return true
}
