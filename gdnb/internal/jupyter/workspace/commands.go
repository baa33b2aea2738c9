package workspace

import (
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// obey carries out a command if it is about names, and otherwise leaves it to the kernel.
func (w *Workspace) obey(t *Turn, command cell.Command) {
	switch name, arguments := command.Name(), command.Arguments(); {
	case name == "%reset" && len(arguments) == 0:
		w.scope, w.answers, w.tests = scope{}, scope{}, scope{}
		t.Printed += "All declarations and variables are forgotten.\n"
	case name == "%ls" || name == "%list":
		var lines []string
		for _, name := range w.Names() {
			lines = append(lines, w.title(name)+"\n")
		}
		slices.Sort(lines)
		t.Printed += strings.Join(lines, "")
	case name == "%rm" || name == "%remove":
		for _, name := range arguments {
			if w.has(name) {
				t.Printed += "Removed " + w.title(name) + "\n"
			} else {
				t.Printed += "There is no " + name + " to remove.\n"
			}
			delete(w.scope, name)
			delete(w.answers, name)
		}
		w.dropOutdated()
	case name == "%%" || name == "%main" || name == "%exec": // the program has its main, so only the arguments are left
		rest := strings.TrimSpace(strings.TrimPrefix(command.Text, name))
		if name == "%exec" {
			_, rest, _ = strings.Cut(rest, " ")
		}
		t.Commands = append(t.Commands, cell.Command{Text: "%args " + rest})
	default:
		t.Commands = append(t.Commands, command)
	}
	w.removeUnusedFiles()
}

// title names a declaration or a variable, as in "func step" or "var θ []float64".
func (s scope) title(name string) string {
	if v := s[name].variable; v != nil {
		return strings.TrimSpace("var " + name + " " + shortType(v.Type))
	}
	return s[name].declaration.Kind.String() + " " + name
}
