package workspace

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

func (p *Program) keep(name string) string { return p.qualify(keepPackage + "." + name) }

// writeVariables declares the program's variables. Go gives them their values in this order.
func (p *Program) writeVariables() {
	var computed []*variable
	byFile := map[string][]*variable{}
	for _, v := range p.needs.variables {
		if v.declaration == nil {
			byFile[v.File] = append(byFile[v.File], v)
			p.write("var %s %s", p.nameOf(v), p.qualify(v.Type))
		} else {
			computed = append(computed, v)
		}
	}
	if p.needs.uses["rand.Seed"] != 0 { // which Go has made do nothing, unless it is told otherwise
		p.write(`var _ = %s("GODEBUG", "randseednop=0")`, p.qualify("os.Setenv"))
	}
	if p.stores {
		p.writeLoader(byFile)
	}
	slices.SortFunc(computed, func(a, b *variable) int {
		return cmp.Or(a.serial-b.serial, a.declaration.From-b.declaration.From, cmp.Compare(a.Name, b.Name))
	})
	for _, v := range computed {
		p.writeComputedAgain(v)
	}
	for _, d := range p.cell.Declarations.Of(token.VAR) {
		p.writeNewVariable(d)
	}
}

// nameOf gives a variable its own name only if the code uses that, since the name may mean something else there.
func (p *Program) nameOf(v *variable) string {
	if p.needs.named[v.Name].variable == v {
		return v.Name
	}
	return v.Name + mark
}

func (p *Program) writeLoader(byFile map[string][]*variable) {
	p.write("type loader%s struct{}", mark)
	p.write("var _ = %s(loader%s{})", p.keep("Start"), mark)
	p.write("func (loader%s) Load() {", mark)
	for _, d := range p.needs.declarations {
		if d.IsConcrete {
			p.write("%s((*%s)(nil))", p.keep("Link"), d.Name())
		}
	}
	for _, file := range sortedKeys(byFile) {
		for _, v := range byFile[file] {
			for _, example := range v.Examples {
				p.write("%s(%s)", p.keep("Link"), p.qualify(example))
			}
			p.write("%s(%q, &%s)", p.keep("Hold"), v.Name, p.nameOf(v))
		}
		p.write("%s(%q, %s{", p.keep("Load"), file, p.keep("Targets"))
		for _, v := range byFile[file] {
			p.write("%q: {%s},", v.Name, strings.Join(p.functionsOf(v), ", "))
		}
		p.write("})")
	}
	p.write("}")
}

// functionsOf returns the names that a variable's functions have in this program.
func (p *Program) functionsOf(v *variable) (names []string) {
	for _, stored := range v.Functions {
		if own := v.functions[stored]; own != nil {
			names = append(names, p.nameOfFunction(p.scope.latest(own)))
		} else {
			names = append(names, p.qualify(stored))
		}
	}
	return names
}

// alone gives a variable a name in its declaration, and puts _ in place of the others there.
func (v *variable) alone(written string) edits {
	renamed := edits{}
	for _, name := range v.declaration.Names {
		renamed[name.Span] = "_"
		if name.Text == v.Name {
			renamed[name.Span] = written
		}
	}
	return renamed
}

func (p *Program) writeComputedAgain(v *variable) {
	p.copyDeclaration(v.declaration, v.alone(p.nameOf(v)))
	complaint := fmt.Sprintf("%s could not be kept, because %s, and it can no longer be computed as it was. "+
		"Run cell [%d] again.", v.Name, v.Obstacle, v.cell.Number)
	p.writeComputed(v.declaration, v.Name, p.nameOf(v), v.Origin, complaint)
}

func (p *Program) writeNewVariable(d *cell.Declaration) {
	changed := p.wrapLiterals(d.Literals)
	for _, use := range d.EarlierUses {
		if earlier := p.before[use.Text].variable; earlier != nil {
			changed[use.Span] = p.nameOf(earlier)
		}
	}
	p.copyDeclaration(d, changed)
	for _, name := range d.Names {
		if name.Text != "_" {
			p.writeComputed(d, name.Text, name.Text, "", "")
		}
	}
}

func (p *Program) writeComputed(d *cell.Declaration, name, written, origin, complaint string) {
	arguments := fmt.Sprintf("%q, &%s, %q, %q", name, written, origin, complaint)
	_, inputs := p.scope.inputsOf(d)
	for _, input := range inputs {
		arguments += ", &" + input
	}
	p.write("var _ = %s(%s)", p.keep("Computed"), arguments)
}
