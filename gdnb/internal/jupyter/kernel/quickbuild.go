package kernel

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// quickBuild builds an ordinary cell by running the compiler and the linker itself, and reports
// whether it did. Half of go build's time goes on confirming that no package has changed, and
// neither Packages nor the standard library can. All else, errors included, is left to go build.
func (c Config) quickBuild(program string) bool {
	imports, areKnown := c.cellImports()
	module, _ := os.ReadFile("go.mod")
	if !areKnown || !c.isOrdinary(module) {
		return false
	}
	indexFile := fmt.Sprintf("index-%x", sha256.Sum256(module))
	index, err := c.extendIndex(indexFile, append(imports, "runtime"))
	if err != nil {
		return false
	}
	var goVersion, godebug string
	if _, err := fmt.Sscanf(index, "# %s %q", &goVersion, &godebug); err != nil {
		return false
	}
	err = c.runTool("compile", "-importcfg", indexFile,
		"-p", "main", "-lang="+version.Lang(goVersion), "-complete", "-dwarf=false", "-o", "main.a", "main.go")
	if err == nil {
		err = c.runTool("link", "-importcfg", indexFile,
			"-X=runtime.godebugDefault="+godebug, "-s", "-w", "-o", program, "main.a")
	}
	if err != nil && isStale(index) {
		_ = os.Remove(indexFile)
	}
	return err == nil
}

// Only go build obeys the first of these, and records the versions of modules for the others.
var wordsForGoBuild = []string{"//go:debug", "ReadBuildInfo", "plot.Version"}

// isOrdinary reports whether the notebook has left the build as set-up made it.
// It may use %env, add files, or replace a module with a folder that it edits.
func (c Config) isOrdinary(module []byte) bool {
	files, _ := filepath.Glob("*.go")
	code, _ := os.ReadFile("main.go")
	isInCode := func(word string) bool { return bytes.Contains(code, []byte(word)) }
	isChanged := func(setting string) bool { return !slices.Contains(os.Environ(), setting) }
	needsGoBuild := slices.ContainsFunc(wordsForGoBuild, isInCode) || slices.ContainsFunc(buildSettings, isChanged)
	replacesOnlyLibrary := bytes.Count(module, []byte("=>")) == 1 && bytes.Contains(module, []byte(c.Library))
	hasOwnFiles := len(files) != 1 || disk.Exists("go.work")
	return runtime.GOOS == "linux" && !hasOwnFiles && !needsGoBuild && replacesOnlyLibrary
}

// An index tells the compiler and the linker where to find the packages that cells have needed so far.
// Its first line is a comment with the module's settings. These templates have go list write it.
const (
	moduleLine  = `# go{{.Module.GoVersion}} {{printf "%q" .DefaultGODEBUG}}`
	packageLine = `{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}`
)

// extendIndex adds to an index file the imports that it lacks, and returns its text.
func (c Config) extendIndex(file string, imports []string) (string, error) {
	index, _ := os.ReadFile(file)
	missing := slices.DeleteFunc(imports, func(pkg string) bool {
		return pkg == "unsafe" || bytes.Contains(index, []byte("packagefile "+pkg+"=")) // unsafe has no file
	})
	if len(missing) == 0 {
		return string(index), nil
	}
	var meanwhile sync.WaitGroup
	var moduleErr error
	if len(index) == 0 {
		meanwhile.Go(func() { index, moduleErr = exec.Command(c.Go, "list", "-e", "-find", "-f", moduleLine).Output() })
	}
	list := append([]string{"list", "-deps", "-export", "-f", packageLine, "--"}, missing...)
	more, err := exec.Command(c.Go, list...).Output()
	meanwhile.Wait()
	if err := errors.Join(err, moduleErr); err != nil {
		return "", err
	}
	index = append(index, more...)
	// An interrupt must not leave half a line. Package atomicfile needs chmod, which grading refuses.
	if err := os.WriteFile(file+".new", index, 0o600); err != nil {
		return "", err
	}
	return string(index), os.Rename(file+".new", file)
}

// isStale reports whether the build cache has been cleaned since an index was made.
func isStale(index string) bool {
	return slices.ContainsFunc(strings.Split(index, "\n")[1:], func(line string) bool {
		_, file, isPackage := strings.Cut(line, "=")
		return isPackage && !disk.Exists(file)
	})
}

func (c Config) runTool(name string, args ...string) error {
	cmd := exec.Command(filepath.Join(c.goRoot(), "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, name), args...)
	cmd.Env = append(os.Environ(), "GOGC=off", "GOMEMLIMIT=512MiB") // it is over before collecting would pay
	// GoNB waits for whoever holds its pipe, so an interrupted cell's tool cannot write over the next cell's program.
	cmd.ExtraFiles = []*os.File{os.Stdout}
	return cmd.Run()
}
