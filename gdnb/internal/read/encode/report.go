package encode

import (
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// notes tell what the last pass left out and assumed.
func (r *reading) notes(e *encoder, survey *tabular.Survey) []note.Note {
	notes := append(survey.Notes(e.numberColumns()), r.columnNotes...)
	if e.incomplete > 0 {
		notes = append(notes, r.keepRows(droppedRows(e, survey), e))
	}
	switch name, classes := e.target().Name, e.target().Levels; {
	case r.TwoClasses || r.HoldClasses:
	case len(classes) == 2:
		const sentence = "took %v in the target %v for 1, and %v for 0"
		notes = append(notes, note.New(note.Assumed, sentence, classes[1], name, classes[0]))
	case len(classes) > 2:
		const sentence = "numbered the classes of %v from 0, in the order %v"
		notes = append(notes, note.New(note.Assumed, sentence, name, classes))
	}
	for _, in := range e.features() {
		if in.isText {
			notes = append(notes, categoryNotes(in, &survey.Columns[in.column])...)
		}
	}
	return note.Gather(notes)
}

// oneHotNotes are no warnings, so only the data records them.
func (p plan) oneHotNotes() (notes []note.Note) {
	for _, in := range p.features() {
		if n := len(in.Levels); n > 1 {
			const sentence = "one-hot encoded %v: its %v categories make %v, measured against %v"
			features := note.Plain(words.Count(n-1, "feature"))
			notes = append(notes, note.New(note.Encoded, sentence, in.Name, n, features, in.Levels[0]))
		}
	}
	return notes
}

func droppedRows(e *encoder, survey *tabular.Survey) note.Note {
	kind, advice := note.LeftOutRows, ""
	if 10*e.incomplete >= survey.Rows {
		kind = note.ManyRowsLost
	}
	if 2*e.incomplete > survey.Rows {
		advice = "; naming the features without the emptiest would keep more"
	}
	return note.New(kind, "dropped %v of %v rows for missing values: %v"+advice, e.incomplete, survey.Rows, e.gaps())
}

// keepRows adds to a note on missing values the option that keeps their rows, if they are in text.
func (r *reading) keepRows(n note.Note, e *encoder) note.Note {
	var names []string
	for _, in := range e.features() {
		if in.isText && (in.missing > 0 || in.missingIsLevel) {
			names = append(names, in.Name)
		}
	}
	if !slices.ContainsFunc(e.features(), func(in input) bool { return in.isText && in.missing > 0 }) {
		return n
	}
	lead := "; if a missing value is a category of its own, such as none, give"
	if r.table.IsFrame {
		lead = strings.Replace(lead, "give", "read the file with", 1)
	}
	return n.Try(lead, "MissingAsCategory", names...)
}

// categoryNotes are the warnings about one text feature.
func categoryNotes(in input, column *tabular.Column) (notes []note.Note) {
	tell := func(kind note.Kind, sentence string, evidence ...any) {
		notes = append(notes, note.New(kind, sentence, evidence...).About(in.Name))
	}
	if in.met.respelt != nil {
		tell(note.Assumed, "took spellings such as %v in %v for one category", in.met.respelt, in.Name)
	}
	for _, level := range in.Levels {
		bare := strings.TrimRight(level, ".,;。")
		if _, isLevel := in.met.levels[tabular.Fold(bare)]; isLevel && bare != level {
			tell(note.Questioned, "kept %v and %v in %v as two categories: if they are one, write them alike",
				bare, level, in.Name)
			break
		}
	}
	if in.missingIsLevel && !column.MissingIsCategory {
		tell(note.Assumed, "made the category %v of the %v missing cells in %v",
			tabular.MissingCategory, column.Missing, in.Name)
	}
	n := note.New(note.Questioned, "made a category of each value in %v, since it is %v", in.Name, column.Describe())
	if n, mayBeNumbers := column.Advise(n.About(in.Name)); mayBeNumbers {
		notes = append(notes, n)
	}
	if len(in.Levels) == 1 {
		tell(note.LeftOutColumns, "%v is %v in every row, so it makes no feature", in.Name, in.Levels[0])
	}
	return notes
}
