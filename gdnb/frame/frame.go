package frame

import (
	"bytes"
	"encoding/csv"

	"github.com/go-gota/gota/dataframe"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame/internal/cell"
	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/read/encode"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// Data picks a target and features from a frame, each by name or, failing that,
// by position from 1. With no features it takes every other column of numbers
// except a row number, and every text column with few values. Text is one-hot encoded,
// and rows with a missing value are dropped. A target of two words, such as yes and no,
// becomes 1 and 0. The result's Notes record all of this.
func Data(df dataframe.DataFrame, target string, features ...string) (gdnb.Data, error) {
	t, err := tableOf(df)
	if err != nil {
		return gdnb.Data{}, err
	}
	return load(t, target, features)
}

// Predict returns a prediction for every row, finding the model's columns by
// name. A logistic model gives the probability of class 1. A row with a missing
// value, an unseen category or a value with no logarithm gets NaN, and a note.
func Predict(model gdnb.Model, df dataframe.DataFrame) ([]float64, error) {
	t, err := tableOf(df)
	if err != nil {
		return nil, err
	}
	predictions := make([]float64, 0, df.Nrow())
	notes, err := encode.Apply(t, model, func(row encode.Row) error {
		predictions = append(predictions, row.Prediction)
		return nil
	})
	if err != nil {
		return nil, cell.Error(err)
	}
	cell.Tell(t, notes)
	return predictions, nil
}

// Write saves a frame as UTF-8 CSV, whole or not at all, and returns the path.
// Numbers keep their full precision, and text that a spreadsheet would run as a
// formula gets a leading apostrophe.
func Write(df dataframe.DataFrame, path string) (string, error) {
	if err := check(df); err != nil {
		return "", err
	}
	var content bytes.Buffer
	w, cells := csv.NewWriter(&content), df.Names()
	_ = w.Write(tabular.Disarm(cells)) // writing to memory cannot fail
	for i := range df.Nrow() {
		for c := range cells {
			text, value := cellOf(df, i, c)
			cells[c] = text + numeral.Format(value)
		}
		_ = w.Write(tabular.Disarm(cells))
	}
	w.Flush()
	return path, atomicfile.Write(path, content.Bytes())
}
