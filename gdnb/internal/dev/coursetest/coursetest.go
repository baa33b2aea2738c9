// Package coursetest lets a test use a course on disk, as a teacher does.
package coursetest

import (
	"context"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/app/course"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

// The fixture's questions are hypothesis, for 1 point, and mean, for 2. These bodies answer them.
const (
	RightHypothesis = "for j := range x { h += x[j] * θ[j] }; return h"
	NoBias          = "for j := 1; j < len(x); j++ { h += x[j] * θ[j] }; return h"
	RightMean       = "for _, x := range v { m += x }; return m / float64(len(v))"
)

// Fixture is the stored course of version 1, as seen from a package of the app layer.
func Fixture(t testing.TB) Folder { return Folder{t, "../course/testdata/course-v1"} }

// A Folder is a course on disk, as a teacher sees it.
type Folder struct {
	testing.TB
	Dir string
}

func New(t testing.TB) Folder { return Folder{TB: t, Dir: filepath.Join(t.TempDir(), "my course")} }

// CopyOfFixture holds the fixture, less the named parts.
func CopyOfFixture(t testing.TB, without ...string) Folder {
	f := New(t)
	f.Must(os.CopyFS(f.Dir, os.DirFS(Fixture(t).Dir)))
	for _, name := range without {
		f.Must(os.RemoveAll(f.Path(name)))
	}
	return f
}

func (f Folder) Must(err error) {
	f.Helper()
	jupytertest.Must(f, err)
}

func (f Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

func (f Folder) Read(name string) string { return jupytertest.Read(f, f.Path(name)) }

func (f Folder) Write(name, content string) { jupytertest.Write(f, f.Path(name), []byte(content)) }

func (f Folder) Replace(name, old, with string) {
	f.Helper()
	f.Holds(name, f.Read(name), old)
	f.Write(name, strings.Replace(f.Read(name), old, with, 1))
}

func (f Folder) Holds(what, text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Errorf("%s lacks %q:\n%.6000s", what, part, text)
		}
	}
}

func (f Folder) Notebook(name string) *notebook.Notebook {
	f.Helper()
	nb, err := notebook.Read(f.Path(name))
	f.Must(err)
	return nb
}

// A Command is a method of a course, such as Grade.
type Command = func(*course.Course, context.Context, io.Writer) error

// Run opens the course for one command, as gdnb does.
func (f Folder) Run(ctx context.Context, progress io.Writer, command Command) error {
	f.Helper()
	jupytertest.SkipIfShort(f)
	c, err := course.Open(ctx, f.Dir, progress)
	f.Must(err)
	defer c.Close()
	return command(c, ctx, io.Discard)
}

// Grade returns the progress that grading showed.
func (f Folder) Grade() string {
	f.Helper()
	var progress strings.Builder
	f.Must(f.Run(f.Context(), &progress, (*course.Course).Grade))
	return progress.String()
}

// Scores reads grades.csv into "score/most", by "student assignment".
func (f Folder) Scores() map[string]string {
	f.Helper()
	rows, err := csv.NewReader(strings.NewReader(f.Read("grades.csv"))).ReadAll()
	f.Must(err)
	scores := map[string]string{}
	for _, row := range rows[1:] {
		scores[row[3]+" "+row[0]] = strings.TrimSuffix(row[9], ".0") + "/" + strings.TrimSuffix(row[10], ".0")
	}
	return scores
}

// Cell finds a cell by its id.
func Cell(nb *notebook.Notebook, id string) *notebook.Cell {
	for i := range nb.Cells {
		if nb.Cells[i].ID == id {
			return &nb.Cells[i]
		}
	}
	panic("no cell " + id)
}
