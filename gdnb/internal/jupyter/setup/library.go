package setup

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	source "github.com/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

const (
	launcherPackage = kernel.Module + "/gdnb/internal/jupyter/kernel/launcher"
	kernelSpec      = "kernels/" + KernelName + "/kernel.json" // below a folder on JUPYTER_PATH
)

// kernel returns the folder of a kernel for the library in this binary. It has all but gopls.
func (w Workshop) kernel(ctx context.Context) (string, kernel.Config, error) {
	tools, config := w.toolsPart(ctx), w.shared
	config.Go, config.Tools = w.goProgram(), w.folder(tools)
	config.Gopls = filepath.Join(w.folder(w.goplsPart(ctx)), "gopls")
	library := SourceOf(source.Files, append([]string{launcherPackage}, kernel.Packages...))
	var caches []string
	if config.SharedBuilds != "" {
		// -modcacherw lets the administrator delete the folder.
		const flags = "GOFLAGS=-buildvcs=false -modcacherw"
		caches = []string{"GOMODCACHE=" + config.SharedModules, "GOCACHE=" + config.SharedBuilds, flags}
	}

	p := Part{Kind: "kernel", Doing: "installing the kernel", Recipe: []string{library.Sum(), fmt.Sprint(config)}}
	dir := w.folder(p)
	config.Library = filepath.Join(dir, "library")
	p.Files = disk.Tree{"bin/" + kernel.ConfigFile: disk.JSON(config), kernelSpec: disk.JSON(specOf(dir))}
	p.Files.Add("library", library)
	for _, name := range kernel.StandIns {
		p.Needs = append(p.Needs, "bin/"+name) // links, which are of no use without the launcher
	}
	p.Make = func(string) error {
		err := w.build(ctx, config.Library, caches, "-o", launcherIn(dir), launcherPackage)
		for _, name := range p.Needs {
			err = errors.Join(err, os.Symlink("launcher", filepath.Join(dir, name)))
		}
		return err
	}
	for _, p := range []Part{tools, p} {
		if _, err := w.Ensure(ctx, p); err != nil {
			return "", config, err
		}
	}
	// Go drops what was not used for five days from its cache, so this is done every time.
	return dir, config, w.step(ctx, "compiling the library", time.Second, func() error {
		return w.build(ctx, config.Library, caches, kernel.Packages...)
	})
}

func launcherIn(kernelDir string) string { return filepath.Join(kernelDir, "bin", "launcher") }

func specOf(kernelDir string) map[string]any {
	return map[string]any{
		"argv":           []string{launcherIn(kernelDir), "{connection_file}"},
		"display_name":   KernelTitle,
		"language":       "go",
		"interrupt_mode": "message",
	}
}

// SourceOf returns just the files of the project that the packages are built from,
// so that a change to a test, a lesson or the command makes no new kernel.
// The project is part of this program, so its files can be read and parsed.
func SourceOf(project fs.FS, packages []string) disk.Tree {
	files, seen := disk.Tree{}, map[string]bool{}
	files["go.mod"], _ = fs.ReadFile(project, "go.mod")
	files["go.sum"], _ = fs.ReadFile(project, "go.sum")
	for queue := slices.Clone(packages); len(queue) > 0; queue = queue[1:] {
		dir, ours := strings.CutPrefix(queue[0], kernel.Module+"/")
		if !ours || seen[dir] {
			continue
		}
		seen[dir] = true
		entries, _ := fs.ReadDir(project, dir)
		for _, entry := range entries {
			name := dir + "/" + entry.Name()
			if entry.IsDir() || strings.HasSuffix(name, "_test.go") {
				continue
			}
			files[name], _ = fs.ReadFile(project, name)
			// What is not Go, such as assembly, has no imports.
			code, _ := parser.ParseFile(token.NewFileSet(), name, files[name], parser.ImportsOnly)
			for _, spec := range code.Imports {
				queue = append(queue, strings.Trim(spec.Path.Value, `"`))
			}
		}
	}
	return files
}
