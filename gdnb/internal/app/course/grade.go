package course

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const gradesFile = "grades.csv"

// An outcome is how the class stands after grading. The exported fields come from grading.py.
type outcome struct {
	Results  []result
	Warnings []string
	Open     map[string][]string // by assignment, the students whose deadline is yet to come; "" is the class

	book     survey
	ungraded map[string][]string // by assignment, the students whose present work has no grade
	failures map[string][]error  // by assignment
}

// Grade grades each submission that is new or has changed, or whose assignment has, then writes
// the grades, the feedback pages and the class page.
func (c *Course) Grade(ctx context.Context, out io.Writer) error {
	found, err := c.submitted()
	if err != nil {
		return err
	}
	class, err := c.grade(ctx, found)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Grades:   %s\nMistakes: %s\nFeedback: %s\n",
		c.path(gradesFile), c.path(classPageFile), c.path("feedback"))
	return errors.Join(inOrder(class.failures)...)
}

func inOrder(failures map[string][]error) (all []error) {
	for _, assignment := range slices.Sorted(maps.Keys(failures)) {
		all = append(all, failures[assignment]...)
	}
	return all
}

func (c *Course) grade(ctx context.Context, found submitted) (class outcome, err error) {
	c.warn(found.warnings...)
	if len(found.submissions) == 0 {
		const advice = "run gdnb course collect, or put each student's notebook in"
		place := c.path("submitted", "STUDENT", found.assignments[0])
		return class, fmt.Errorf("there is nothing to grade: %s %s", advice, place)
	}
	if err := c.python(ctx, nil, "enrol", found.sums); err != nil {
		return class, err
	}
	if err := c.python(ctx, &class.book, "survey"); err != nil {
		return class, err
	}
	if err := c.gradeAll(ctx, found, &class); err != nil {
		return class, err
	}
	if ctx.Err() != nil {
		c.progress.Println("The same command will go on from here.")
		return class, ctx.Err()
	}
	if err := c.python(ctx, &class, "report", class.ungraded); err != nil {
		return class, err
	}
	for _, r := range class.Results {
		if err := typeset(c.path(r.page())); err != nil {
			return class, err
		}
	}
	warnings := append(found.leftBehind(class.book), class.Warnings...)
	c.warn(warnings...)
	for _, failure := range inOrder(class.failures) {
		first, _, _ := strings.Cut(failure.Error(), "\n")
		warnings = append(warnings, first)
	}
	return class, c.writeClassPage(class, slices.Sorted(maps.Keys(found.sums)), append(found.warnings, warnings...))
}

// gradeAll releases the submitted assignments that have changed, and grades what is not up to date. It also finds
// out whether this version of gdnb would change an earlier one's grades. One fault holds up nothing else.
func (c *Course) gradeAll(ctx context.Context, found submitted, class *outcome) error {
	recipes := c.recipes(found.handedIn(), class.book)
	class.failures = c.releaseAll(ctx, recipes, class.book)
	class.ungraded = map[string][]string{}
	stamp := func(s submission) string { return recipes[s.assignment] + found.sums[s.student][s.assignment] }
	var toGrade, toCompare []submission
	unchanged := len(found.submissions)
	for _, s := range found.submissions {
		switch last := class.book.Origins[s.assignment][s.student]; {
		case class.failures[s.assignment] != nil:
			// If the work is the same, its grade under the last release stands.
			if !strings.HasSuffix(last.Stamp, found.sums[s.student][s.assignment]) {
				class.ungraded[s.assignment] = append(class.ungraded[s.assignment], s.student)
				unchanged--
			}
		case last.Stamp != stamp(s), c.Regrade && last.GradedBy != c.grader:
			toGrade = append(toGrade, s)
			unchanged--
		case last.ComparedBy != c.grader:
			toCompare = append(toCompare, s)
		}
	}
	if len(toGrade)+len(toCompare) > 0 {
		if err := c.announceConfinement(); err != nil {
			return err
		}
	}

	c.progress.Printf("Grading %s; %d graded before and unchanged", words.Count(len(toGrade), "submission"), unchanged)
	var done atomic.Int64
	grade := func(s submission) error {
		var score string
		err := c.python(ctx, &score, "grade", s.assignment, s.student, stamp(s), c.grader)
		if err == nil {
			c.progress.Printf("  [%d/%d] %s, %s: %s", done.Add(1), len(toGrade), s.student, s.assignment, score)
		}
		return err
	}
	inParallel(ctx, toGrade, grade, func(s submission, err error) {
		class.ungraded[s.assignment] = append(class.ungraded[s.assignment], s.student)
		err = fmt.Errorf("%v could not be graded, and will be tried again: %w", s, err)
		class.failures[s.assignment] = append(class.failures[s.assignment], err)
	})

	if len(toCompare) > 0 {
		c.progress.Printf("Running %s again, to see whether this version of gdnb would change a grade",
			words.Count(len(toCompare), "submission"))
	}
	compare := func(s submission) error { return c.python(ctx, nil, "compare", s.assignment, s.student, c.grader) }
	inParallel(ctx, toCompare, compare, func(s submission, err error) {
		err = fmt.Errorf("%v keeps its grade, and could not be run again: %w", s, err)
		class.failures[s.assignment] = append(class.failures[s.assignment], err)
	})
	return nil
}
