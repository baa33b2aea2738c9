package lms

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const byteOrderMark = "\ufeff"

// A Roster is Canvas's gradebook export, Moodle's grading worksheet, or a plain list of students.
type Roster struct {
	path, system string
	sum          string // of the file
	separator    rune
	marked       bool // whether it began with a byte-order mark
	headings     []string
	all          []*row
	rows         []*row // those that are students'

	keep    []int  // the columns that go back
	grade   int    // the column of grades
	maximum string // what a grade is out of, as the file writes it
}

type row struct {
	cells   []string
	who     Person
	student *student // nil unless it is sure

	// Only Moodle's have these.
	participant   string // its number, which is another for each assignment
	status, group string
	modified, due string // times, as wallTime writes them if it can
}

// cell returns "" for column -1, which is one that was not found.
func (r *row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return clean(r.cells[column])
}

// ReadRoster reads the file at path, and tells which system wrote it. With no path, the roster lists nobody.
func ReadRoster(path string) (*Roster, error) {
	r := &Roster{path: path, system: plain, separator: ','}
	if !r.isGiven() {
		return r, nil
	}
	if err := r.readTable(); err != nil {
		return nil, err
	}
	switch {
	case r.headed("SIS Login ID", "SIS User ID") >= 0, r.headed("ID") >= 0 && r.headed("Section") >= 0:
		r.readCanvas()
	case r.shaped(0, participantCell) == 0 && (r.headed("Identifier") >= 0 || r.shaped(2, timeCell) >= 0):
		r.readMoodle()
	default:
		r.readPlain()
	}
	if len(r.rows) == 0 {
		return nil, fmt.Errorf("%s is not Canvas's gradebook export, Moodle's grading worksheet, "+
			"or a list with a column id, name or email", path)
	}
	return r, nil
}

func (r *Roster) isGiven() bool { return r.path != "" }

func (r *Roster) readTable() error {
	content, err := os.ReadFile(r.path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", r.path, errors.Unwrap(err))
	}
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		const advice = "use the CSV file as it was downloaded, or save it as CSV UTF-8"
		return fmt.Errorf("%s is not UTF-8 text: %s", r.path, advice)
	}
	r.sum = disk.Tree{"": content}.Sum()
	content, r.marked = bytes.CutPrefix(content, []byte(byteOrderMark))
	if i := bytes.IndexAny(content, ",;\t"); i >= 0 {
		r.separator = rune(content[i])
	}
	reader := csv.NewReader(bytes.NewReader(content))
	reader.Comma, reader.FieldsPerRecord = r.separator, -1
	table, err := reader.ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", r.path, err)
	}
	table = slices.DeleteFunc(table, func(cells []string) bool { return clean(strings.Join(cells, "")) == "" })
	if len(table) < 2 {
		return fmt.Errorf("%s lists no student", r.path)
	}
	r.headings = table[0]
	for _, cells := range table[1:] {
		missing := make([]string, max(0, len(r.headings)-len(cells)))
		r.all = append(r.all, &row{cells: append(cells, missing...)})
	}
	return nil
}

// headed returns the column that has the first of these headings to be found, or -1.
func (r *Roster) headed(headings ...string) int {
	for _, heading := range headings {
		if i := slices.IndexFunc(r.headings, func(h string) bool { return letters(h) == letters(heading) }); i >= 0 {
			return i
		}
	}
	return -1
}

// shaped returns the first column, from the one given, whose cells all have a shape, or -1.
// Moodle's headings are in the site's language, but its columns keep their order.
func (r *Roster) shaped(from int, shape *regexp.Regexp) int {
	for column := from; column < len(r.headings); column++ {
		if !slices.ContainsFunc(r.all, func(row *row) bool { return !shape.MatchString(row.cell(column)) }) {
			return column
		}
	}
	return -1
}

func (r *Roster) readCanvas() {
	r.system = canvas
	for _, row := range r.all {
		get := func(headings ...string) string { return row.cell(r.headed(headings...)) }
		row.who = Person{Name: row.cell(0), Login: get("SIS Login ID"), Number: get("SIS User ID"), CanvasID: get("ID")}
		if first := get("FirstName"); first != "" {
			row.who.Name += ", " + first
		}
		if row.who.CanvasID != "" {
			r.rows = append(r.rows, row)
		}
	}
}

func (r *Roster) readPlain() {
	for _, row := range r.all {
		get := func(headings ...string) string { return row.cell(r.headed(headings...)) }
		row.who = Person{
			Name:  cmp.Or(get("name", "full name", "student"), clean(get("first_name")+" "+get("last_name"))),
			Email: get("email", "email address"),
			Login: get("id", "student_id", "login", "username"),
		}
		if row.who != (Person{}) {
			r.rows = append(r.rows, row)
		}
	}
}

// addScoreColumns gives a plain list a place for grades.
func (r *Roster) addScoreColumns(most float64) {
	r.grade, r.maximum = len(r.headings), strconv.FormatFloat(most, 'f', -1, 64)
	r.headings = append(r.headings, "score", "max_score")
	r.keep = columnsBefore(len(r.headings))
	for _, row := range r.rows {
		row.cells = append(row.cells[:r.grade], "", r.maximum)
	}
}

var canvasColumn = regexp.MustCompile(`^(.*) \(\d+\)$`)

// ChooseColumn finds the assignment's column in a Canvas export, where the teacher may have named it otherwise.
// A wrong one would overwrite another assignment's grades.
func (r *Roster) ChooseColumn(heading, assignment string, all []string) error {
	if r.system != canvas {
		if heading != "" {
			return errors.New("--column is for a gradebook export from Canvas, given with --roster")
		}
		return nil
	}
	columns := slices.DeleteFunc(slices.Clone(r.headings), func(h string) bool { return !canvasColumn.MatchString(h) })
	if len(columns) == 0 {
		const advice = "make the assignment in Canvas, then export the gradebook again"
		return fmt.Errorf("%s has no assignment's column: %s", r.path, advice)
	}
	found := columnsFor(assignment, columns)
	isAnothers := slices.ContainsFunc(all, func(other string) bool { return len(columnsFor(other, columns)) > 0 })
	if heading != "" {
		found = columnsFor(heading, columns)
	} else if len(columns) == 1 && len(found) == 0 && !isAnothers {
		found = columns
	}
	if len(found) != 1 {
		return fmt.Errorf("say with --column which column of %s is for %s: it has %s",
			r.path, assignment, words.Names(columns, 30))
	}
	r.grade = slices.Index(r.headings, found[0])
	// Canvas would also import the custom columns, which follow Section.
	r.keep = append(columnsBefore(cmp.Or(r.headed("Section")+1, slices.Index(r.headings, columns[0]))), r.grade)
	for _, row := range r.all { // Points Possible, and perhaps a posting policy
		if _, err := number(row.cell(r.grade)); err == nil && row.who.CanvasID == "" {
			r.maximum = row.cell(r.grade)
		}
	}
	return nil
}

// columnsFor returns the headings that are the name, or failing that have it among their words.
func columnsFor(name string, headings []string) []string {
	spaced := func(text string) string { return " " + strings.Join(wordsOf(text), " ") + " " }
	var exact, partial []string
	for _, heading := range headings {
		title := canvasColumn.FindStringSubmatch(heading)[1]
		if letters(title) == letters(name) || heading == name {
			exact = append(exact, heading)
		} else if strings.Contains(spaced(title), spaced(name)) {
			partial = append(partial, heading)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return partial
}

func columnsBefore(end int) (columns []int) {
	for column := range end {
		columns = append(columns, column)
	}
	return columns
}

var numberCell = regexp.MustCompile(`^(\d[\d.,\p{Zs}]*?)(?:[.,](\d+))?$`)

// number reads a number as Canvas does: the last point or comma is the decimal mark.
func number(text string) (float64, error) {
	parts := numberCell.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(letters(parts[1])+"."+parts[2], 64)
}

// format writes a grade with the decimal mark that the file has.
func (r *Roster) format(grade float64) string {
	text := strconv.FormatFloat(math.Round(grade*100)/100, 'f', 2, 64)
	if i := strings.LastIndexAny(r.maximum, ".,"); i >= 0 {
		return strings.Replace(text, ".", r.maximum[i:i+1], 1)
	}
	return text
}

func (r *Roster) csv() []byte {
	var text bytes.Buffer
	if r.marked {
		text.WriteString(byteOrderMark)
	}
	w := csv.NewWriter(&text)
	w.Comma = r.separator
	for _, row := range append([]*row{{cells: r.headings}}, r.all...) {
		var kept []string
		for _, column := range r.keep {
			value := row.cell(column)
			// Students choose their own names, which a spreadsheet must not run. The systems go by number.
			isName := column < 2 || r.system == plain
			if isName && len(value) > 1 && strings.IndexAny(value, "=+-@") == 0 {
				kept = append(kept, "'"+row.cells[column])
			} else if column < len(row.cells) {
				kept = append(kept, row.cells[column])
			}
		}
		_ = w.Write(kept) // a buffer takes all
	}
	w.Flush()
	return text.Bytes()
}
