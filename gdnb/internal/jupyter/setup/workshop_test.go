package setup

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

func newWorkshop(t *testing.T, progress io.Writer) Workshop {
	return Workshop{Cache: t.TempDir(), progress: log.New(progress, "", 0)}
}

func countedPart(made *atomic.Int32) Part {
	return Part{Kind: "tool", Doing: "making it", Recipe: []string{"v1"}, Needs: []string{"program"}, Make: func(dir string) error {
		made.Add(1)
		return disk.Tree{"program": nil}.Write(dir)
	}}
}

func mustEnsure(t *testing.T, s Workshop, p Part) string {
	t.Helper()
	dir, err := s.Ensure(t.Context(), p)
	if err != nil {
		t.Error(err)
	}
	return dir
}

// A queue counts down for each one who says that it waits.
type queue struct{ sync.WaitGroup }

func (q *queue) Write(text []byte) (int, error) {
	if strings.Contains(string(text), "Waiting for another") {
		q.Done()
	}
	return len(text), nil
}

func TestAPartIsMadeOnceHoweverManyAsk(t *testing.T) {
	var others queue
	others.Add(3)
	s := newWorkshop(t, &others)
	var made atomic.Int32
	slow := countedPart(&made)
	slow.Make = func(dir string) error {
		others.Wait()
		return countedPart(&made).Make(dir)
	}
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if _, err := os.Stat(filepath.Join(mustEnsure(t, s, slow), "program")); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if made.Load() != 1 {
		t.Errorf("made %d times", made.Load())
	}
}

func TestAnInterruptedPartIsMadeAfresh(t *testing.T) {
	s := newWorkshop(t, io.Discard)
	var made atomic.Int32
	ctx, interrupt := context.WithCancel(t.Context())
	half := countedPart(&made)
	half.Make = func(dir string) error {
		interrupt()
		return errors.Join(disk.Tree{"program": nil, "debris": nil}.Write(dir), errors.New("signal: terminated"))
	}
	if _, err := s.Ensure(ctx, half); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the interruption", err)
	}
	dir := mustEnsure(t, s, countedPart(&made))
	if _, err := os.Stat(filepath.Join(dir, "debris")); err == nil || made.Load() != 1 {
		t.Error("the half-made part was kept")
	}
}

func TestADamagedPartIsMadeAgainAndANewRecipeBesideIt(t *testing.T) {
	s := newWorkshop(t, io.Discard)
	var made atomic.Int32
	p := countedPart(&made)
	first := mustEnsure(t, s, p)
	if err := os.Remove(filepath.Join(first, "program")); err != nil {
		t.Fatal(err)
	}
	mustEnsure(t, s, p)
	p.Recipe = []string{"v2"}
	if second := mustEnsure(t, s, p); second == first || made.Load() != 3 {
		t.Errorf("made %d times, in %s and %s", made.Load(), first, second)
	}
}

func TestAPartWithALostOrChangedFileIsMadeAgain(t *testing.T) {
	s := newWorkshop(t, io.Discard)
	var made atomic.Int32
	p := countedPart(&made)
	p.Files = map[string][]byte{"library/a.go": []byte("package a")}
	file := filepath.Join(mustEnsure(t, s, p), "library", "a.go")
	for i, damage := range []func() error{func() error { return os.Remove(file) }, func() error { return os.Truncate(file, 3) }} {
		if err := damage(); err != nil {
			t.Fatal(err)
		}
		mustEnsure(t, s, p)
		if got, _ := os.ReadFile(file); string(got) != "package a" || int(made.Load()) != i+2 {
			t.Errorf("made %d times, and the file holds %q", made.Load(), got)
		}
	}
}

func TestTheLibraryIsJustWhatCellsAreBuiltFrom(t *testing.T) {
	project := fstest.MapFS{
		"gdnb/a.go":                {Data: []byte(`package gdnb; import "` + kernel.Module + `/gdnb/internal/used"`)},
		"gdnb/internal/used/b.go":  {Data: []byte("package used")},
		"gdnb/internal/other/c.go": {Data: []byte("package other")},
	}
	for _, name := range []string{"go.mod", "go.sum", "gdnb/a_test.go", "gdnb/testdata/x", "gdnb/internal/used/b.s", "notebooks/01.ipynb"} {
		project[name] = &fstest.MapFile{}
	}
	files := SourceOf(project, []string{kernel.Module + "/gdnb", "fmt"})
	want := []string{"gdnb/a.go", "gdnb/internal/used/b.go", "gdnb/internal/used/b.s", "go.mod", "go.sum"}
	if got := files.Names(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMissingToolIsNamed(t *testing.T) {
	t.Setenv(cacheSetting, t.TempDir())
	t.Setenv(jupyterSetting, "")
	t.Setenv("PATH", t.TempDir())
	if _, err := Ensure(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "go is not on PATH") {
		t.Errorf("without Go: %v", err)
	}
	if err := install(t.Context(), t.TempDir(), jupyterPins); err == nil || !strings.Contains(err.Error(), "python3 is on PATH") {
		t.Errorf("without Python: %v", err)
	}
}
