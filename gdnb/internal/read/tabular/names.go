package tabular

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// unnamed starts the name of a column whose header cell is empty.
const unnamed = "unnamed_"

// Clean returns text as it looks: trimmed, each run of white space one space,
// and accents joined to their letters.
func Clean(text string) string {
	text = numeral.Trim(text)
	if strings.Contains(text, "  ") || !isPlainASCII(text) {
		return norm.NFC.String(strings.Join(strings.Fields(text), " "))
	}
	return text
}

// Fold returns what two spellings of a category have in common when they
// differ only in letter case, spacing or width.
func Fold(text string) string {
	text = Clean(text)
	if !isPlainASCII(text) {
		text = norm.NFKC.String(text)
	}
	return strings.ToLower(text)
}

func isPlainASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// nameKey also lets "Living Area" stand for living_area.
func nameKey(name string) string {
	return nameGaps.Replace(strings.TrimPrefix(Fold(name), "# "))
}

var nameGaps = strings.NewReplacer(" ", "", "_", "")

func (t *Table) setNames(header []string, prefix string) error {
	if len(header) > MaxColumns {
		return t.Errorf("there are %d columns, and the limit is %d", len(header), MaxColumns)
	}
	position := map[string]int{}
	for c, cell := range header {
		name := Clean(cell)
		if name == "" {
			name = prefix + strconv.Itoa(c+1)
			for slices.Contains(header, name) {
				name += "_"
			}
		}
		if earlier, taken := position[name]; taken {
			return t.Errorf("columns %d and %d are both named %s: rename one", earlier+1, c+1, words.Quote(name))
		}
		position[name] = c
		h := heading{Name: name, isNameless: t.header == nil || Clean(t.header[c]) == ""}
		h.mayCountRows = t.header != nil && (h.isNameless || isRowNumberName(name))
		if c == 0 || t.header == nil || !h.isNameless {
			t.named = c + 1
		}
		t.Names, t.headings = append(t.Names, name), append(t.headings, h)
	}
	return t.applyOptions()
}

// Find is FindName or, failing that, takes the name for a position from 1.
func (t *Table) Find(name string) (int, error) {
	c, err := t.FindName(name)
	if position, _ := strconv.Atoi(nameKey(name)); err != nil && 1 <= position && position <= len(t.Names) {
		return position - 1, nil
	}
	return c, err
}

// FindAll is Find for a list, which it mends with Rejoin.
func (t *Table) FindAll(names []string) (columns []int, err error) {
	for _, name := range t.Rejoin(names) {
		c, err := t.Find(name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	return columns, nil
}

// Rejoin mends a list of names in which one was split at a comma of its own, as a flag's value is.
func (t *Table) Rejoin(names []string) (mended []string) {
	isUnknown := func(name string) bool {
		_, err := t.Find(name)
		return err != nil
	}
	for len(names) > 0 {
		parts := 1
		for n := 2; n <= min(len(names), 10); n++ {
			key := nameKey(strings.Join(names[:n], ","))
			isColumn := func(name string) bool { return strings.ContainsAny(name, ",，") && nameKey(name) == key }
			if slices.ContainsFunc(t.Names, isColumn) && slices.ContainsFunc(names[:n], isUnknown) {
				parts = n
			}
		}
		mended, names = append(mended, strings.Join(names[:parts], ",")), names[parts:]
	}
	return mended
}

// FindName returns the column with a name. Letter case and spaces matter only where they tell two columns apart.
func (t *Table) FindName(name string) (int, error) {
	if c := slices.Index(t.Names, Clean(name)); c >= 0 {
		return c, nil
	}
	key := nameKey(name)
	var same, near []string
	for _, other := range t.Names {
		if otherKey := nameKey(other); otherKey == key {
			same = append(same, other)
		} else if words.Near(key, otherKey) {
			near = append(near, other)
		}
	}
	if len(same) == 1 {
		return slices.Index(t.Names, same[0]), nil
	}
	near = append(same, near...)
	if len(near) > 0 && len(t.Names) > 1 {
		for i, other := range near {
			near[i] = words.Quote(other)
		}
		choices := words.List(near[:min(len(near), 20)], "or")
		return 0, t.Errorf("there is no column %s; did you mean %s?", words.Quote(name), choices)
	}
	absent := note.Refuse("there is no column %v; the columns are %v", name, t.Names)
	switch { // the names may have been missed
	case len(t.Names) == 1 && t.text != nil:
		absent = absent.Try(". If another mark parts the fields, name it, as in", "Separator", ":")
	case t.header == nil || len(t.notes) > 0:
		absent = absent.Try(". If the names are elsewhere, give their "+t.Line+", as in", "Header", "1")
	}
	return 0, t.Errorf("%w", absent)
}
