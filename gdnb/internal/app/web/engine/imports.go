package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// named returns the packages that a name may stand for without an import, in the order that goimports prefers them.
func (c Catalog) named(name string) (paths []string) {
	for path, p := range c.Packages {
		if p.Names != nil && cell.PackageName(path) == name {
			paths = append(paths, path)
		}
	}
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.TrimSuffix(a, "/v2"), strings.TrimSuffix(b, "/v2")), len(b)-len(a))
	})
	return paths
}

// addImports imports the usual packages by name, and a standard one if it has all that the code asks of it.
func (c Catalog) addImports(code string) string {
	code, asked := cell.AddImports(code)
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		for _, path := range c.named(name) {
			isLacking := func(member string) bool { return !slices.Contains(c.Packages[path].Names[""], member) }
			if !slices.ContainsFunc(asked[name], isLacking) {
				code = cell.WithImport(code, path)
				break
			}
		}
	}
	return code
}
