package main

import (
	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
)

// defineReading declares the flags that settle what a file leaves open.
func defineReading(flags *pflag.FlagSet, source *fitfile.Source) {
	flags.StringVar(&source.Encoding, "encoding", "",
		"the `NAME` of the file's encoding, such as gbk or windows-1252 (default: UTF-8)")
	flags.StringVar(&source.Separator, "separator", "",
		"the `MARK` between cells: one character, tab or space (default: detected)")
	flags.StringVar(&source.Decimal, "decimal", "", "the decimal `MARK`: point or comma (default: detected)")
	flags.StringVar(&source.Header, "header", "", "the `LINE` that names the columns, or none (default: detected)")
	flags.StringVar(&source.Skip, "skip", "", "leave out the `LINES`, such as 6,9-11")
	flags.StringVar(&source.Keep, "keep", "", "keep the `LINES` as data, although they look like totals or remarks")
	flags.StringSliceVar(&source.Missing, "missing", nil, "read the cells `a,b`, such as -999, as missing values too")
	flags.StringVar(&source.Sheet, "sheet", "", "the `NAME` of the sheet to read in an xlsx workbook")
}

// defineColumns declares the flags that say what a column holds, which the model remembers.
func defineColumns(flags *pflag.FlagSet, source *fitfile.Source) {
	flags.StringSliceVar(&source.Text, "text", nil,
		"read the columns `a,b` as text, so that their numbers are categories")
	flags.StringSliceVar(&source.MissingAsCategory, "missing-as-category", nil,
		"keep a missing value in the text columns `COLS` as a category of its own")
	flags.StringSliceVar(&source.Dates, "dates", nil,
		"read the columns `COLS` as dates, in days; COL:dmy or COL:mdy gives the order")
}
