package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// nameRemedy gives the remedy if the compiler's message is about a name that does not exist.
func (f failure) nameRemedy(message string, place cell.Place) string {
	if match := find(`^undefined: ([^.\s]+)\.(\S+)`, message); match != nil {
		return cmp.Or(f.askAboutMember(match[1], "", match[2]), spellingRemedy)
	}
	if match := find(`^name (\S+) not exported by package (\S+)`, message); match != nil {
		return cmp.Or(f.askAboutMember(match[2], "", match[1]), spellingRemedy)
	}
	if match := find(`^undefined: (\S+)`, message); match != nil {
		return f.undefinedRemedy(match[1], place)
	}
	const hidden = `^(?:initialization cycle: )?([^.\s]+)(?:\.\p{Lu}\S* undefined| refers to itself)`
	if match := find(hidden, message); match != nil && commonPath(match[1]) != "" {
		return fmt.Sprintf("Your variable %s hides the package %[1]s. "+
			"Give it another name, and forget the old one with a line %%rm %[1]s.", match[1])
	}
	if match := find(`but does have (?:field |method )?(\pL[^\s)]*)\)`, message); match != nil {
		return "Did you mean " + match[1] + "?"
	}
	if match := find(`\(type \*?(?:(\S+)\.)?(\S+) has no field or method ([^\s,)]+)`, message); match != nil {
		return cmp.Or(f.askAboutMember(match[1], match[2], match[3]), spellingRemedy)
	}
	if match := find(`^unknown field (\S+) in struct literal of type (?:(\S+)\.)?(\S+)`, message); match != nil {
		return cmp.Or(f.askAboutMember(match[2], match[3], match[1]), spellingRemedy)
	}
	return ""
}

const spellingRemedy = "Check the spelling: Tab lists the names that can stand there."

// undefinedRemedy says what became of a name, or which one may have been meant.
func (f failure) undefinedRemedy(name string, place cell.Place) string {
	// A package is imported only for names that it has, so a slip in one makes the package itself undefined.
	for _, use := range findAll(`([\pL\pN_]+)\.([\pL\pN_]+)`, place.Text()) {
		if use[1] != name || f.Absence(name) != "" {
			continue
		}
		if question := f.askAboutMember(name, "", use[2]); question != "" {
			return question
		}
	}
	locals := f.Cell.Locals
	if place.In != nil {
		locals = place.In.Locals
	}
	switch {
	case slices.Contains(locals, name):
		return name + " exists only after its declaration, and within the same { }: declare it earlier, outside them."
	case slices.Contains(f.Cell.Locals, name):
		return "This line cannot see the " + name + " that a statement makes: " +
			"pass it as an argument, or declare it with var at the top of the cell."
	case f.Absence(name) != "":
		return f.Absence(name)
	}
	remedy := "run the cells above (Run > Run All Above Selected Cell), as after a restart, or declare " + name + "."
	if find(`^\s*`+regexp.QuoteMeta(name)+`\s*=[^=]`, place.Text()) != nil {
		remedy = fmt.Sprintf("write %s := in place of %[1]s =, to make a new variable.", name)
	}
	predeclared := []string{"true", "false", "nil", "float64", "string", "append"}
	if meant := nearest(name, slices.Concat(locals, f.Names(), cell.PackageNames(), predeclared)); meant != "" {
		return fmt.Sprintf("Did you mean %s? If not, %s", meant, remedy)
	}
	return "The kernel has not seen this name: " + remedy
}

// commonPath returns the package that a name commonly stands for, or "".
func commonPath(name string) string {
	return cell.PathNamed(name, slices.Concat(cell.Packages, []string{"math/rand", "path/filepath"}))
}

// askAboutMember suggests a near name of a package, or of one of its types. It returns "" if there is none.
func (f failure) askAboutMember(pkg, typeName, name string) string {
	if pkg == "" || f.Exports == nil {
		return ""
	}
	path := cmp.Or(f.Import(pkg), commonPath(pkg), strings.Trim(pkg, `"`))
	meant := nearest(name, f.Exports(path)[typeName])
	switch {
	case meant == "":
		return ""
	case typeName == "":
		meant = pkg + "." + meant
	}
	return "Did you mean " + meant + "?"
}

// nearest returns the candidate that name is most likely a slip for, or "".
func nearest(name string, candidates []string) string {
	meant, edits := words.Nearest(name, candidates)
	if slices.Contains(candidates, name) || edits > len(name)/2 { // a name that merely holds another is no slip for it
		return ""
	}
	return meant
}
