// Package mutants makes wrong versions of functions mechanically, to measure the exercise checks.
package mutants

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A Mutant is a function literal that compiles beside the functions that it came from.
type Mutant struct {
	Function string // the name of the original
	Edits    int
	Source   string // for people
	Literal  string // Source with loops that panic with Endless, and with every variable used
}

// Endless is what a mutant panics with after 20,000 turns of its loops.
const Endless = "endless"

// Prelude declares the functions that the originals may call.
const Prelude = "var sqrt, exp, log, abs = math.Sqrt, math.Exp, math.Log, math.Abs\nvar pow = math.Pow\n"

const countTurn = `if turns++; turns > 20000 { panic("` + Endless + `") };`

const stubs = "package p\nvar sqrt, exp, log, abs func(float64) float64\nvar pow func(x, y float64) float64\n"

// Sample draws, for each function in the source, up to n mutants with one edit and n with two.
// Each kind of edit is as likely as another, until a kind runs out.
func Sample(source string, n int, seed uint64) ([]Mutant, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var mutants []Mutant
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok {
			continue
		}
		original := "func" + source[f.Name.End()-1:f.End()-1]
		seen := map[string]bool{original: true}
		for count := 1; count <= 2; count++ {
			enough := len(mutants) + n
			for tries := 0; len(mutants) < enough && tries < 20*n; tries++ {
				mutant := original
				for range count {
					mutant = mutate(mutant, random)
				}
				if !seen[mutant] {
					mutants = append(mutants, Mutant{f.Name.Name, count, mutant, compilable(mutant)})
				}
				seen[mutant] = true
			}
		}
	}
	return mutants, nil
}

// Rewrite makes one mutant of a function in the source. Each change, "old => new", replaces the
// first old; "old #2 => new" replaces the second.
func Rewrite(source, function string, changes []string) (Mutant, error) {
	_, text, _ := strings.Cut(source, "\nfunc "+function+"(")
	text, _, _ = strings.Cut(text, "\n}")
	text = "func(" + text + "\n}"
	for _, change := range changes {
		old, replacement, _ := strings.Cut(change, " =>")
		old, ordinal, _ := strings.Cut(old, " #")
		n, _ := strconv.Atoi(ordinal)
		parts := strings.SplitAfter(text, old)
		if n = max(n, 1); len(parts) <= n {
			return Mutant{}, fmt.Errorf("%s has no %q", function, old)
		}
		parts[n-1] = strings.TrimSuffix(parts[n-1], old) + replacement
		text = strings.Join(parts, "")
	}
	if literal := compilable(text); literal != "" {
		return Mutant{function, len(changes), text, literal}, nil
	}
	return Mutant{}, fmt.Errorf("this does not compile:\n%s", text)
}

// An edit replaces the text between two positions.
type edit struct {
	from, to token.Pos
	text     string
}

func apply(source string, edits ...edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(b.from, a.from) })
	for _, e := range edits {
		source = source[:e.from-1] + e.text + source[e.to-1:]
	}
	return source
}

// mutate makes one edit that compiles, if a few tries find one.
func mutate(source string, random *rand.Rand) string {
	kinds := changes(source)
	kind := kinds[random.IntN(len(kinds))]
	for range 20 {
		mutant := apply(source, kind[random.IntN(len(kind))]...)
		if mutant != source && compilable(mutant) != "" {
			return mutant
		}
	}
	return source
}

var otherOperators = map[string]string{
	"+": "- *", "-": "+", "*": "/ +", "/": "*", "<": "<=", ">": ">= <", "==": "!=",
	"+=": "= -= *=", "-=": "+= =", "/=": "*= =", "=": "+=",
}

// changes lists every change to a function, by kind. Most do not compile.
func changes(source string) [][][]edit {
	f, _ := parser.ParseExpr(source)
	text := func(n ast.Node) string { return source[n.Pos()-1 : n.End()-1] }
	var operators, dropped, indexes, names, statements [][]edit
	replace := func(kind *[][]edit, n ast.Node, texts ...string) {
		for _, text := range texts {
			*kind = append(*kind, []edit{{n.Pos(), n.End(), text}})
		}
	}
	operator := func(at token.Pos, op token.Token) {
		for _, other := range strings.Fields(otherOperators[op.String()]) {
			operators = append(operators, []edit{{at, at + token.Pos(len(op.String())), other}})
		}
	}
	var declared []string
	for n := range ast.Preorder(f) {
		name, ok := n.(*ast.Ident)
		if ok && types.Universe.Lookup(name.Name) == nil && !slices.Contains(declared, name.Name) {
			declared = append(declared, name.Name)
		}
	}
	for n := range ast.Preorder(f.(*ast.FuncLit).Body) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			operator(n.OpPos, n.Op)
			replace(&dropped, n, text(n.X), text(n.Y))
			if n.Op == token.SUB || n.Op == token.QUO {
				replace(&operators, n, text(n.Y)+n.Op.String()+" "+text(n.X))
			}
			if n.Op == token.LSS {
				replace(&indexes, n.Y, text(n.Y)+"-1")
			}
		case *ast.AssignStmt:
			operator(n.TokPos, n.Tok)
		case *ast.UnaryExpr:
			replace(&dropped, n, text(n.X))
		case *ast.ParenExpr:
			replace(&dropped, n, text(n.X))
		case *ast.CallExpr:
			replace(&dropped, n, text(n.Args[0]))
		case *ast.IndexExpr:
			replace(&indexes, n.Index, "0", "1", text(n.Index)+"+1", text(n.Index)+"-1")
		case *ast.BasicLit:
			replace(&indexes, n, "0", "1", "2")
		case *ast.Ident:
			if slices.Contains(declared, n.Name) {
				replace(&names, n, declared...)
			}
		case *ast.BlockStmt:
			for k, s := range n.List {
				replace(&statements, s, "")
				move := func(s ast.Stmt, to token.Pos) {
					statements = append(statements, []edit{{s.Pos(), s.End(), ""}, {to, to, "\n" + text(s) + "\n"}})
				}
				if k > 0 {
					move(s, n.List[k-1].Pos())
				}
				if loop, ok := s.(*ast.ForStmt); ok && len(loop.Body.List) > 0 {
					move(loop.Body.List[0], loop.Pos())
					move(loop.Body.List[len(loop.Body.List)-1], loop.End())
					if k > 0 {
						move(n.List[k-1], loop.Body.Lbrace+1)
					}
					if k+1 < len(n.List) {
						move(n.List[k+1], loop.Body.Rbrace)
					}
				}
			}
		}
	}
	kinds := [][][]edit{operators, dropped, indexes, names, statements}
	return slices.DeleteFunc(kinds, func(kind [][]edit) bool { return kind == nil })
}

// compilable returns the literal for a source, or "" if it does not compile.
func compilable(source string) string {
	f, err := parser.ParseExpr(source)
	if err != nil {
		return ""
	}
	after := func(at token.Pos, text string) edit { return edit{at, at, text} }
	edits := []edit{after(f.(*ast.FuncLit).Body.Lbrace+1, "turns := 0; _ = turns;")}
	for n := range ast.Preorder(f) {
		switch n := n.(type) {
		case *ast.ForStmt:
			edits = append(edits, after(n.Body.Lbrace+1, countTurn))
		case *ast.BlockStmt:
			for _, s := range n.List {
				if s, ok := s.(*ast.AssignStmt); ok && s.Tok == token.DEFINE {
					for _, name := range s.Lhs {
						edits = append(edits, after(s.End(), "; _ = "+types.ExprString(name)))
					}
				}
			}
		}
	}
	literal, files := apply(source, edits...), token.NewFileSet()
	file, err := parser.ParseFile(files, "", stubs+"var _ = "+literal, parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	if _, err := new(types.Config).Check("p", files, []*ast.File{file}, nil); err != nil {
		return ""
	}
	return literal
}
