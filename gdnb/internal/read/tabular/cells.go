package tabular

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// MissingCategory is what a missing cell is called where it is a category of its own.
const MissingCategory = "(missing)"

// markers are the cells that a user has said are missing.
type markers struct {
	texts  map[string]bool
	values []float64 // so that -999 is -999.0 too
}

func newMarkers(cells []string) markers {
	m := markers{texts: map[string]bool{}}
	for _, cell := range cells {
		m.texts[Fold(cell)] = true
		if value, form := numeral.Parse(cell, '.'); form&numeral.Bare != 0 {
			m.values = append(m.values, value)
		}
	}
	return m
}

// reread applies to rows what the options say of missing values and dates.
func (t *Table) reread(rows []Row) {
	missing := t.options.missing
	if len(missing.texts) == 0 && !slices.ContainsFunc(t.headings, func(h heading) bool { return h.Dates != "" }) {
		return
	}
	for i := range rows {
		row := &rows[i]
		row.all = 0
		for c, form := range row.Forms {
			switch {
			case form == numeral.Missing:
			case form&numeral.Number != 0 && slices.Contains(missing.values, row.Values[c]),
				form&(numeral.Bare|numeral.Missing) == 0 && missing.texts[Fold(row.Cells[c])]:
				row.Values[c], row.Forms[c] = math.NaN(), numeral.Missing
			case c >= len(t.headings) || t.headings[c].Dates == "" || form == numeral.MaybeMissing:
			case t.IsFrame && form&numeral.Number != 0 && math.Abs(row.Values[c]) < 1e7: // a frame holds days
			default:
				row.Values[c], row.Forms[c] = numeral.ParseDate(row.Text(c), t.headings[c].Dates)
			}
			row.all |= row.Forms[c]
		}
	}
}

// ReadAsDates makes days since 1970 of a column. The column decides whether 01/02/2024
// is in January. Where it cannot, usual does, unless that is empty.
func (t *Table) ReadAsDates(column int, usual numeral.DateOrder) error {
	orders, example, err := t.dateOrders(column)
	order := orders[0]
	switch {
	case err != nil:
		return t.Errorf("%w", err)
	case example == nil || len(orders) == 1:
	case slices.Contains(orders, usual):
		order = usual
	case strings.Count(example.text, ".") >= 2 && slices.Contains(orders, numeral.DayFirst):
		order = numeral.DayFirst // nobody puts the month first with points
	default:
		return t.ambiguousDate(example, orders, usual == "")
	}
	t.headings[column].Dates = order
	return nil
}

func (t *Table) ambiguousDate(date *cell, orders []numeral.DateOrder, mayBeStated bool) error {
	ambiguous := note.Refuse("%v, column %v: the date %v is ambiguous", t.At(date.line), date.column, date.text)
	if !mayBeStated {
		return t.Errorf("%w: write the year first, as in 2024-01-31", ambiguous)
	}
	mark := ":"
	for _, order := range orders {
		days, _ := numeral.ParseDate(date.text, order)
		lead := fmt.Sprintf("%s for %s give", mark, numeral.FormatDate(days))
		ambiguous, mark = ambiguous.Try(lead, "Dates", date.column+":"+string(order)), ";"
	}
	return t.Errorf("%w", ambiguous)
}

// dateOrders returns the orders that fit a column, and a cell that depends on which it is.
func (t *Table) dateOrders(column int) (orders []numeral.DateOrder, example *cell, err error) {
	orders = numeral.DateOrders
	err = t.eachBlock(func(b *block) error {
		for _, row := range b.rows {
			if column >= len(row.Cells) || t.options.skip.has(row.Line) || len(orders) == 1 {
				continue
			}
			fitting, differ := numeral.OrdersOf(row.Text(column), orders)
			if len(fitting) > 0 {
				orders = fitting
			}
			if differ && example == nil {
				example = row.example(column, t.Names[column])
			}
		}
		if len(orders) == 1 || example == nil { // every order reads 2024-01-31 alike
			return errEnough
		}
		return nil
	})
	return orders, example, unlessEnough(err)
}

// applyOptions finds the columns that the options name.
func (t *Table) applyOptions() error {
	texts, err := t.FindAll(t.options.Text)
	categories, otherErr := t.FindAll(t.options.MissingAsCategory)
	if err := cmp.Or(err, otherErr); err != nil {
		return err
	}
	for c := range t.headings {
		h := &t.headings[c]
		h.asText, h.MissingIsCategory = slices.Contains(texts, c), slices.Contains(categories, c)
		h.spellsNumbers = h.asText
	}
	for _, name := range t.Rejoin(t.options.Dates) {
		name, order := cutDateOrder(name)
		c, err := t.Find(name)
		switch h := &t.headings[c]; {
		case err != nil:
		case h.asText || h.MissingIsCategory:
			err = t.Errorf("the column %s cannot be both dates and categories", words.Quote(h.Name))
		case order == "":
			err = t.ReadAsDates(c, "")
		default:
			h.Dates = order
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cutDateOrder takes "sold:dmy" apart.
func cutDateOrder(text string) (name string, order numeral.DateOrder) {
	at := strings.LastIndex(text, ":")
	order = numeral.DateOrder(strings.ToLower(text[at+1:]))
	if at <= 0 || !slices.Contains(numeral.DateOrders, order) {
		return text, ""
	}
	return text[:at], order
}
