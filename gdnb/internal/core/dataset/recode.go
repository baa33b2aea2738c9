package dataset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// encodesLike reports whether both schemas number a row's categories and its class alike.
func (s Schema) encodesLike(other Schema) bool {
	return s.classNumbers(other) == nil && slices.EqualFunc(s.Inputs, other.Inputs, func(a, b Input) bool {
		return a.Name == b.Name && slices.Equal(a.Levels, b.Levels)
	})
}

// classNumbers takes each target of other to the number of its class here, if it has one.
// It is nil if the targets can stay as they are.
func (s Schema) classNumbers(other Schema) map[float64]int {
	if s.Classes == nil || slices.Equal(s.Classes, other.Classes) {
		return nil
	}
	numbers := map[float64]int{}
	if other.Classes == nil { // a file whose classes are 3, 5 and 8 may be read as plain numbers
		for number, name := range s.Classes {
			if target, err := strconv.ParseFloat(name, 64); err == nil {
				numbers[target] = number
			}
		}
		if len(numbers) == 0 || len(s.Classes) <= 2 || slices.Equal(s.Classes, NumberedClasses(len(s.Classes))) {
			return nil
		}
	}
	for target, name := range other.Classes {
		if number := find(s.Classes, name); number >= 0 {
			numbers[float64(target)] = number
		} else if len(s.Classes) == 2 && s.Classes[0] == "not "+s.Classes[1] {
			numbers[float64(target)] = 0
		}
	}
	if len(s.Classes) == 2 && len(other.Classes) == 2 && len(numbers) < 2 {
		return nil // two spellings of no and yes
	}
	return numbers
}

// find is slices.Index, but falls back on a name that differs only in case.
func find(names []string, name string) int {
	if at := slices.Index(names, name); at >= 0 {
		return at
	}
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// NumberedClasses names that many classes by their numbers.
func NumberedClasses(count int) (names []string) {
	for class := range count {
		names = append(names, strconv.Itoa(class))
	}
	return names
}

// Recoded returns the raw rows with the categories and classes numbered as trained has
// them: two parts of one table seldom hold the same categories. unseen lists the rows with
// a category or a class that trained lacks, in order. They are encoded as its baseline.
func (s *Set) Recoded(trained Schema) (set *Set, unseen []int, err error) {
	raw := s.Raw()
	if trained.encodesLike(raw.Schema) {
		return raw, nil, nil
	}
	if raw.Summarised() || !slices.EqualFunc(trained.Inputs, raw.Inputs, func(a, b Input) bool {
		return a.Name == b.Name && (a.Levels == nil) == (b.Levels == nil)
	}) {
		return nil, nil, fmt.Errorf("this data has the features %s but the training data had %s: "+
			"give the same ones in the same order, or use frame.Predict, which goes by name",
			words.Names(raw.Encoded(), 12), words.Names(trained.Encoded(), 12))
	}
	levels := make([][]int, len(raw.Inputs))
	for c, input := range raw.Inputs {
		for _, level := range input.Levels {
			levels[c] = append(levels[c], find(trained.Inputs[c].Levels, level))
		}
	}
	classes := trained.classNumbers(raw.Schema)
	trained.Transforms = Transforms{}
	width := trained.CountEncoded() + 1
	set = New(trained, make([]float64, raw.M*width))
	set.Notes = raw.Notes
	for i := range raw.M {
		from, target := raw.Row(i)
		to, isNew := set.Values()[i*width:][:width], false
		for c, input := range raw.Inputs {
			if input.Levels == nil {
				to[0] = from[0]
			} else if level := levels[c][1+slices.Index(from[:input.width()], 1)]; level > 0 {
				to[level-1] = 1
			} else if level < 0 {
				isNew = true
			}
			from, to = from[input.width():], to[trained.Inputs[c].width():]
		}
		to[0] = target
		if classes != nil {
			class, known := classes[target]
			to[0], isNew = float64(class), isNew || !known
		}
		if isNew {
			unseen = append(unseen, i)
		}
	}
	return set, unseen, nil
}
