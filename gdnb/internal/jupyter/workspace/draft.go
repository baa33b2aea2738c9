package workspace

import (
	"go/token"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// Context returns what a cell that is being typed can use, as Go: the imports, on one line that may follow
// a package clause, and the rest of a file that has the other declarations.
func (w *Workspace) Context(c *cell.Cell) (imports, declarations string) {
	s, p := w.with(c), &Program{}
	var written cell.Declarations
	for _, name := range s.Names() {
		switch d, v := s[name].declaration, s[name].variable; {
		case v != nil && v.Type != "":
			p.write("var %s %s", name, p.qualify(v.Type))
		case v != nil:
			p.copyDeclaration(v.declaration, v.alone(name))
		case d.Kind == token.IMPORT:
			imports += "; import " + d.Text()
		case d.Cell != c && !slices.Contains(written, d):
			p.copyDeclaration(d, nil)
			written = append(written, d)
		}
	}
	p.finish(func() {
		for i, path := range p.packages { // in the cell's own files, these names would show in descriptions
			p.write("import %s %q", alias(i), path)
		}
	})
	return imports, p.Code
}
