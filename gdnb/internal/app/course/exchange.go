package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/app/lms"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// An Exchange says which work to collect or return.
type Exchange struct {
	Assignment string // "" if there is only one that it can be
	Roster     string // the path of Canvas's gradebook export or Moodle's worksheet, if any
	Column     string // the heading of the Canvas column to fill, if the assignment's name does not tell
	Out        string // the folder to return into; "" means returned/ASSIGNMENT

	MissingZero bool // whether no work gets 0, and not a blank
	Overwrite   bool // whether a grade replaces one that the teacher entered
}

// Collect puts the work in a download, which is a zip or a folder, into submitted/.
func (c *Course) Collect(ctx context.Context, archive string, e Exchange, out io.Writer) error {
	assignments, err := c.assignments()
	if err != nil {
		return err
	}
	roster, err := lms.ReadRoster(e.Roster)
	if err != nil {
		return err
	}
	download, err := lms.OpenDownload(archive, assignments)
	if err != nil {
		return err
	}
	defer download.Close()
	likely := slices.DeleteFunc(slices.Clone(assignments), func(assignment string) bool {
		notebooks, _ := c.notebooks(assignment)
		return !download.MostlyNamedAfter(notebooks)
	})
	assignment, err := choose(e.Assignment, likely, assignments)
	if err != nil {
		return err
	}
	if len(likely) > 0 && !slices.Contains(likely, assignment) {
		return fmt.Errorf("most notebooks in %s are named after those of %s, and not of %s: "+
			"check --assignment and the download", archive, likely[0], assignment)
	}
	class, err := c.class(ctx, assignment)
	if err != nil {
		return err
	}
	return class.Collect(ctx, download, roster, out)
}

func (c *Course) class(ctx context.Context, assignment string) (*lms.Class, error) {
	var book survey
	if err := c.python(ctx, &book, "survey"); err != nil {
		return nil, err
	}
	return lms.OpenClass(c.dir, assignment, book.Students)
}

// Return brings the grades up to date, then writes an assignment's grades and feedback as the
// system that the work came from takes them back.
func (c *Course) Return(ctx context.Context, e Exchange, out io.Writer) error {
	found, err := c.submitted()
	if err != nil {
		return err
	}
	roster, err := lms.ReadRoster(e.Roster)
	if err != nil {
		return err
	}
	assignment, err := choose(e.Assignment, found.handedIn(), found.assignments)
	if err != nil {
		return err
	}
	if !slices.Contains(found.handedIn(), assignment) {
		return fmt.Errorf("nobody's work for %s is in the course: run gdnb course collect first", assignment)
	}
	if err := roster.ChooseColumn(e.Column, assignment, found.assignments); err != nil {
		return err
	}
	folder := cmp.Or(e.Out, c.path("returned", assignment))
	if disk.Same(folder, c.dir) {
		return fmt.Errorf("%s has a %s of its own: name another folder with -o", c.dir, gradesFile)
	}
	class, err := c.class(ctx, assignment)
	if err != nil {
		return err
	}
	if err := class.Update(roster); err != nil { // which writes only hidden files, and so changes no sum
		return err
	}
	graded, err := c.grade(ctx, found)
	if err != nil {
		return err
	}
	failure := errors.Join(graded.failures[assignment]...)
	if errors.Is(failure, errNotReleased) {
		return failure
	}
	if class, err = lms.OpenClass(c.dir, assignment, graded.book.Students); err != nil {
		return err
	}
	marks := lms.Marks{StillOpen: graded.Open[assignment], MissingZero: e.MissingZero, Overwrite: e.Overwrite}
	if marks.Grades, err = c.gradesOf(assignment, graded); err != nil {
		return err
	}
	return errors.Join(class.Return(marks, roster, folder, out), failure)
}

// gradesOf adds up each student's notebooks.
func (c *Course) gradesOf(assignment string, class outcome) (grades map[string]lms.Grade, err error) {
	grades = map[string]lms.Grade{}
	for student := range class.book.Origins[assignment] {
		grades[student] = lms.Grade{Withheld: "the work is gone from the course"}
	}
	for _, r := range class.Results {
		if r.Assignment != assignment {
			continue
		}
		sum := grades[r.Student]
		if sum.Feedback == nil {
			sum = lms.Grade{Feedback: disk.Tree{}}
		}
		if sum.Feedback[r.Notebook], err = os.ReadFile(c.path(r.page())); err != nil {
			return nil, err
		}
		sum.Score += r.Score
		sum.Max += r.Max
		sum.Waits = sum.Waits || r.Waits
		grades[r.Student] = sum
	}
	for _, student := range class.ungraded[assignment] {
		grades[student] = lms.Grade{Withheld: "the work could not be graded"}
	}
	return grades, nil
}
