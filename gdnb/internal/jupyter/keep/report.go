package keep

import (
	"fmt"
	"strings"
)

// A Value says what became of a variable at the end of a cell.
// Its Go code has a package's whole path in place of its name.
type Value struct {
	Name string
	Type string
	// Whether name.X or name() could mean this variable. If not, they mean a package or a built-in function.
	HasMembers, IsFunction bool

	File      string   // "" if it was not stored
	Examples  []string // for Link: values of the types that it has behind interfaces
	Functions []string // for Load: the functions that it holds

	Obstacle string // why it was not stored, such as "it holds a channel"
	Origin   string // for Computed, if it was not stored and has not changed since it was computed
}

// reportLine has a Value's fields in their order. A list is one text, with a line for each entry.
const reportLine = "%q %q %t %t %q %q %q %q %q\n"

func (v Value) line() string {
	examples, functions := strings.Join(v.Examples, "\n"), strings.Join(v.Functions, "\n")
	return fmt.Sprintf(reportLine,
		v.Name, v.Type, v.HasMembers, v.IsFunction, v.File, examples, functions, v.Obstacle, v.Origin)
}

// ParseReport reads what Store wrote.
func ParseReport(report string) (values []Value, err error) {
	isLineEnd := func(r rune) bool { return r == '\n' }
	for line := range strings.Lines(report) {
		var v Value
		var examples, functions string
		_, err := fmt.Sscanf(line, reportLine,
			&v.Name, &v.Type, &v.HasMembers, &v.IsFunction, &v.File, &examples, &functions, &v.Obstacle, &v.Origin)
		if err != nil {
			return nil, err
		}
		v.Examples, v.Functions = strings.FieldsFunc(examples, isLineEnd), strings.FieldsFunc(functions, isLineEnd)
		values = append(values, v)
	}
	return values, nil
}
