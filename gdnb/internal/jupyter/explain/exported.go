package explain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// ExportedNames reads the source of the package in a folder. It returns under "" the exported names,
// and under the name of each exported type its fields and methods.
func ExportedNames(folder string) map[string][]string {
	names := map[string][]string{}
	add := func(owner string, found ...*ast.Ident) {
		for _, name := range found {
			if name.IsExported() && (owner == "" || token.IsExported(owner)) {
				names[owner] = append(names[owner], name.Name)
			}
		}
	}
	typeName := ""
	visit := func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			add(cell.ReceiverName(node), node.Name)
		case *ast.ValueSpec:
			add("", node.Names...)
		case *ast.Field:
			add(typeName, node.Names...)
		case *ast.TypeSpec:
			add("", node.Name)
			typeName = node.Name.Name
			return true
		default:
			return true
		}
		return false
	}
	files, _ := fs.Glob(os.DirFS(folder), "*.go")
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" { // a generator may stand beside a package
			ast.Inspect(file, visit)
		}
	}
	for owner, list := range names { // files for other systems repeat them
		names[owner] = slices.Compact(slices.Sorted(slices.Values(list)))
	}
	return names
}
