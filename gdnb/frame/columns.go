package frame

import (
	"cmp"
	"math"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/gdnb/gdnb/gdnb/frame/internal/cell"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// columns finds a frame's columns by the rules of Data, and takes each out of gota once.
type columns struct {
	df    dataframe.DataFrame
	table *tabular.Table
	found map[string]*column // by the name as it was typed
	gap   *column            // one in which the user's function has read a missing value, in the present row
}

// A column also records how the user's function deals with its missing values.
type column struct {
	tabular.Series
	isChecked  bool // by a call of Row.Missing
	hiddenGaps int  // rows in which it was read as missing, and yet the result was not
}

func columnsOf(df dataframe.DataFrame) *columns {
	return &columns{df: df, table: must(tableOf(df)), found: map[string]*column{}}
}

func must[T any](value T, err error) T { return misuse.Must(value, cell.Error(err)) }

func (c *columns) find(name string) *column {
	if found := c.found[name]; found != nil {
		return found
	}
	exactName := c.df.Names()[must(c.table.Find(name))]
	if c.found[exactName] == nil {
		c.found[exactName] = &column{Series: valuesOf(c.df.Col(exactName))}
	}
	c.found[name] = c.found[exactName]
	return c.found[name]
}

func (c *columns) findEach(names []string) (found []*column) {
	for _, name := range names {
		found = append(found, c.find(name))
	}
	return found
}

func valuesOf(s series.Series) tabular.Series {
	if s.Type() != series.String {
		return tabular.Series{Name: s.Name, Numbers: s.Float()}
	}
	texts := s.Records()
	for i, isMissing := range s.IsNaN() {
		if isMissing {
			texts[i] = ""
		}
	}
	return tabular.Series{Name: s.Name, Text: texts}
}

func (c *column) isText() bool { return c.Numbers == nil }

func (c *column) isMissing(row int) bool {
	if c.isText() {
		return c.Text[row] == ""
	}
	return math.IsNaN(c.Numbers[row])
}

// compare orders two rows by their values, with missing values last.
func (c *column) compare(a, b int) int {
	if c.isMissing(a) || c.isMissing(b) {
		a, b = b, a // since cmp puts "" and NaN first
	}
	if c.isText() {
		return cmp.Compare(c.Text[a], c.Text[b])
	}
	return cmp.Compare(c.Numbers[a], c.Numbers[b])
}

// needNumbers stops on a column of text. advice says what to do instead.
func (c *column) needNumbers(advice string) []float64 {
	if c.isText() {
		panic(misuse.Errorf("the column %s is text, not numbers: %s", words.Quote(c.Name), advice))
	}
	return c.Numbers
}
