// Package contract holds the tests that keep gdnb's promises: no name or flag that a release's manual or lessons
// showed goes away or changes, and imports run one way.
package contract

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
)

var release = flag.Bool("release", false, "add the names and flags that the manual and the lessons now show, for good")

// Keep fails unless current still holds every line of the file at path.
// With -release it adds each new line whose name, as nameOf gives it, is in the manual or a lesson.
func Keep(t *testing.T, path, repository string, current []string, nameOf func(line string) string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.Split(strings.TrimSpace(string(content)), "\n")
	for _, line := range missing(released, current) {
		t.Errorf("this was released, so it must keep working: %s", line)
	}
	if !*release {
		return
	}
	shown := shownToUsers(t, repository)
	for _, line := range missing(current, released) {
		if regexp.MustCompile(`(\W|\\[nt])` + regexp.QuoteMeta(nameOf(line)) + `\b`).Match(shown) {
			released = append(released, line)
		}
	}
	slices.Sort(released)
	if err := atomicfile.Write(path, []byte(strings.Join(released, "\n")+"\n")); err != nil {
		t.Fatal(err)
	}
}

func shownToUsers(t *testing.T, repository string) (text []byte) {
	for _, pattern := range []string{"README.md", "docs/*.md", "notebooks/*.ipynb", "notebooks/exercises/*.ipynb"} {
		paths, _ := filepath.Glob(filepath.Join(repository, pattern))
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			text = append(text, content...)
		}
	}
	return text
}

func missing(lines, from []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(from, line) })
}
