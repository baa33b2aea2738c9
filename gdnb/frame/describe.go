package frame

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"
	"gonum.org/v1/gonum/stat"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// Mean returns the mean of a column's numbers, and skips its missing values.
// It is NaN only if every value is missing.
func Mean(df dataframe.DataFrame, column string) float64 { return summaryOf(df, column).Mean }

// Median returns the middle one of a column's numbers, or the mean of the middle two.
// It skips missing values, and is NaN only if every value is missing.
func Median(df dataframe.DataFrame, column string) float64 { return summaryOf(df, column).Median }

func summaryOf(df dataframe.DataFrame, name string) tabular.Summary {
	return tabular.Summarize(name, columnsOf(df).find(name).needNumbers("count its values with frame.Groups"))
}

// Groups describes a column within each group of rows that agree in the columns by.
// The result has a row for each group, in sorted order: the columns by, and then count,
// missing, mean and median. count is the values that are not missing. Rows with a missing
// key form groups too, which come last. A text column has only its counts.
func Groups(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	all := columnsOf(df)
	described := all.find(column)
	keys := all.findEach(by)
	for i, key := range keys {
		if slices.Contains(keys[:i], key) {
			panic(misuse.Errorf("Groups got the key %q twice: name it once", key.Name))
		}
	}

	firstRows := []int{}
	var summaries []tabular.Summary
	for _, rows := range groupRows(df.Nrow(), keys) {
		firstRows, summaries = append(firstRows, rows[0]), append(summaries, described.summary(rows))
	}
	var result []series.Series
	for _, key := range keys {
		result = append(result, df.Col(key.Name).Subset(firstRows))
	}
	figures := summaryFrame(summaries)
	for _, name := range []string{"count", "missing", "mean", "median"} {
		result = append(result, figures.Col(name))
	}
	return dataframe.New(result...)
}

// groupRows sorts the rows by the keys, and parts them wherever a key changes.
func groupRows(count int, keys []*column) (groups [][]int) {
	compare := func(a, b int) (order int) {
		for i := 0; i < len(keys) && order == 0; i++ {
			order = keys[i].compare(a, b)
		}
		return order
	}
	rows := make([]int, count)
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, compare)
	start := 0
	for end := 1; end <= count; end++ {
		if end == count || compare(rows[start], rows[end]) != 0 {
			groups, start = append(groups, rows[start:end]), end
		}
	}
	return groups
}

func (c *column) summary(rows []int) tabular.Summary {
	var values []float64
	missing := 0
	for _, row := range rows {
		switch {
		case c.isMissing(row):
			missing++
		case !c.isText():
			values = append(values, c.Numbers[row])
		}
	}
	summary := tabular.Summarize(c.Name, values)
	summary.Count, summary.Missing = len(rows)-missing, missing
	return summary
}

// Correlations returns Pearson's correlation for each pair of the columns named or, with none,
// of all the columns of numbers. Each pair uses the rows that have both values. The correlation is
// NaN if either column is constant in those rows. The first column of the result names the rows.
func Correlations(df dataframe.DataFrame, columns ...string) dataframe.DataFrame {
	if len(columns) == 0 {
		for c, kind := range df.Types() {
			if kind != series.String {
				columns = append(columns, df.Names()[c])
			}
		}
	}
	all := columnsOf(df)
	if len(columns) == 0 {
		panic(misuse.Errorf("Correlations needs columns of numbers, and the frame has only text"))
	}
	found := all.findEach(columns)
	names, matrix := make([]string, len(found)), make([][]float64, len(found))
	var x, y []float64
	for i, column := range found {
		names[i], matrix[i] = column.Name, make([]float64, len(found))
		for j, other := range found[:i+1] {
			x, y = completePairs(x[:0], y[:0], column.needNumbers("leave it out of Correlations"), other.Numbers)
			matrix[i][j] = correlation(x, y)
			matrix[j][i] = matrix[i][j]
		}
	}
	result := []series.Series{series.New(names, series.String, "column")}
	for i, name := range names {
		result = append(result, series.New(matrix[i], series.Float, name))
	}
	return dataframe.New(result...)
}

// completePairs appends to x and y the rows in which neither a nor b is missing.
func completePairs(x, y, a, b []float64) (_, _ []float64) {
	for i := range a {
		if !math.IsNaN(a[i]) && !math.IsNaN(b[i]) {
			x, y = append(x, a[i]), append(y, b[i])
		}
	}
	return x, y
}

func correlation(x, y []float64) float64 {
	// Rounding would give a constant such as 0.1 a tiny spread, and so any correlation at all.
	varies := func(values []float64) bool {
		return slices.ContainsFunc(values, func(value float64) bool { return value != values[0] })
	}
	if !varies(x) || !varies(y) {
		return math.NaN()
	}
	return max(-1, min(stat.Correlation(x, y, nil), 1))
}

// Summary describes each column of a frame in one row: column, count, missing,
// mean, deviation, min, median and max. It skips missing values. The deviation is
// the population's, as in a z-score. A text column has only its counts.
func Summary(df dataframe.DataFrame) dataframe.DataFrame {
	return summaryFrame(must(columnsOf(df).table.Summary()))
}

func summaryFrame(summaries []tabular.Summary) dataframe.DataFrame {
	names := []string{"column", "count", "missing", "mean", "deviation", "min", "median", "max"}
	types := map[string]series.Type{"column": series.String, "count": series.Int, "missing": series.Int}
	values := make([][]any, len(names))
	for _, s := range summaries {
		for c, value := range []any{s.Name, s.Count, s.Missing, s.Mean, s.Deviation, s.Min, s.Median, s.Max} {
			values[c] = append(values[c], value)
		}
	}
	columns := make([]series.Series, len(names))
	for c, name := range names {
		columns[c] = series.New(values[c], cmp.Or(types[name], series.Float), name)
	}
	return dataframe.New(columns...)
}
