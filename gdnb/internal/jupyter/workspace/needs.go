package workspace

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// needs are the declarations and the variables that some code reaches.
type needs struct {
	in           scope
	declarations cell.Declarations
	variables    []*variable
	named        scope     // those of them that are used by name. The others only have to be there
	uses         cell.Uses // of the declarations

	// Otherwise they go on from a variable to all that it takes to load or to compute it.
	stopAtVariables bool
}

func (s scope) needs() *needs { return &needs{in: s, named: scope{}, uses: cell.Uses{}} }

// add takes in the uses of a declaration, or of any other code that is to count as one.
func (n *needs) add(uses cell.Uses) {
	n.uses.Add(uses)
	n.follow(uses)
}

func (n *needs) follow(uses cell.Uses) {
	for _, name := range sortedKeys(uses) {
		switch m := n.in[name]; {
		case m.is(token.IMPORT) && uses[name]&cell.BeforeDot == 0:
		case m.declaration != nil:
			n.named[name] = m
			n.addDeclaration(m.declaration)
		case m.variable != nil && m.variable.isMeantBy(uses[name]):
			n.named[name] = m
			n.addVariable(m.variable)
		}
	}
}

// followPrefix follows the names that start in a certain way.
func (n *needs) followPrefix(prefix string) {
	for _, name := range sortedKeys(n.in) {
		if m := n.in[name]; m.declaration != nil && strings.HasPrefix(name, prefix) {
			n.named[name] = m
			n.addDeclaration(m.declaration)
		}
	}
}

// isMeantBy lets a number or a slice have the name of a package or of a built-in function, such as series or max.
func (v *variable) isMeantBy(use cell.Use) bool {
	if !v.HasMembers && v.Type != "" {
		use &^= cell.BeforeDot
	}
	if !v.IsFunction && types.Universe.Lookup(v.Name) != nil {
		use &^= cell.Called
	}
	return use != 0
}

func (n *needs) addDeclaration(d *cell.Declaration) {
	if slices.Contains(n.declarations, d) {
		return
	}
	n.declarations = append(n.declarations, d)
	if d.Kind != token.VAR || !n.stopAtVariables {
		n.add(d.Uses)
	}
	if d.Kind == token.TYPE {
		n.followPrefix(d.Name() + "~") // its methods
	}
}

func (n *needs) addVariable(v *variable) {
	if n.stopAtVariables || slices.Contains(n.variables, v) {
		return
	}
	n.variables = append(n.variables, v)
	if v.declaration != nil {
		n.add(v.declaration.Uses)
		return
	}
	n.follow(v.ownTypes())
	for _, name := range sortedKeys(v.functions) {
		n.addDeclaration(n.in.latest(v.functions[name]))
	}
	for _, other := range n.in.variables() {
		if other.File == v.File { // what shares its memory is loaded and stored with it
			n.addVariable(other)
		}
	}
}

// variableNames returns the variables that the declarations use by name, in order.
func (n *needs) variableNames() []string {
	return slices.DeleteFunc(sortedKeys(n.named), func(name string) bool {
		return !n.named[name].isVariable() || n.uses[name] == 0
	})
}

func (m meaning) isVariable() bool { return m.variable != nil || m.is(token.VAR) }

// inputsOf returns what a var's value is computed from, as far as the nearest variables.
func (s scope) inputsOf(d *cell.Declaration) (declarations scope, variables []string) {
	n := s.needs()
	n.stopAtVariables = true
	n.add(d.Uses)
	variables = n.variableNames()
	maps.DeleteFunc(n.named, func(_ string, m meaning) bool { return m.isVariable() })
	return n.named, variables
}

// typesBehind returns the declarations that settle how a stored value lies in memory.
func (s scope) typesBehind(v *variable) scope {
	found := scope{}
	for queue := sortedKeys(v.ownTypes()); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if m := s[name]; m.declaration != nil && !m.is(token.FUNC) && !found.has(name) {
			found[name] = m
			queue = slices.AppendSeq(queue, maps.Keys(m.declaration.Uses))
		}
	}
	return found
}
