// Package kernel starts GoNB, behind package relay, so that cells find the library, and find it quickly.
//
// GoNB itself is unchanged. It looks up go, goimports and gopls on PATH, and one
// small program, the launcher, stands first on PATH under each of those names:
// it does the little that gdnb needs and hands over to the real tool.
package kernel

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// Module is the library's module path.
const Module = cell.Module

// Packages are those that set-up compiles for cells.
var Packages = workspace.Packages

// ConfigFile is the name of the launcher's Config, as JSON, in the launcher's folder.
const ConfigFile = "launcher.json"

// StandIns are the names under which the launcher stands in for a tool.
var StandIns = []string{"go", "goimports", "gopls", "gdnb"}

// CommandVariable names the gdnb program that started Jupyter, which a cell runs as !gdnb.
const CommandVariable = "GDNB_COMMAND"

// Config tells the launcher where things are.
type Config struct {
	Go      string // the real go command
	Tools   string // the folder of the real gonb and goimports
	Gopls   string // the real gopls, which may arrive later
	Library string // the library's module folder
	// Only a kernel that serves many users has these. All are read-only.
	SharedModules, SharedBuilds, SharedCommand string
}

// Main runs the launcher in the role that its name, args[0], gives it.
func (c Config) Main(args []string) error {
	switch name := filepath.Base(args[0]); name {
	case "go":
		return c.goCommand(args[1:])
	case "goimports":
		return c.goimports(args[1:])
	case "gopls":
		if slices.Contains(args, "-listen") {
			return nil // this is GoNB's, and package typing has its own
		}
		return execInstead(c.Gopls, args[1:]...)
	case "gdnb":
		program := cmp.Or(c.SharedCommand, os.Getenv(CommandVariable))
		if program == "" {
			return errors.New("the gdnb command is at hand only in a Jupyter that it started")
		}
		return execInstead(program, args[1:]...)
	default:
		if len(args) != 2 {
			return fmt.Errorf("usage: %s CONNECTION_FILE (Jupyter runs this program)", name)
		}
		return c.launch(args[1])
	}
}

// BuildEnviron is the environment in which both set-up and cells run the go
// command. It must be the same for both, or cells would miss the warmed cache.
func BuildEnviron() []string {
	return append(Without(os.Environ(), "GOROOT", "GOWORK"), buildSettings...)
}

// These are set, and not just unset, so that they override go env -w too.
// Without cgo a cell links faster and needs no C compiler.
var buildSettings = []string{
	"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GO111MODULE=on", "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false",
}

// Without returns environ less the named variables.
func Without(environ []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name)
	})
}

// execInstead replaces this process with another program.
func execInstead(program string, args ...string) error {
	err := syscall.Exec(program, append([]string{program}, args...), os.Environ())
	return fmt.Errorf("cannot run %s: %w", program, err)
}
