package tabular

import (
	"math"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// A Series is one whole column. Numbers is nil if the column is text.
type Series struct {
	Name    string
	Numbers []float64 // NaN where missing
	Text    []string  // empty where missing
}

// Collect reads every column of the table, and says what it left out.
func (t *Table) Collect() ([]Series, []note.Note, error) {
	survey, err := t.Survey()
	if err != nil {
		return nil, nil, err
	}
	var all, numbers []int
	var asides []note.Note
	for c, column := range survey.Columns {
		switch {
		case column.IsAside:
			asides = append(asides, column.LeftOut(LiesAside))
		case column.Kind == Numbers:
			all, numbers = append(all, c), append(numbers, c)
		case column.Kind != Blank:
			all = append(all, c)
		}
	}
	if err := survey.Check(numbers); err != nil {
		return nil, nil, err
	}
	series, err := t.collect(survey, all)
	return series, note.Gather(append(survey.Notes(numbers), asides...)), err
}

func (t *Table) collect(survey *Survey, columns []int) ([]Series, error) {
	series := make([]Series, len(columns))
	for i, c := range columns {
		series[i].Name = t.Names[c]
		if survey.Columns[c].Kind != Text {
			series[i].Numbers = make([]float64, 0, survey.Rows)
		}
	}
	_, err := t.Scan(func(row *Row) error {
		for i, c := range columns {
			switch s := &series[i]; {
			case row.LeftOut != "":
			case s.Numbers != nil:
				s.Numbers = append(s.Numbers, row.Values[c])
			case row.Forms[c] != numeral.Missing:
				s.Text = append(s.Text, strings.Clone(numeral.Trim(row.Text(c))))
			case t.headings[c].MissingIsCategory:
				s.Text = append(s.Text, MissingCategory)
			default:
				s.Text = append(s.Text, "")
			}
		}
		return nil
	})
	return series, err
}

// A Summary describes a column of numbers. Deviation is the population
// standard deviation, as in a z-score. With a Count of 0 the figures are NaN.
type Summary struct {
	Name                              string
	Count, Missing                    int
	Mean, Deviation, Min, Median, Max float64
}

// Summary describes the columns named, or all. A text column has only its counts.
func (t *Table) Summary(names ...string) ([]Summary, error) {
	survey, err := t.Survey()
	if err != nil {
		return nil, err
	}
	var columns []int
	for c, name := range t.Names {
		if len(names) == 0 || slices.Contains(names, name) {
			columns = append(columns, c)
		}
	}
	series, err := t.collect(survey, columns)
	summaries := make([]Summary, len(series))
	for i, s := range series {
		summaries[i] = Summarize(s.Name, s.Numbers)
		summaries[i].Missing = survey.Columns[columns[i]].Missing
		summaries[i].Count = survey.Rows - summaries[i].Missing
	}
	return summaries, err
}

// Summarize describes values, in which NaN is missing. It reorders them.
func Summarize(name string, values []float64) Summary {
	rows, nan := len(values), math.NaN()
	values = slices.DeleteFunc(values, math.IsNaN)
	n := len(values)
	if n == 0 {
		return Summary{name, 0, rows, nan, nan, nan, nan, nan}
	}
	slices.Sort(values)
	s := Summary{Name: name, Count: n, Missing: rows - n, Min: values[0], Max: values[n-1]}
	s.Median = values[(n-1)/2]/2 + values[n/2]/2
	// Measuring from the median keeps a constant column's deviation at exactly 0.
	var offset, squares float64
	for _, v := range values {
		offset += v - s.Median
	}
	s.Mean = s.Median + offset/float64(n)
	for _, v := range values {
		squares += (v - s.Mean) * (v - s.Mean)
	}
	s.Deviation = math.Sqrt(squares / float64(n))
	return s
}
