package fitfile

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/family"
	"github.com/gdnb/gdnb/gdnb/internal/read/encode"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// Predict writes every row of the source to out as CSV, with the prediction in a last
// column, after its probability if it is a class. These are empty where there can be none, and the warnings say why.
// A file that cannot be used leaves out untouched.
func Predict(ctx context.Context, model gdnb.Model, source Source, out, log io.Writer) (warnings []string, err error) {
	defer misuse.Recover(&err)
	if err := source.checkStream(out); err != nil {
		return nil, err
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
	p := predictions{csv: tabular.NewWriter(out)}
	if classifier := family.ClassifierOf(fitted.Family); classifier != nil {
		p.classifier, p.classes = classifier, fitted.ClassNames()
		added = append(classifier.ProbabilityColumns(p.classes), added...)
	}
	p.added = len(added)
	p.header, warnings = predictionHeader(t.Names, added)
	if fitted.Origin.Unconverged(fitted.Theta) {
		warnings = append(warnings, "the fit that made this model had not converged, so these are not its best predictions")
	}
	notes, err := encode.Apply(t, model, p.write)
	if err != nil {
		return nil, err
	}
	return append(note.Sentences(notes, note.Command), warnings...), p.csv.Flush()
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

type predictions struct {
	classifier    family.Classifier // nil unless the model is one
	classes       []string
	added         int // columns
	probabilities []float64
	csv           *tabular.Writer
	header, cells []string // header is nil once written
}

func (p *predictions) write(row encode.Row) error {
	if p.header != nil {
		if err := p.csv.Write(p.header); err != nil {
			return err
		}
		p.header = nil
	}
	p.cells = append(p.cells[:0], row.Cells...)
	switch {
	case row.Outputs == nil:
		p.cells = append(p.cells, make([]string, p.added)...)
	case p.classifier == nil:
		p.cells = append(p.cells, numeral.Format(row.Prediction))
	default:
		p.probabilities = p.classifier.Probabilities(p.probabilities[:0], row.Outputs)
		for _, probability := range p.probabilities {
			p.cells = append(p.cells, numeral.Format(probability))
		}
		p.cells = append(p.cells, p.classes[p.classifier.Guess(row.Outputs)])
	}
	return p.csv.Write(p.cells)
}
