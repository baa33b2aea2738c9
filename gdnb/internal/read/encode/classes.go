package encode

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// classKey is what the spellings of a class have in common, so that 1.0 is the class 1.
func classKey(decimal byte) func(cell string) string {
	return func(cell string) string {
		if value, form := numeral.Parse(cell, decimal); form&numeral.Number != 0 {
			return numeral.Format(value + 0) // adding 0 turns -0 into 0
		}
		return tabular.Fold(cell)
	}
}

// denial matches the ways to say no that do not sort before their yes.
var denial = regexp.MustCompile(`^(nein|nee|nej|nie|ne|нет|no|not?[ _-].+|non.+|(un|非|不|未).+|[否无無没沒阴陰].*)$`)

// orderClasses puts the positive class last: the one that was asked for, or
// else the larger number, or the word that is no denial, or the later in sorted order.
func orderClasses(c *categories, positive string) []string {
	classes := c.foundLevels()
	size := func(class string) float64 {
		value, _ := numeral.Parse(c.key(class), '.')
		return value
	}
	isAsked := func(class string) bool { return c.key(class) == c.key(positive) }
	isYes := func(class string) bool { return !denial.MatchString(c.key(class)) }
	slices.SortStableFunc(classes, func(a, b string) int {
		return cmp.Or(trueLast(isAsked(a), isAsked(b)), cmp.Compare(size(a), size(b)), trueLast(isYes(a), isYes(b)))
	})
	return classes
}

func trueLast(a, b bool) int {
	rank := map[bool]int{false: 0, true: 1}
	return rank[a] - rank[b]
}

// classes returns the names of the targets 0, 1, …
func (r *reading) classes(c *categories) []string {
	classes := orderClasses(c, r.Positive)
	if r.Positive != "" && len(classes) > 2 {
		positive := classes[len(classes)-1]
		return []string{"not " + positive, positive}
	}
	return classes
}

// checkClasses reports why a target cannot be fitted as classes.
func (r *reading) checkClasses(target *input, survey *tabular.Survey) error {
	if !target.isText {
		return nil
	}
	name, c, column := target.Name, target.met, &survey.Columns[r.target]
	classes := orderClasses(c, r.Positive)
	// With fewer than two rows for each, the values are names or measurements.
	tooMany := len(classes) > family.MostClasses || len(classes) > 2 && survey.Rows < 2*len(classes)
	if !r.TwoClasses && len(classes) != 2 {
		refusal := note.Refuse("the target %v must be numbers or classes, but it is %v", name, column.Describe())
		if refusal, mayBeNumbers := column.Advise(refusal); mayBeNumbers || len(classes) == 1 || tooMany {
			return refusal
		}
	}
	switch {
	case len(classes) == 1:
		return note.Refuse("the target %v is %v in every complete row, and needs two classes", name, classes[0])
	case c.tooMany != "":
		return note.Refuse("the target %v has over %v different values, too many to be classes", name, len(classes))
	case r.Positive != "" && c.key(classes[len(classes)-1]) != c.key(r.Positive):
		return note.Refuse("the target %v has no class %v; its classes are %v", name, r.Positive, classes)
	case r.Positive == "" && tooMany:
		const sentence = "the target %v has %v different values in %v rows: " +
			"there may be up to %v classes, with at least twice as many rows"
		return note.Refuse(sentence, name, len(classes), survey.Rows, family.MostClasses).
			Try("; to fit one against the others, give", "Positive", classes[0])
	}
	return nil
}
