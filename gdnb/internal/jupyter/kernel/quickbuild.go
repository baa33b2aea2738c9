package kernel

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/relay"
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
	imports = append(imports, "runtime")
	index, err := c.readIndex(indexFile, imports)
	if err != nil {
		return false
	}
	packages, info := index.importConfig(imports)
	err = c.runTool("compile", packages,
		"-p", "main", "-lang="+index.language, "-complete", "-dwarf=false", "-o", "main.a", "main.go")
	if err == nil {
		err = c.runTool("link", packages+info,
			"-X=runtime.godebugDefault="+index.godebug, "-s", "-w", "-o", program, "main.a")
	}
	if err != nil && index.isStale() {
		_ = os.Remove(indexFile)
	}
	return err == nil
}

// isOrdinary reports whether the notebook has left the build as set-up made it.
// It may use %env, add files, or replace a module with a folder that it edits.
func (c Config) isOrdinary(module []byte) bool {
	files, _ := filepath.Glob("*.go")
	code, _ := os.ReadFile("main.go")
	isChanged := func(setting string) bool { return !slices.Contains(os.Environ(), setting) }
	hasOwnSettings := slices.ContainsFunc(buildSettings, isChanged) || bytes.Contains(code, []byte("//go:debug"))
	replacesOnlyLibrary := bytes.Count(module, []byte("=>")) == 1 && bytes.Contains(module, []byte(c.Library))
	hasOwnFiles := len(files) != 1 || disk.Exists("go.work")
	return runtime.GOOS == "linux" && !hasOwnFiles && !hasOwnSettings && replacesOnlyLibrary
}

// An index is what go list has said of the cells' module, and of the packages that cells have needed so far.
type index struct {
	language, godebug string
	packages          map[string]compiled
}

type compiled struct {
	file    string
	module  debug.Module // none in the standard library
	imports []string
}

// The lines of an index file, as templates for go list.
const (
	moduleLine  = "go{{.Module.GoVersion}}\t{{.DefaultGODEBUG}}"
	packageLine = "{{.ImportPath}}\t{{.Export}}\t{{join .Imports ` `}}\t" +
		"{{with .Module}}{{.Path}}\t{{.Version}}\t{{.Sum}}{{else}}\t\t{{end}}"
)

// readIndex returns the index in a file, having added the imports to it if need be.
func (c Config) readIndex(file string, imports []string) (index, error) {
	text, _ := os.ReadFile(file)
	old := parseIndex(text)
	isListed := func(pkg string) bool { return old.packages[pkg].imports != nil }
	missing := slices.DeleteFunc(slices.Clone(imports), isListed)
	if len(missing) == 0 {
		return old, nil
	}
	var meanwhile sync.WaitGroup
	var moduleErr error
	if len(text) == 0 {
		meanwhile.Go(func() { text, moduleErr = exec.Command(c.Go, "list", "-e", "-find", "-f", moduleLine).Output() })
	}
	list := append([]string{"list", "-deps", "-export", "-f", packageLine, "--"}, missing...)
	more, err := exec.Command(c.Go, list...).Output()
	meanwhile.Wait()
	if err := errors.Join(err, moduleErr); err != nil {
		return index{}, err
	}
	text = append(text, more...)
	// An interrupt must not leave half a line. Package atomicfile needs chmod, which grading refuses.
	return parseIndex(text), errors.Join(os.WriteFile(file+".new", text, 0o600), os.Rename(file+".new", file))
}

func parseIndex(text []byte) index {
	x := index{packages: map[string]compiled{}}
	for line := range strings.Lines(string(text)) {
		switch fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); len(fields) {
		case 2:
			x.language, x.godebug = version.Lang(fields[0]), fields[1]
		case 6:
			module := debug.Module{Path: fields[3], Version: fields[4], Sum: fields[5]}
			x.packages[fields[0]] = compiled{fields[1], module, strings.Fields(fields[2])}
		}
	}
	return x
}

// isStale reports whether the build cache has been cleaned since the index was made.
func (x index) isStale() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(x.packages)), func(p compiled) bool {
		_, err := os.Stat(p.file)
		return p.file != "" && err != nil
	})
}

// importConfig tells the compiler and the linker where the imports are, and all that they need.
// The linker also gets what debug.ReadBuildInfo will return.
func (x index) importConfig(imports []string) (config, forLinker string) {
	var lines strings.Builder
	modules := map[string]*debug.Module{}
	for _, path := range cell.Closure(imports, func(path string) []string { return x.packages[path].imports }) {
		if p := x.packages[path]; p.file != "" {
			fmt.Fprintf(&lines, "packagefile %s=%s\n", path, p.file)
			modules[p.module.Path] = &p.module
		}
	}
	delete(modules, "")
	info := debug.BuildInfo{Path: relay.CellModule, Main: debug.Module{Path: relay.CellModule, Version: "(devel)"}}
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		info.Deps = append(info.Deps, modules[path])
	}
	info.Settings = slices.DeleteFunc([]debug.BuildSetting{
		{Key: "-buildmode", Value: "exe"}, {Key: "-compiler", Value: "gc"}, {Key: "DefaultGODEBUG", Value: x.godebug},
		{Key: "CGO_ENABLED", Value: "0"}, {Key: "GOARCH", Value: runtime.GOARCH}, {Key: "GOOS", Value: runtime.GOOS},
	}, func(setting debug.BuildSetting) bool { return setting.Value == "" })
	// The marks by which tools find the information in a program.
	const start = "\x30\x77\xaf\x0c\x92\x74\x08\x02\x41\xe1\xc1\x07\xe6\xd6\x18\xe6"
	const end = "\xf9\x32\x43\x31\x86\x18\x20\x72\x00\x82\x42\x10\x41\x16\xd8\xf2"
	return lines.String(), fmt.Sprintf("modinfo %q\n", start+info.String()+end)
}

func (c Config) runTool(name, importConfig string, args ...string) error {
	if err := os.WriteFile("importcfg", []byte(importConfig), 0o600); err != nil {
		return err
	}
	tool := filepath.Join(c.goRoot(), "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, name)
	cmd := exec.Command(tool, append([]string{"-importcfg", "importcfg"}, args...)...)
	cmd.Env = append(os.Environ(), "GOGC=off", "GOMEMLIMIT=512MiB") // it is over before collecting would pay
	// GoNB waits for whoever holds its pipe, so an interrupted cell's tool cannot write over the next cell's program.
	cmd.ExtraFiles = []*os.File{os.Stdout}
	return cmd.Run()
}
