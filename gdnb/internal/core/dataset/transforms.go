package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// Transforms lead from a sample's encoded inputs to its features: first logarithms, in
// place, and then products, which follow the inputs. Inputs are numbered from 0.
type Transforms struct {
	LogTarget bool  `json:"log_target,omitempty"`
	Logs      []int `json:"logs,omitempty"`
	// Terms lists each product's factors in order: {0, 0, 1} is a²b.
	Terms [][]int `json:"terms,omitempty"`
	// Centres are taken from the inputs before they are multiplied. Without that, high
	// powers are so alike that descent never arrives.
	Centres []float64 `json:"centres,omitempty"`
}

// Transformed reports whether there is any transform.
func (t Transforms) Transformed() bool { return t.LogTarget || t.Logs != nil || t.Terms != nil }

// Features names the columns that θ multiplies, such as "a", "log(b)" and "a^2*log(b)".
func (s Schema) Features() []string {
	names := s.Encoded()
	for _, j := range s.Logs {
		names[j] = "log(" + names[j] + ")"
	}
	return s.withTerms(names)
}

// withTerms appends the names of the terms to those of the inputs.
func (t Transforms) withTerms(names []string) []string {
	for _, term := range t.Terms {
		var factors []string
		for len(term) > 0 {
			power, name := 1, names[term[0]]
			for power < len(term) && term[power] == term[0] {
				power++
			}
			if power > 1 {
				name += fmt.Sprint("^", power)
			}
			factors, term = append(factors, name), term[power:]
		}
		names = append(names, strings.Join(factors, "*"))
	}
	return names
}

// FittedTarget names the column that θ·x is fitted to.
func (s Schema) FittedTarget() string {
	if s.LogTarget {
		return "log(" + s.Target + ")"
	}
	return s.Target
}

// NoLogarithm is the error for a value that is not above 0.
type NoLogarithm struct {
	Row    int // from 1, or 0 for a lone sample
	Column string
	Value  float64
}

func (e *NoLogarithm) Error() string {
	where := ""
	if e.Row > 0 {
		where = fmt.Sprintf(" in row %d of the data", e.Row)
	}
	return fmt.Sprintf("%s is %v%s, and only numbers above 0 have a logarithm: leave that row out, "+
		"or add a constant to the column", words.Quote(e.Column), e.Value, where)
}

func (s *Schema) takeLogs(features, inputs []float64) *NoLogarithm {
	copy(features, inputs)
	for _, j := range s.Logs {
		if inputs[j] <= 0 {
			return &NoLogarithm{Column: s.Encoded()[j], Value: inputs[j]}
		}
		features[j] = math.Log(inputs[j])
	}
	return nil
}

func (t *Transforms) multiply(features []float64) {
	for k, term := range t.Terms {
		product := 1.0
		for _, j := range term {
			product *= features[j] - t.Centres[j]
		}
		features[len(t.Centres)+k] = product
	}
}

// Transform returns the raw rows under t, unscaled, or a *NoLogarithm. If t has no
// Centres, they are learnt from these rows.
func (s *Set) Transform(t Transforms) (*Set, error) {
	raw := s.Raw()
	if !t.Transformed() {
		return raw, nil
	}
	n := raw.N + len(t.Terms)
	set := &Set{Schema: raw.Schema, Table: rows.Hold(n, rows.NewValues(raw.M*(n+1))), raw: raw}
	set.Transforms, set.Notes, set.LineWord = t, raw.Notes, raw.LineWord
	for i := range set.M {
		row := set.Whole(i)
		inputs, target := raw.Row(i)
		err := set.takeLogs(row, inputs)
		row[n] = target
		if t.LogTarget {
			row[n] = math.Log(target)
		}
		if t.LogTarget && target <= 0 {
			err = &NoLogarithm{Column: raw.Target, Value: target}
		}
		if err != nil {
			err.Row = i + 1
			return nil, err
		}
	}
	if t.Terms != nil && t.Centres == nil {
		set.Centres = rows.Means(set.Values(), n+1)[:raw.N]
	}
	for i := range set.M {
		set.multiply(set.Whole(i))
	}
	return set, nil
}

// TransformLike is Transform with another set's logarithms and terms, and centres of its own.
func (s *Set) TransformLike(other *Set) (*Set, error) {
	t := other.Transforms
	t.Centres = nil
	return s.Transform(t)
}

// Log returns the set with the logarithms of some inputs, or of the target.
func (s *Set) Log(columns []string) (*Set, error) {
	t := s.Transforms
	t.Centres = nil
	for _, name := range columns {
		if name == s.Target {
			t.LogTarget = true
			continue
		}
		j, err := s.number(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(t.Logs, j) {
			t.Logs = append(slices.Clip(t.Logs), j)
		}
	}
	return s.Transform(t)
}

// numbers lists the encoded inputs that are not categories.
func (s Schema) numbers() (positions []int) {
	j := 0
	for _, input := range s.Inputs {
		if input.Levels == nil {
			positions = append(positions, j)
		}
		j += input.width()
	}
	return positions
}

func (i Input) width() int {
	if len(i.Levels) == 0 {
		return 1
	}
	return len(i.Levels) - 1
}

// number finds a number input by its name, with or without its log( ).
func (s Schema) number(name string) (int, error) {
	var names []string
	inputs, features := s.Encoded(), s.Features()
	for _, j := range s.numbers() {
		if name == inputs[j] || name == features[j] {
			return j, nil
		}
		names = append(names, inputs[j])
	}
	if names == nil {
		return 0, fmt.Errorf("%s is not a number feature, and this data has none", words.Quote(name))
	}
	return 0, fmt.Errorf("%s is not a number feature: choose from %s", words.Quote(name), words.Names(names, 12))
}
