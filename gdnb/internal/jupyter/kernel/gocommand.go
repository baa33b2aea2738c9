package kernel

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/relay"
)

// goimports gives the workspace's program the imports that it lacks. GoNB's own file is left as it is.
func (c Config) goimports(args []string) error {
	if len(args) != 2 || args[0] != "-w" || !inCellFolder() {
		return execInstead(filepath.Join(c.Tools, "goimports"), args...)
	}
	program, err := os.ReadFile(relay.ProgramFile)
	if err != nil {
		return err
	}
	code, missing := cell.AddImports(string(program))
	if len(missing) > 0 {
		// The real goimports would also move lines, so only the imports are taken from what it makes.
		search := exec.Command(filepath.Join(c.Tools, "goimports"), "-srcdir", args[1])
		search.Stdin = strings.NewReader(code)
		found, _ := search.Output() // the compiler says what is wrong
		for _, pkg := range cell.Imports(string(found)) {
			if missing[cell.PackageName(pkg)] != nil {
				code = cell.WithImport(code, pkg)
			}
		}
	}
	return os.WriteFile(relay.ProgramFile, []byte(code), 0o600)
}

// goCommand adjusts the go commands that GoNB runs on a cell, and passes on all others.
func (c Config) goCommand(args []string) (err error) {
	if !inCellFolder() {
		return execInstead(c.Go, args...)
	}
	if disk.Exists(ownModulesMark) {
		_ = os.Unsetenv("GOMODCACHE")
	}
	folder := os.Getenv("GONB_TMP_DIR")
	program := filepath.Join(folder, filepath.Base(folder))
	starts := func(start ...string) bool { return slices.Equal(args[:min(len(start), len(args))], start) }
	switch {
	case starts("mod", "init") && len(args) == 3: // GoNB's own module would lack the library
		return c.initModule()
	case starts("mod", "tidy"):
		err = errors.Join(requirePackages(), c.leaveSharedModules())
	case slices.Equal(args, []string{"get"}), slices.Equal(args, []string{"get", "-t"}):
		// GoNB runs this before every cell. It is slow, and it fails offline.
		_ = placeProgram() // there is none if the user has typed this before any cell
		if c.importsAreAtHand() {
			return nil
		}
		err = c.leaveSharedModules()
	case starts("get"):
		err = c.leaveSharedModules()
	case starts("test", "-c", "-o", program):
		err = placeProgram()
	case starts("build", "-o", program):
		err = placeProgram()
		if err == nil && len(args) == 3 && c.quickBuild(program) {
			return nil
		}
		// A cell's time is mostly link time. Stack traces need neither symbol table nor DWARF.
		args = slices.Insert(args, 1, "-ldflags=-s -w")
	}
	if err != nil {
		return err
	}
	return execInstead(c.Go, args...)
}

// inCellFolder reports whether this process runs in the folder where GoNB builds cells.
func inCellFolder() bool {
	folder := os.Getenv("GONB_TMP_DIR")
	return folder != "" && disk.Same(folder, ".")
}

// placeProgram puts the workspace's program in the place of the one file that GoNB has written.
func placeProgram() error {
	program, err := os.ReadFile(relay.ProgramFile)
	if err != nil {
		return err
	}
	if disk.Exists("main_test.go") {
		return os.WriteFile("main_test.go", program, 0o600)
	}
	return os.WriteFile("main.go", program, 0o600)
}

// cellModule returns the go.mod that the cells start with: the library, and all its requirements.
func (c Config) cellModule() ([]byte, error) {
	module, err := os.ReadFile(filepath.Join(c.Library, "go.mod"))
	module = bytes.Replace(module, []byte("module "+Module), []byte("module "+relay.CellModule), 1)
	return fmt.Appendf(module, "\nrequire %[1]s v0.0.0\n\nreplace %[1]s => %[2]q\n", Module, c.Library), err
}

func (c Config) initModule() error {
	sums, sumsErr := os.ReadFile(filepath.Join(c.Library, "go.sum"))
	module, err := c.cellModule()
	if err := errors.Join(sumsErr, err); err != nil {
		return err
	}
	return errors.Join(os.WriteFile("go.sum", sums, 0o600), os.WriteFile("go.mod", module, 0o600))
}

// requirePackages adds a file that is never built, so that go mod tidy keeps what later cells may use.
func requirePackages() error {
	code := []byte("//go:build required\n\npackage required\n\n")
	for _, pkg := range Packages {
		code = fmt.Appendf(code, "import _ %q\n", pkg)
	}
	return errors.Join(os.MkdirAll("required", 0o700), os.WriteFile("required/required.go", code, 0o600))
}

// cellImports returns what the cell imports, and whether that is only Packages, the library and the standard library.
func (c Config) cellImports() (imports []string, areKnown bool) {
	code, err := os.ReadFile("main.go")
	imports = cell.Imports(string(code))
	for _, pkg := range imports {
		isOurs := slices.Contains(Packages, pkg) || strings.HasPrefix(pkg, Module+"/")
		if !isOurs && !disk.Exists(c.goRoot(), "src", pkg) {
			return nil, false
		}
	}
	return imports, err == nil
}

func (c Config) goRoot() string { return filepath.Dir(filepath.Dir(c.Go)) }

// importsAreAtHand reports whether the cell builds with no download and no change to go.mod.
func (c Config) importsAreAtHand() bool {
	first, _ := c.cellModule()
	present, _ := os.ReadFile("go.mod")
	if _, areKnown := c.cellImports(); areKnown && bytes.Equal(present, first) {
		return true // without asking Go, which is slow
	}
	list := exec.Command(c.Go, "list", "-deps", "-test")
	list.Env = append(os.Environ(), "GOPROXY=off")
	return list.Run() == nil
}
