package tabular

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
)

// Lines counts lines for a note, and remembers the first few.
type Lines struct {
	Count int
	first []string
	last  int
}

// Add takes a line further down.
func (l *Lines) Add(line int) {
	const most = 40
	l.Count++
	l.last = line
	if len(l.first) < most {
		l.first = append(l.first, strconv.Itoa(line))
	}
}

// AtLines is At for several.
func (t *Table) AtLines(l Lines) note.Plain {
	numbers := slices.Clip(l.first)
	if more := l.Count - len(numbers); more > 0 {
		numbers = append(numbers, words.Whole(more)+" more")
	}
	return note.Plain(words.Plural(l.Count, t.Line) + " " + words.List(numbers, "and"))
}

// A rowGroup is the rows that were left out, or questioned, for one reason.
type rowGroup struct {
	Lines
	kind            note.Kind
	reason, excerpt string
}

// A mention is what a note needs of a row. A wide row itself would take ten times the memory.
type mention struct {
	line int
	text string
}

func (r *Row) mention() mention { return mention{r.Line, r.excerpt()} }

func (m mention) excerpt() string { return m.text }

// noteRow adds a row to its group. The options have the last word, so a row that they name gets no note.
// Only the first row of a group is asked for its excerpt, which is slow to make.
func (s *Survey) noteRow(line int, excerpt func() string, kind note.Kind, reason string) {
	if s.table.options.skip.has(line) || s.table.options.keep.has(line) {
		return
	}
	i := slices.IndexFunc(s.groups, func(g rowGroup) bool { return g.reason == reason })
	if i < 0 {
		i = len(s.groups)
		s.groups = append(s.groups, rowGroup{kind: kind, reason: reason, excerpt: excerpt()})
	}
	s.groups[i].Add(line)
}

func (g rowGroup) note(t *Table) note.Note {
	verb, reason, ifData := "left out", g.reason, "; if it is data, give"
	if g.kind == note.Questioned {
		verb = "kept"
	}
	if g.Count > 1 {
		reason, ifData = "each "+strings.Replace(reason, "which", "of which", 1), "; if they are data, give"
	}
	named := strings.Join(g.first, ",")
	keep := named
	if g.Count > len(g.first) {
		keep = fmt.Sprintf("%s-%d", g.first[0], g.last)
	}
	n := note.New(g.kind, verb+" %v, %v: %v", t.AtLines(g.Lines), note.Plain(reason), g.excerpt)
	n = n.Try(ifData, "Keep", keep)
	if g.kind == note.Questioned || g.reason == aTotal || g.reason == aSummary {
		n = n.Try(", and if not,", "Skip", named)
	}
	return n
}
