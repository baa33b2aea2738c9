package workspace

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// wrapLiterals lets function literals be stored as if they had been declared with func.
// It returns the text to insert around each, which calls a wrapper that tells package keep the literal's name.
func (p *Program) wrapLiterals(literals []*cell.Declaration) edits {
	inserted := edits{}
	for _, literal := range literals {
		if p.stores && p.canBeNamed(literal) {
			inserted[cell.Span{From: literal.From, To: literal.From}] = fmt.Sprint(" ", mark, len(p.literals), "(")
			inserted[cell.Span{From: literal.To, To: literal.To}] = "/*" + mark + "*/)"
			p.literals = append(p.literals, literal)
		}
	}
	return inserted
}

func withoutWrappers(code string) string {
	return regexp.MustCompile(` `+mark+`\d+\(|/\*`+mark+`\*/\)`).ReplaceAllString(code, "")
}

func (p *Program) writeWrappers() {
	for number, literal := range p.literals {
		name := fmt.Sprint("literal ", number)
		p.functions[name] = literal
		p.write("func %s%d[F interface{}](f F) F { %s(%q, f); return f }", mark, number, p.keep("Name"), name)
	}
}

// canBeNamed reports whether later programs can declare a function literal, because all that it mentions will last.
func (p *Program) canBeNamed(literal *cell.Declaration) bool {
	for name := range literal.Uses {
		role, isMade := p.roles[name]
		isOnlyLocal := slices.Contains(p.cell.Locals, name) && p.cell.Uses[name] == 0 && !p.scope.has(name)
		if role == local && (isMade || isOnlyLocal) { // the latter is a constant or a type
			return false
		}
	}
	return true
}
