package cell

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Module is the library's module path.
const Module = "github.com/gdnb/gdnb"

// Packages are those that a cell uses by name alone. Set-up downloads and compiles them.
// goimports could find them too, but by searching the whole module cache, which is slow,
// and it would as soon take another module's "check" or "plot".
// Standard packages that are not listed are still found by goimports.
var Packages = []string{
	Module + "/gdnb",
	Module + "/gdnb/check",
	Module + "/gdnb/frame",
	Module + "/gdnb/frame/xlsx",
	Module + "/gdnb/show",
	"github.com/go-gota/gota/dataframe",
	"github.com/go-gota/gota/series",
	"github.com/janpfeifer/gonb/gonbui",
	"gonum.org/v1/gonum/floats",
	"gonum.org/v1/gonum/mat",
	"gonum.org/v1/gonum/stat",
	"gonum.org/v1/plot",
	"gonum.org/v1/plot/plotter",
	"gonum.org/v1/plot/plotutil",
	"gonum.org/v1/plot/vg",
	"flag", "fmt", "image/color", "math", "os", "slices", "sort", "strconv", "strings", "time",
}

// PackageNames returns the names of Packages.
func PackageNames() (names []string) {
	for _, pkg := range Packages {
		names = append(names, PackageName(pkg))
	}
	return names
}

// PathNamed returns the first of some packages that has a name, or "".
func PathNamed(name string, packages []string) string {
	for _, pkg := range packages {
		if PackageName(pkg) == name {
			return pkg
		}
	}
	return ""
}

// AddImports imports each of Packages whose name a Go file uses and does not declare or import.
// It also returns what the file asks of any other such name, as Perm of rand.
func AddImports(code string) (withImports string, missing map[string][]string) {
	// Code that is being typed does not parse, but most of it can still be read.
	file, _ := parser.ParseFile(token.NewFileSet(), "", code, parser.AllErrors)
	missing = map[string][]string{}
	walkNames(file, func(ident *ast.Ident, _ Use, member string) {
		if member != "" && ident.Obj == nil {
			missing[ident.Name] = append(missing[ident.Name], member)
		}
	})
	for _, spec := range file.Imports {
		delete(missing, importName(spec))
	}
	for _, pkg := range slices.Backward(Packages) {
		if missing[path.Base(pkg)] != nil {
			code = WithImport(code, pkg)
			delete(missing, path.Base(pkg))
		}
	}
	return code, missing
}

// WithImport adds an import to a file that starts with "package main". No line moves.
func WithImport(code, pkg string) string {
	const clause = "package main"
	return strings.Replace(code, clause, fmt.Sprintf("%s; import %q", clause, pkg), 1)
}

// Imports returns the paths that a Go file imports.
func Imports(code string) (paths []string) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", code, parser.ImportsOnly) // the compiler reports what is wrong
	for _, spec := range file.Imports {
		paths = append(paths, importPath(spec))
	}
	return paths
}

func importPath(spec *ast.ImportSpec) string {
	pkg, _ := strconv.Unquote(spec.Path.Value) // the compiler reports a bad one
	return pkg
}

func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return PackageName(importPath(spec))
}

// PackageName is the name that a package has by custom: rand for math/rand/v2, and yaml for gopkg.in/yaml.v3.
func PackageName(pkg string) string {
	dir, name := path.Split(pkg)
	if len(name) > 1 && name[0] == 'v' && name[1] >= '0' && name[1] <= '9' {
		name = path.Base(dir)
	}
	name = strings.TrimPrefix(name, "go-")
	if end := strings.IndexAny(name, ".-"); end > 0 {
		return name[:end]
	}
	return name
}
