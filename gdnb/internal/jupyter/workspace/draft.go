package workspace

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// Context returns what a cell that is being typed can use, as Go: the imports, on one line that may follow
// a package clause, and the other declarations.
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
	for i, path := range p.packages {
		imports += fmt.Sprintf("; import %s %q", alias(i), path)
	}
	p.finish(func() {})
	return imports, p.Code
}
