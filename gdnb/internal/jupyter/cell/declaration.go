package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Declaration is a function, one line of an import, a type or a var, or a whole group of constants.
type Declaration struct {
	Cell  *Cell
	Kind  token.Token // IMPORT, CONST, TYPE, VAR or FUNC
	Names []Name      // a method is Type~Method, as %rm takes it
	Span              // without the word import, type or var
	Mentions

	Path        string         // of an import
	IsConcrete  bool           // of a type: it is neither generic nor an interface
	EarlierUses []Name         // of a var: where its value mentions one of its own names
	Literals    []*Declaration // of a var: the function literals that its value may hold
}

// Declarations is a list of them.
type Declarations []*Declaration

// Of returns those of some kinds.
func (list Declarations) Of(kinds ...token.Token) Declarations {
	return slices.DeleteFunc(slices.Clone(list), func(d *Declaration) bool { return !slices.Contains(kinds, d.Kind) })
}

// HasFunc reports whether one is a function of a name.
func (list Declarations) HasFunc(name string) bool {
	return slices.ContainsFunc(list, func(d *Declaration) bool { return d.Kind == token.FUNC && d.Name() == name })
}

// A Name is a name where it is written.
type Name struct {
	Text string
	Span
}

// Name returns the first name that the declaration declares.
func (d *Declaration) Name() string { return d.Names[0].Text }

// Text returns the declaration's source.
func (d *Declaration) Text() string { return d.Cell.Code[d.From:d.To] }

// Place returns the line of the declaration's name.
func (d *Declaration) Place() Place {
	return Place{Cell: d.Cell, Line: d.Cell.Place(d.Names[0].From).Line, Column: -1, In: d}
}

// Identifiers returns every name in the declaration's source, except those that another package exports.
func (d *Declaration) Identifiers() (names []Name) {
	afterDot := false
	for _, word := range d.Cell.words(d.Span) {
		if word.kind == token.IDENT && (!afterDot || !token.IsExported(word.Text)) {
			names = append(names, word.Name)
		}
		afterDot = word.kind == token.PERIOD
	}
	return names
}

// IsSame reports whether another declaration, which may be nil, differs in nothing but spaces and comments.
func (d *Declaration) IsSame(other *Declaration) bool {
	return d == other || other != nil && d.Kind == other.Kind && slices.Equal(d.words(), other.words())
}

func (d *Declaration) words() (texts []string) {
	for _, word := range d.Cell.words(d.Span) {
		if word.kind != token.SEMICOLON {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

func (s syntax) readDeclarations() {
	var all []*Declaration
	for _, decl := range s.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			all = append(all, s.function(decl))
		case *ast.GenDecl:
			if decl.Tok == token.CONST { // iota needs the whole group
				all = append(all, s.declaration(token.CONST, decl, namesOf(decl)...))
				continue
			}
			for _, spec := range decl.Specs {
				all = append(all, s.spec(decl.Tok, spec))
			}
		}
	}
	s.cell.Declarations = slices.DeleteFunc(all, func(d *Declaration) bool { return len(d.Names) == 0 })
}

func (s syntax) declaration(kind token.Token, node ast.Node, names ...*ast.Ident) *Declaration {
	d := &Declaration{Cell: s.cell, Kind: kind, Span: s.span(node), Mentions: mentionsIn(node)}
	for _, name := range names {
		d.Names = append(d.Names, s.name(name))
		d.Locals = slices.DeleteFunc(d.Locals, func(local string) bool { return local == name.Name })
	}
	return d
}

func (s syntax) function(decl *ast.FuncDecl) *Declaration {
	d := s.declaration(token.FUNC, decl, decl.Name)
	if receiver := ReceiverName(decl); receiver != "" {
		d.Names[0].Text = receiver + "~" + decl.Name.Name
	}
	// A comment is the function's unless a statement stands between them.
	if decl.Doc != nil && s.cell.words(Span{s.offset(decl.Doc.Pos()), d.From}) == nil {
		d.From = s.offset(decl.Doc.Pos())
	}
	return d
}

// ReceiverName returns the name of a method's type, or "" for a function.
func ReceiverName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() == 0 {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*"), "[")
	return name
}

func (s syntax) spec(kind token.Token, spec ast.Spec) (d *Declaration) {
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		d = &Declaration{Cell: s.cell, Kind: kind, Span: s.span(spec), Path: importPath(spec)}
		d.Names = []Name{{importName(spec), d.Span}}
	case *ast.TypeSpec:
		d = s.declaration(kind, spec, spec.Name)
		_, isInterface := spec.Type.(*ast.InterfaceType)
		d.IsConcrete = spec.TypeParams == nil && !isInterface
	case *ast.ValueSpec:
		d = s.declaration(kind, spec, spec.Names...)
		for _, value := range spec.Values {
			walkNames(value, func(ident *ast.Ident, use Use, _ string) {
				if ident.Obj != nil && ident.Obj.Decl == spec && use != AsKey {
					d.EarlierUses = append(d.EarlierUses, s.name(ident))
				}
			})
		}
		if len(d.EarlierUses) == 0 {
			d.Literals = s.literals(spec)
		}
	}
	return d
}

// literals returns the outermost function literals in some code, except those that are called on the spot.
// The name of each is empty, and stands after the word func.
func (s syntax) literals(code ast.Node) (found []*Declaration) {
	ast.PreorderStack(code, nil, func(node ast.Node, parents []ast.Node) bool {
		if _, isLiteral := node.(*ast.FuncLit); !isLiteral {
			return true
		}
		if call, ok := parents[len(parents)-1].(*ast.CallExpr); !ok || call.Fun != node {
			name := &ast.Ident{NamePos: node.Pos() + token.Pos(len("func"))}
			found = append(found, s.declaration(token.FUNC, node, name))
		}
		return false
	})
	return found
}

func namesOf(decl *ast.GenDecl) (names []*ast.Ident) {
	for _, spec := range decl.Specs {
		names = append(names, spec.(*ast.ValueSpec).Names...)
	}
	return names
}
