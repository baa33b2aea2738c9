package workspace_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// These tests use Go's real compiler and linker, with no Jupyter. Packages relay and web test the real kernels.

// standard are the packages that the tests' cells use without an import, besides cell.Packages.
var standard = []string{"bytes", "errors", "io", "log", "maps", "reflect", "math/rand", "sync"}

var importConfig = sync.OnceValues(func() ([]byte, error) {
	const line = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
	packages := slices.DeleteFunc(slices.Concat(workspace.Packages, standard), func(pkg string) bool { return strings.HasSuffix(pkg, "xlsx") })
	return exec.Command("go", slices.Concat([]string{"list", "-deps", "-export", "-f", line, "math/rand/v2"}, packages)...).Output()
})

var tools = sync.OnceValues(func() ([]byte, error) { return exec.Command("go", "env", "GOTOOLDIR").Output() })

// A notebook is a workspace with the least that it takes to run its programs.
type notebook struct {
	*workspace.Workspace
	values *os.Root
	t      *testing.T
	dir    string
	count  int
	last   *workspace.Turn
}

func open(t *testing.T) *notebook {
	t.Helper()
	t.Parallel()
	return newNotebook(t)
}

func newNotebook(t *testing.T) *notebook {
	t.Helper()
	config, err := importConfig()
	if err != nil {
		t.Fatal(err)
	}
	values, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = values.Close() })
	n := &notebook{Workspace: workspace.New(values), values: values, t: t, dir: t.TempDir()}
	n.write("importcfg", string(config))
	return n
}

func (n *notebook) write(name, content string) {
	if err := os.WriteFile(filepath.Join(n.dir, name), []byte(content), 0o600); err != nil {
		n.t.Fatal(err)
	}
}

// execute builds and runs a program, and returns what it printed.
func (n *notebook) execute(code string, runs bool) (string, explain.Outcome) {
	code, missing := cell.AddImports(code)
	for _, pkg := range standard {
		if missing[cell.PackageName(pkg)] != nil {
			code = cell.WithImport(code, pkg)
		}
	}
	n.write("main.go", code)
	folder, _ := tools()
	for _, args := range [][]string{
		{"compile", "-importcfg", "importcfg", "-p", "main", "-complete", "-dwarf=false", "-trimpath", n.dir, "-o", "main.a", "main.go"},
		{"link", "-importcfg", "importcfg", "-s", "-w", "-o", "program", "main.a"},
	} {
		tool := exec.Command(filepath.Join(string(bytes.TrimSpace(folder)), args[0]), args[1:]...)
		tool.Dir, tool.Env = n.dir, append(os.Environ(), "GOGC=off", "GOOS="+runtime.GOOS)
		if report, err := tool.CombinedOutput(); err != nil {
			return "", explain.Outcome{Report: string(report)}
		}
		if !runs {
			return "", explain.Outcome{}
		}
	}
	var stderr strings.Builder
	program := exec.Command(filepath.Join(n.dir, "program"))
	program.Dir, program.Stderr = n.dir, &stderr
	program.Env = append(os.Environ(), "GOGC=1", "GODEBUG=clobberfree=1") // a pointer that the collector misses then shows
	printed, err := program.Output()
	if err != nil {
		return string(printed), explain.Outcome{Report: stderr.String(), Exit: err.Error()}
	}
	return string(printed), explain.Outcome{}
}

var styles = regexp.MustCompile("\x1b\\[\\d*m")

// run returns all that a cell shows.
func (n *notebook) run(source string) (shown string, ok bool) {
	n.count++
	turn := n.Begin(cell.Parse(n.count, source))
	n.last, shown = turn, turn.Printed
	for over := turn.Failure != nil || turn.Program == nil; !over; {
		printed, outcome := n.execute(turn.Program.Code, turn.Program.Runs)
		shown, over = shown+printed, n.End(turn, outcome)
	}
	if shown += turn.Notes; turn.Failure != nil {
		shown += styles.ReplaceAllString(turn.Failure.Text(), "")
	}
	return shown, turn.Failure == nil
}

func (n *notebook) prints(source, want string) {
	n.t.Helper()
	if got, ok := n.run(source); !ok || strings.TrimSpace(got) != want {
		n.t.Fatalf("%s\ngave %q\nwant %q\n%s", source, got, want, n.details())
	}
}

func (n *notebook) fails(source string, wanted ...string) {
	n.t.Helper()
	got, ok := n.run(source)
	for _, want := range wanted {
		if ok || !strings.Contains(got, want) || strings.Contains(got, "ʹ") {
			n.t.Fatalf("%s\ngave %q\nwant a failure with %q\n%s", source, got, want, n.details())
		}
	}
}

func (n *notebook) details() (details string) {
	if n.last.Failure != nil {
		details = n.last.Failure.Details
	}
	if n.last.Program != nil {
		details += fmt.Sprintf("\n%s", n.last.Program.Code)
	}
	return details
}
