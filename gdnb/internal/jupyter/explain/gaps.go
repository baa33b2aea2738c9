package explain

import "github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"

// gapRules match the calls of gota that go wrong when a column has missing values.
var gapRules = []rule{
	{`\.Median\(\)`, `gota's Median is wrong if a value is missing. frame.Median(df, "name") skips missing values.`},
	{`\.Mean\(\)`, `gota's Mean is NaN if a value is missing. frame.Mean(df, "name") skips missing values.`},
	{`\.(StdDev|Min|Max|Describe)\(\)`,
		`gota's $1 can be wrong if a value is missing. frame.Summary(df) skips missing values.`},
	{`\.(Sum)\(\)|\)\.(Quantile)\(`,
		`gota's $1$2 is NaN if a value is missing. Use frame.Where or frame.Fill first.`},
	{`\.GroupBy\(`,
		`gota's groups fail or are wrong if a value is missing. frame.Groups(df, "name", "key") allows for that.`},
	{`series\.Neq\b`,
		`gota's Neq also drops the rows in which the value is missing. frame.Where keeps the rows that you choose.`},
}

// GapNotes returns a line for each such call in a cell. The cell's program tells whether it has a table at all.
func GapNotes(c *cell.Cell, program string) (notes string) {
	if find(`go-gota/gota|\b(frame|dataframe|series|xlsx)\.\p{Lu}`, program) == nil {
		return ""
	}
	for _, r := range gapRules {
		if note := remedyFor(c.Code, r); note != "" {
			notes += note + "\n"
		}
	}
	return notes
}
