package tabular

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	// rowNumberName matches a whole nameKey.
	rowNumberName = regexp.MustCompile(`^(#|s\.?no\.?|row(id|no|num|number|names)|unnamed:?\d+|.*(序号|编号|序號|編號|行号))$`)
	// nameWord finds the words in "Serial No.", "row.names" and "PassengerId".
	nameWord = regexp.MustCompile(`\p{Lu}?[\p{Ll}°]+|\pL+`)

	rowNumberWords = strings.Fields("id identifier serial idx index row")
	// These count only at the end of a name, since "No. of rooms" is a quantity.
	lastRowNumberWords = strings.Fields("no nr n° num number")
)

// isRowNumberName reports whether a name holds a word for the number of a row.
func isRowNumberName(name string) bool {
	if rowNumberName.MatchString(nameKey(name)) {
		return true
	}
	words := nameWord.FindAllString(name, -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	if len(words) == 0 || slices.Contains(words, "of") || slices.Contains(words, "yes") {
		return false
	}
	return slices.Contains(lastRowNumberWords, words[len(words)-1]) ||
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(rowNumberWords, word) })
}

// A counter follows whether a column's values count the rows.
type counter struct {
	last                  float64
	rose, fell, irregular bool
}

func (c *counter) add(value float64, isFirst bool) {
	if !isFirst {
		c.rose = c.rose || value > c.last
		c.fell = c.fell || value < c.last
		c.irregular = c.irregular || value == c.last
	}
	c.irregular = c.irregular || value != math.Trunc(value)
	c.last = value
}

// IsRowNumber is true if the name says so and the values agree: whole numbers
// that run one way with few gaps, as after deleting rows, or that fill a range
// in any order, as after sorting them.
func (c *Column) IsRowNumber() bool {
	if !c.mayCountRows || c.counter.irregular || c.Kind != Numbers || c.texts > 0 {
		return false
	}
	n, span := float64(c.count), c.high-c.low+1
	if c.counter.rose && c.counter.fell {
		return span == n && isAbout(c.sum, n*(c.low+c.high)/2, 1e-12)
	}
	return span <= 2*n
}

// isNamedAsIdentifier leaves out names such as "price index", which are often quantities.
func (c *Column) isNamedAsIdentifier() bool {
	name := nameKey(c.Name)
	return c.mayCountRows && (name == "index" || !strings.Contains(name, "index"))
}
