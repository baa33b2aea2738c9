package lms

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// Marks are a class's grades for one assignment, and how to return them.
type Marks struct {
	Grades      map[string]Grade // by student, for all who handed in
	StillOpen   []string         // the students whose deadline is yet to come; "" is the class
	MissingZero bool             // whether no work gets 0
	Overwrite   bool             // whether a grade replaces one that the teacher entered
}

// A Grade is one student's.
type Grade struct {
	Score, Max float64
	Feedback   disk.Tree // a page for each notebook, by its name
	Waits      bool      // for marks by hand
	Withheld   string    // why else it cannot be given
}

var uploadSteps = map[string]string{
	canvas: `To upload them to Canvas:
  1. In Grades, import grades.csv. Read the preview before you save it.
  2. In the assignment, choose Re-Upload Submissions, and give it feedback.zip.
If the Canvas course has a late policy of its own, that applies on top of any penalty in these grades.
`,
	moodle: `To upload them to Moodle, keep to this order.
Feedback counts as grading, and Moodle would then skip the grades.
  1. In the assignment's settings, turn on the feedback types Offline grading worksheet and Feedback files.
  2. Choose Upload grading worksheet, and give it grades.csv. Read the preview before you confirm it.
  3. Choose Upload multiple feedback files in a zip, and give it feedback.zip.
`,
	plain: "For a file that Canvas or Moodle takes, give its gradebook export or grading worksheet with --roster.\n",
}

// Update takes from the roster who the students are and how late their work is. It comes before grading.
func (c *Class) Update(roster *Roster) error {
	if err := c.match(roster); err != nil {
		return err
	}
	var handedIn []*student
	for _, row := range roster.rows {
		if s := row.student; s != nil && c.hasWork(s) {
			handedIn = append(handedIn, s)
			if row.modified != "" && row.shows(s.receipt) {
				s.receipt.System = cmp.Or(s.receipt.System, moodle)
				s.receipt.retime(row.timing())
			}
		}
	}
	return c.save(handedIn...)
}

// Return writes grades.csv and feedback.zip into a folder, and prints what the teacher should know of them.
func (c *Class) Return(marks Marks, roster *Roster, folder string, out io.Writer) error {
	if !roster.isGiven() {
		roster = c.list()
	} else if err := c.match(roster); err != nil {
		return err
	}
	s := &sheet{Marks: marks, class: c, roster: roster, feedback: disk.Tree{}, notes: notes{}}
	if err := s.fill(); err != nil {
		return err
	}
	gradesPath, feedbackPath := filepath.Join(folder, "grades.csv"), filepath.Join(folder, "feedback.zip")
	if err := disk.Write(feedbackPath, zipped(s.feedback)); err != nil {
		return err
	}
	grades := roster.csv()
	if old, err := os.ReadFile(gradesPath); err == nil && !bytes.Equal(old, grades) { // the teacher may have edited it
		aside, err := atomicfile.MoveAside(gradesPath)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, "The earlier grades are kept in", aside)
	}
	if err := disk.Write(gradesPath, grades); err != nil {
		return err
	}
	if roster.system != plain {
		if err := c.save(s.filled...); err != nil {
			return err
		}
	}
	rows, heading := words.Count(len(roster.rows), "row"), words.Quote(roster.headings[roster.grade])
	fmt.Fprintf(out, "Grades:   %s, %d of %s, column %s, out of %s\nFeedback: %s\n",
		gradesPath, len(s.filled), rows, heading, roster.maximum, feedbackPath)
	s.notes.print(out, slices.Sorted(maps.Keys(s.notes))...)
	fmt.Fprint(out, uploadSteps[roster.system])
	return nil
}

// list returns the class as a plain list.
func (c *Class) list() *Roster {
	r := &Roster{path: "the course", system: plain, separator: ',', headings: []string{"id", "name", "email"}}
	slices.SortFunc(c.students, func(a, b *student) int { return strings.Compare(a.id, b.id) })
	for _, s := range c.students {
		r.rows = append(r.rows, &row{cells: []string{s.id, s.Name, s.Email}, who: s.Person, student: s})
	}
	r.all = r.rows
	return r
}
