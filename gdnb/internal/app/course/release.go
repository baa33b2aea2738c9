package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

var errNotReleased = errors.New("is not released")

// Release writes the students' version of each assignment that has changed.
func (c *Course) Release(ctx context.Context, out io.Writer) error {
	assignments, err := c.assignments()
	if err != nil {
		return err
	}
	var book survey
	if err := c.python(ctx, &book, "survey"); err != nil {
		return err
	}
	failures := c.releaseAll(ctx, c.recipes(assignments, book), book)
	for _, assignment := range assignments {
		if failures[assignment] == nil {
			fmt.Fprintln(out, c.path("release", assignment))
		}
	}
	return cmp.Or(ctx.Err(), errors.Join(inOrder(failures)...))
}

// released returns the recipe and the grader of an assignment's last release, as one text, and the sum of the result.
func (c *Course) released(assignment string) (madeFrom, result string) {
	record, _ := os.ReadFile(c.path(ownFolder, "released", assignment))
	madeFrom, result, _ = strings.Cut(string(record), " ")
	return madeFrom, result
}

// releaseAll releases the assignments whose recipe has changed. It also takes those that
// another version of gdnb released, since this one may fail the teacher's solutions.
func (c *Course) releaseAll(ctx context.Context, recipes map[string]string, book survey) map[string][]error {
	stale := slices.DeleteFunc(slices.Sorted(maps.Keys(recipes)), func(name string) bool {
		madeFrom, _ := c.released(name)
		isRecorded := madeFrom == recipes[name]+c.grader && recipes[name] == book.Recipes[name]
		return isRecorded && disk.Exists(c.dir, "release", name)
	})
	if len(stale) > 0 {
		c.progress.Printf("Trying and releasing %s", words.Count(len(stale), "assignment"))
	}
	failures := map[string][]error{}
	release := func(name string) error { return c.release(ctx, name, recipes[name]) }
	inParallel(ctx, stale, release, func(name string, err error) { failures[name] = []error{err} })
	return failures
}

func (c *Course) release(ctx context.Context, assignment, recipe string) error {
	if err := c.python(ctx, nil, "release", assignment, recipe); err != nil {
		return fmt.Errorf("%s %w: %w", assignment, errNotReleased, err)
	}
	staged, target := c.path(ownFolder, "staged", "release", assignment), c.path("release", assignment)
	result, found := c.fingerprint(ownFolder, "staged", "release", assignment), c.fingerprint("release", assignment)
	if _, lastResult := c.released(assignment); disk.Exists(target) && found != lastResult && found != result {
		aside := c.path("edited", assignment+time.Now().Format("-20060102-150405.000"))
		if err := disk.Move(target, aside); err != nil {
			return err
		}
		c.warn(fmt.Sprintf("release/%s is not as gdnb remembers leaving it, and is now kept in %s; "+
			"make changes in source/", assignment, aside))
	}
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	if err := disk.Move(staged, target); err != nil {
		return err
	}
	c.progress.Printf("  released %s", assignment)
	return disk.Write(c.path(ownFolder, "released", assignment), []byte(recipe+c.grader+" "+result))
}
