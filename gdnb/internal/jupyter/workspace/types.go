package workspace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// replaceNames rewrites the names in a type or a function as package keep spells it, such as []math/rand.Rand.
// It passes over the quoted tags of a struct.
func replaceNames(spelt string, replace func(path, name string) string) string {
	pattern := regexp.MustCompile(`"(?:\\.|[^"\\])*"|\w[\w./~-]*\.[\pL_][\pL\pN_]*`)
	return pattern.ReplaceAllStringFunc(spelt, func(found string) string {
		if found[0] == '"' {
			return found
		}
		dot := strings.LastIndex(found, ".")
		return replace(found[:dot], found[dot+1:])
	})
}

// shortType writes a type for a reader.
func shortType(spelt string) string {
	return replaceNames(spelt, func(path, name string) string {
		return strings.TrimPrefix(cell.PackageName(path)+"."+name, "main.")
	})
}

// ownTypes returns the notebook's types that a stored value has.
func (v *variable) ownTypes() cell.Uses {
	uses := cell.Uses{}
	replaceNames(v.Type+";"+strings.Join(v.Examples, ";"), func(path, name string) string {
		if path == "main" {
			uses[name] = cell.Plainly
		}
		return ""
	})
	return uses
}

// qualify writes a type or a function for the program, which then imports what that takes.
func (p *Program) qualify(spelt string) string {
	return replaceNames(spelt, func(path, name string) string {
		if path == "main" {
			return name
		}
		if !slices.Contains(p.packages, path) {
			p.packages = append(p.packages, path)
		}
		return alias(slices.Index(p.packages, path)) + "." + name
	})
}

func alias(number int) string { return fmt.Sprint("pkg", mark, number) }
