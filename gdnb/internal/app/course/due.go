package course

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// Due sets when an assignment is due, for the class or for one student, and prints how its deadlines
// then stand. A time of "none" clears the date, and one of "" changes nothing.
func (c *Course) Due(ctx context.Context, assignment, student, time string, out io.Writer) error {
	assignments, err := c.assignments()
	if err != nil {
		return err
	}
	if assignment != "" || time != "" {
		if assignment, err = choose(assignment, assignments, assignments); err != nil {
			return err
		}
		assignments = []string{assignment}
	}
	if student != "" {
		class, err := c.class(ctx, assignment)
		if err != nil {
			return err
		}
		if student, err = class.Named(student); err != nil {
			return err
		}
	}
	for _, assignment := range assignments {
		var lines []string
		if err := c.python(ctx, &lines, "due", assignment, student, time); err != nil {
			return err
		}
		fmt.Fprintln(out, strings.Join(lines, "\n"))
	}
	if time != "" {
		c.progress.Println("Run gdnb course grade to bring the grades up to date.")
	}
	return nil
}

// choose returns the assignment that the teacher named, or else the only likely one.
func choose(named string, likely, all []string) (string, error) {
	named = strings.TrimSuffix(named, "/")
	switch {
	case slices.Contains(all, named):
		return named, nil
	case named != "":
		return "", fmt.Errorf("there is no assignment %s: the course has %s", words.Quote(named), words.Names(all, 20))
	case len(likely) == 1:
		return likely[0], nil
	case len(all) == 1:
		return all[0], nil
	}
	return "", errors.New("say which assignment with --assignment: the course has " + words.Names(all, 20))
}
