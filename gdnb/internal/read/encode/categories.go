package encode

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// maxCategories is the limit for one column.
const maxCategories = 1000

// A categories matches cells to a column's levels, whatever their letter case
// and spacing, and gathers the categories that occur.
type categories struct {
	key     func(cell string) string // what the spellings of a category have in common
	levels  map[string]int           // by key
	bySpell map[string]int
	found   map[string]string // the first spelling of each, by key
	respelt []string          // two spellings of one category, if there are any
	tooMany string            // a category past the limit, if there is one
	unseen  int               // rows that got no prediction because of this column
}

func newCategories(levels []string, key func(string) string) *categories {
	c := &categories{key: key, levels: map[string]int{}, bySpell: map[string]int{}, found: map[string]string{}}
	for i, level := range levels {
		c.levels[key(level)] = i
	}
	return c
}

// levelOf returns -1 for a cell that is none of the levels.
func (c *categories) levelOf(cell string) int {
	if level, ok := c.bySpell[cell]; ok {
		return level
	}
	cell = strings.Clone(cell) // or it would keep its whole line alive
	key, spelling := c.key(cell), tabular.Clean(cell)
	switch first, ok := c.found[key]; {
	case !ok && len(c.found) == maxCategories:
		c.tooMany = spelling
	case !ok:
		c.found[key] = spelling
	case first != spelling && c.respelt == nil:
		c.respelt = []string{first, spelling}
	}
	level, isKnown := c.levels[key]
	if !isKnown {
		level = -1
	}
	if len(c.bySpell) < 4*maxCategories {
		c.bySpell[cell] = level
	}
	return level
}

// foundLevels sorts the categories, so that the order of the rows does not
// choose the baseline. Shorter strings of digits go first: 2 before 10.
// A missing value goes before all, since it mostly means that there is none of the thing.
func (c *categories) foundLevels() []string {
	keys := slices.SortedFunc(maps.Keys(c.found), func(a, b string) int {
		return cmp.Or(cmp.Compare(digitCount(a), digitCount(b)), strings.Compare(a, b))
	})
	for i, key := range keys {
		keys[i] = c.found[key]
	}
	return keys
}

func digitCount(text string) int {
	if text == tabular.MissingCategory {
		return 0
	}
	if strings.Trim(text, "0123456789") != "" {
		return math.MaxInt
	}
	return len(text)
}
