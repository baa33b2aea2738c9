package tabular

import (
	"fmt"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A Kind is what a column holds.
type Kind int

const (
	Blank   Kind = iota // neither a name nor a value, as a trailing separator leaves
	Empty               // a name and no values
	Numbers             // any text in it is a fault
	Text
)

// mostSpellings is how many different cells of a column are remembered.
const mostSpellings = 250

// A heading is what is known of a column before a pass.
type heading struct {
	Name string
	// Dates is the order in which the column is read as dates, if it is.
	Dates numeral.DateOrder
	// MissingIsCategory is true if the options say so.
	MissingIsCategory bool

	asText        bool
	isNameless    bool
	mayCountRows  bool // to judge by its name
	spellsNumbers bool // its numbers count among its spellings, which is slow
}

// A Column is the survey of one column.
type Column struct {
	usual numeral.Form // the forms that need no more than the tally
	tally              // of its numbers

	*heading
	Kind Kind
	// IsAside is true of remarks beside the table.
	IsAside bool
	// Unit is what stands beside the column's numbers, if anything does.
	Unit string
	// Missing counts the cells that have no value.
	Missing int

	texts       int
	first       map[numeral.Form]*cell
	seen        numeral.Form
	otherUnit   *cell
	textsDiffer bool
	spellings   map[string]bool // of its values, if they are text
	counter     counter
}

// A cell is an example for a message.
type cell struct {
	line         int
	column, text string
}

func (r *Row) example(at int, column string) *cell {
	return &cell{r.Line, column, strings.Clone(numeral.Trim(r.Text(at)))}
}

func (c *Column) addUnusual(row *Row, at int) {
	form := row.Forms[at]
	for fresh := form &^ c.seen; fresh != 0; fresh &= fresh - 1 {
		c.first[fresh&-fresh] = row.example(at, c.Name)
	}
	c.seen |= form
	switch {
	case form == numeral.Text:
		c.texts++
		c.textsDiffer = c.textsDiffer || c.first[numeral.Text].text != numeral.Trim(row.Cells[at])
	case form == numeral.Missing:
		c.Missing++
		return
	case form&numeral.WithUnit != 0:
		if unit := numeral.Unit(row.Cells[at]); c.Unit == "" {
			c.Unit = strings.Clone(unit)
		} else if c.otherUnit == nil && !strings.EqualFold(unit, c.Unit) {
			c.otherUnit = row.example(at, c.Name)
		}
	}
	isNumber, hasRoom := form&numeral.Number != 0, len(c.spellings) < mostSpellings
	if isNumber && c.mayCountRows {
		c.counter.add(row.Values[at], c.count == 1)
	}
	if hasRoom && (!isNumber || c.spellsNumbers) && !c.spellings[row.Text(at)] {
		c.spellings[strings.Clone(row.Text(at))] = true
	}
	// Numbers take the quick way, unless they may count the rows or be a few categories.
	if (!c.mayCountRows || c.counter.irregular) && (!c.spellsNumbers || !hasRoom) {
		c.usual = c.seen & (numeral.Number | numeral.Bare)
	}
}

func (c *Column) kind() Kind {
	values := c.count + c.texts
	// More than a fifth of the values, unless they are so few that they may be typos.
	hasMuchText := c.texts > c.count || c.texts > 2 && 5*c.texts > values
	switch {
	case values == 0 && c.isNameless:
		return Blank
	case values == 0:
		return Empty
	case c.asText || hasMuchText && c.Dates == "":
		return Text
	}
	return Numbers
}

func (c *Column) isMostlyNumbers() bool { return c.count > 0 && c.count >= c.texts }

func (c *Column) hasTextAndNumbers() bool { return c.count > 0 && c.texts > 0 }

// IsAllNumbers is true of a column with numbers and no text.
func (c *Column) IsAllNumbers() bool { return c.Kind == Numbers && c.texts == 0 && c.Dates == "" }

// Highest is the largest of the column's numbers.
func (c *Column) Highest() float64 { return c.high }

// Values counts the different values of a Text column, up to 250, whatever their letter case and spacing.
func (c *Column) Values() int {
	if len(c.spellings) == mostSpellings {
		return mostSpellings
	}
	values := map[string]bool{}
	for spelling := range c.spellings {
		values[Fold(spelling)] = true
	}
	return len(values)
}

// Describe says, of a Text column, why it is one.
func (c *Column) Describe() note.Plain {
	text, example := "text", c.first[numeral.Text]
	if c.hasTextAndNumbers() {
		text = fmt.Sprintf("text in %d of %d rows", c.texts, c.texts+c.count)
	}
	if example != nil {
		text += ", such as " + words.Quote(example.text)
	}
	return note.Plain(text)
}

// Advise adds to a note on a Text column the option that would make numbers of it, if there is one.
// mayBeNumbers is also true if it holds some numbers, but no option would help.
func (c *Column) Advise(n note.Note) (_ note.Note, mayBeNumbers bool) {
	switch example := c.first[numeral.Text]; {
	case example != nil && c.count == 0 && numeral.IsDate(example.text):
		return n.Try("; to read the dates as numbers of days, give", "Dates", c.Name), true
	case c.hasTextAndNumbers() && !c.textsDiffer:
		return n.Try("; if that marks a missing value, give", "Missing", example.text), true
	}
	return n, c.hasTextAndNumbers()
}

// LiesAside is why a column that IsAside is left out.
const LiesAside = "lies beside the table"

// LeftOut says why the column is left out.
func (c *Column) LeftOut(why string, evidence ...any) note.Note {
	evidence = append([]any{c.Name}, evidence...)
	return note.New(note.LeftOutColumns, "left out the column %v, which "+why, evidence...).About(c.Name)
}
