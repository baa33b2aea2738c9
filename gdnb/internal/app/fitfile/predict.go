package fitfile

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/read/encode"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// Predict writes every row of the source to out as CSV, with the prediction in a last
// column, after its probability if it is a class. These are empty where there can be none,
// and the warnings say why. A file that cannot be used leaves out untouched.
func Predict(ctx context.Context, model gdnb.Model, source Source, out, log io.Writer) (warnings []string, err error) {
	defer misuse.Recover(&err)
	if file := fileBehind(out); file != nil && file.Mode().IsRegular() && source.is(file) {
		// After >> the rows would be read back without end.
		return nil, fmt.Errorf("the output is redirected to %s, the file being read: redirect it to another file",
			source.Name())
	}
	if isTerminal(out) {
		log = io.Discard // progress would be drawn among the rows
	}
	status := startProgress(log, isTerminal(log))
	defer status.end()
	t, err := source.open(ctx, status)
	if err != nil {
		return nil, err
	}
	defer t.Close()

	fitted, added := fittedOf(model), []string{"prediction"}
	classifier, classes := family.ClassifierOf(fitted.Family), fitted.ClassNames()
	if classifier != nil {
		added = append(classifier.ProbabilityColumns(classes), added...)
	}
	header, warnings := predictionHeader(t.Names, added)
	if fitted.Origin.Unconverged(fitted.Theta) {
		warnings = append(warnings,
			"the fit that made this model had not converged, so these are not its best predictions")
	}
	writer := csv.NewWriter(out)
	writeHeader := sync.OnceValue(func() error { return writer.Write(tabular.Disarm(header)) })
	var cells []string
	var probabilities []float64
	notes, err := encode.Apply(t, model, func(row encode.Row) error {
		cells = append(cells[:0], row.Cells...)
		switch {
		case row.Outputs == nil:
			cells = append(cells, make([]string, len(added))...)
		case classifier == nil:
			cells = append(cells, numeral.Format(row.Prediction))
		default:
			probabilities = classifier.Probabilities(probabilities[:0], row.Outputs)
			for _, probability := range probabilities {
				cells = append(cells, numeral.Format(probability))
			}
			cells = append(cells, classes[classifier.Guess(row.Outputs)])
		}
		return cmp.Or(writeHeader(), writer.Write(tabular.Disarm(cells)))
	})
	if err != nil {
		return nil, err
	}
	writer.Flush()
	return append(note.Sentences(notes, note.Command), warnings...), writer.Error()
}

// predictionHeader makes way for the added columns in a file that has been predicted before.
func predictionHeader(names, added []string) (header, warnings []string) {
	header = slices.Clone(names)
	find := func(name string) int {
		return slices.IndexFunc(header, func(other string) bool { return strings.EqualFold(name, other) })
	}
	for _, column := range added {
		if old := find(column); old >= 0 {
			name := header[old]
			for find(name) >= 0 {
				name = "earlier_" + name
			}
			warnings = append(warnings, fmt.Sprintf("the file already has a column %q, which is written as %q",
				header[old], name))
			header[old] = name
		}
	}
	return append(header, added...), warnings
}
