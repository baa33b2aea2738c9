package frame

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// check reports a frame that an earlier gota call has spoiled.
func check(df dataframe.DataFrame) error {
	if df.Err != nil {
		return fmt.Errorf("an earlier step on the frame failed: %w", df.Err)
	}
	if df.Ncol() == 0 {
		return errors.New("the frame has no columns: read a file into it first")
	}
	return nil
}

// cellOf returns a finite number as its value, and any other cell as its text and NaN.
func cellOf(df dataframe.DataFrame, row, column int) (string, float64) {
	element := df.Elem(row, column)
	switch kind := element.Type(); {
	case element.IsNA():
		return "", math.NaN()
	case kind == series.Int || kind == series.Float && !math.IsInf(element.Float(), 0):
		return "", element.Float()
	}
	return element.String(), math.NaN()
}

// tableOf presents a frame as a table in which every row is data.
func tableOf(df dataframe.DataFrame) (*tabular.Table, error) {
	if err := check(df); err != nil {
		return nil, err
	}
	var options tabular.Options
	// A frame of nothing but text was loaded without looking for numbers.
	isTyped := slices.ContainsFunc(df.Types(), func(kind series.Type) bool { return kind != series.String })
	for c, kind := range df.Types() {
		if isTyped && kind == series.String && !isSpelledNumbers(df, c) {
			options.Text = append(options.Text, df.Names()[c])
		}
	}
	records := tabular.Records{Len: df.Nrow(), Width: df.Ncol(), Names: df.Names()}
	records.Fill = func(i int, cells []string, exact []float64) {
		for c := range cells {
			cells[c], exact[c] = cellOf(df, i, c)
		}
	}
	return tabular.FromRecords(context.Background(), tabular.Origin{Name: "the frame", Line: "row"}, records, options)
}

// isSpelledNumbers is true of a column that gota's reader would make text for
// a "?" or a "$". Plain digits held as text, such as postcodes, are meant so.
func isSpelledNumbers(df dataframe.DataFrame, column int) bool {
	spelled := false
	for i := range df.Nrow() {
		element := df.Elem(i, column)
		if element.IsNA() {
			continue
		}
		if _, form := numeral.Parse(element.String(), '.'); form == numeral.Text {
			return false
		}
		spelled = spelled || math.IsNaN(element.Float())
	}
	return spelled
}
