package workspace

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/keep"
)

// A scope says what each name means.
type scope map[string]meaning

// A meaning has one of its fields.
type meaning struct {
	declaration *cell.Declaration // that of a var is here only while its own cell is composed
	variable    *variable
	loss        string // why a name that a cell had is not there, and what to do
}

// is reports whether the name has a declaration of a kind.
func (m meaning) is(kind token.Token) bool { return m.declaration != nil && m.declaration.Kind == kind }

// A variable is stored in a file, or else has a declaration from which it is computed again.
type variable struct {
	keep.Value
	cell        *cell.Cell // that made it
	serial      int        // of that turn
	isVar       bool       // and not made by :=
	declaration *cell.Declaration

	functions map[string]*cell.Declaration // of the notebook, by the names in Value.Functions
	reliesOn  scope                        // it is gone when one of these declarations changes
}

// Names returns the names that a cell can use, in order.
func (s scope) Names() []string {
	return slices.DeleteFunc(sortedKeys(s), func(name string) bool { return !s.has(name) })
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (s scope) has(name string) bool { return s[name].declaration != nil || s[name].variable != nil }

func (s scope) lose(name, reason string, args ...any) {
	s[name] = meaning{loss: fmt.Sprintf(reason, args...)}
}

// lasts reports whether later cells can have a name.
func lasts(name string) bool {
	return name != "_" && name != "init" && name != "main" && name != "TestMain"
}

// isUnnamedImport finds the imports that no code mentions.
func isUnnamedImport(d *cell.Declaration) bool {
	return d.Kind == token.IMPORT && (d.Name() == "_" || d.Name() == ".")
}

func (s scope) declare(declarations []*cell.Declaration) {
	for _, d := range declarations {
		for _, name := range d.Names {
			if isUnnamedImport(d) { // there may be several
				s[name.Text+d.Path] = meaning{declaration: d}
			} else if lasts(name.Text) {
				s[name.Text] = meaning{declaration: d}
			}
		}
	}
	s.dropOutdated()
}

// dropOutdated loses the variables whose type, or whose way of being computed, is no longer what it was.
func (s scope) dropOutdated() {
	const reason = "%s was made with an earlier %s %s, so its value is gone: run cell [%d] again."
	for _, v := range s.variables() {
		for _, name := range sortedKeys(v.reliesOn) {
			if old := v.reliesOn[name].declaration; !old.IsSame(s[name].declaration) {
				s.lose(v.Name, reason, v.Name, old.Kind, name, v.cell.Number)
			}
		}
	}
}

// with returns the scope in which a cell is built.
func (s scope) with(c *cell.Cell) scope {
	next := maps.Clone(s)
	next.declare(c.Declarations)
	return next
}

func (s scope) variables() (all []*variable) {
	for _, name := range sortedKeys(s) {
		if v := s[name].variable; v != nil {
			all = append(all, v)
		}
	}
	return all
}

// latest returns the present declaration of a function, unless that has changed.
// A value keeps the function that it was given.
func (s scope) latest(function *cell.Declaration) *cell.Declaration {
	if present := s[function.Name()].declaration; function.IsSame(present) {
		return present
	}
	return function
}
