package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	"encoding/json"
	"go/version"
	"os"
	"path/filepath"
	"slices"
	"strings"

	source "github.com/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/app/web/engine"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

const (
	enginePackage = cell.Module + "/gdnb/internal/app/web/engine/program"
	// downloadsFolder holds what the page fetches to run cells.
	downloadsFolder = "go"
	indexFile       = downloadsFolder + "/index.json"
)

var (
	//go:embed gonbui
	standIn embed.FS
	// These say how the downloads are made, so they are part of the recipe.
	//go:embed toolchain.go packages.go
	makers embed.FS
)

// toolchainFiles returns Go's compiler and linker, the engine and the packages, all built for the browser.
func toolchainFiles(ctx context.Context, w setup.Workshop) (disk.Tree, error) {
	module := setup.SourceOf(source.Files, append([]string{enginePackage}, workspace.Packages...))
	module["go.mod"] = append(module["go.mod"], "\nreplace github.com/janpfeifer/gonb => ./gonb\n"...)
	module["gonb/go.mod"] = []byte("module github.com/janpfeifer/gonb\n\ngo 1.26.0\n")
	module.Add("gonb", disk.Embedded(standIn, "."))
	dir, err := w.Ensure(ctx, setup.Part{
		Kind: "web-library", Doing: "building Go and the library for the browser",
		Recipe: []string{module.Sum(), disk.Embedded(makers, ".").Sum(), w.GoVersion},
		Files:  module, Needs: []string{indexFile},
		Make: func(dir string) error { return builder{w, dir, disk.Tree{}}.build(ctx) },
	})
	if err != nil {
		return nil, err
	}
	return disk.ReadTree(os.DirFS(dir), downloadsFolder)
}

// A builder makes the downloads, from the module in dir.
type builder struct {
	setup.Workshop
	dir       string
	downloads disk.Tree
}

// run runs go build or go list for WebAssembly. The page's compiler accepts only packages built with its own settings.
func (b builder) run(ctx context.Context, verb string, args ...string) ([]byte, error) {
	// These keep paths of the teacher's machine, and all that is only for a debugger, out of the downloads.
	command := []string{verb, "-trimpath", "-pgo=off", "-gcflags=all=-dwarf=false", "-ldflags=-s -w"}
	return b.Go(ctx, b.dir, []string{"GOOS=js", "GOARCH=wasm"}, append(command, args...)...)
}

// add makes a download, which the page fetches, unzips and keeps. Its name follows from its content.
func (b builder) add(content []byte) (name string) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(content) // a buffer takes all
	_ = zipper.Close()
	name = digest(content) + ".bin" // and not .gz, which some hosts would unzip on the way
	b.downloads[name] = zipped.Bytes()
	return name
}

// An index tells the page what there is to download.
type index struct {
	Engine  string         `json:"engine"`
	Catalog string         `json:"catalog"`
	Usual   []string       `json:"usual"` // what is fetched before any cell asks for it, the most urgent first
	Sizes   map[string]int `json:"sizes"`
}

func (b builder) build(ctx context.Context) error {
	defer os.RemoveAll(filepath.Join(b.dir, "bin"))
	if _, err := b.run(ctx, "build", "-o", "bin/", "cmd/compile", "cmd/link", enginePackage); err != nil {
		return err
	}
	programs, err := disk.ReadTree(os.DirFS(b.dir), "bin")
	if err != nil {
		return err
	}
	catalog := engine.Catalog{
		Compiler: b.add(programs["bin/compile"]),
		Linker:   b.add(programs["bin/link"]),
		Language: version.Lang("go" + setup.OldestGo),
	}
	if catalog.Packages, err = b.compilePackages(ctx); err != nil {
		return err
	}
	listing, err := json.Marshal(catalog)
	if err != nil {
		return err
	}
	contents := index{b.add(programs["bin/program"]), b.add(listing), usualDownloads(catalog), map[string]int{}}
	for name, content := range b.downloads {
		contents.Sizes[name] = len(content)
	}
	b.downloads[filepath.Base(indexFile)] = disk.JSON(contents)
	return b.downloads.Write(filepath.Join(b.dir, downloadsFolder))
}

// usualDownloads are fetched at once. Any other is fetched when a cell imports its package.
func usualDownloads(catalog engine.Catalog) []string {
	usual := []string{cell.Module + "/gdnb/show", cell.Module + "/gdnb/frame", cell.Module + "/gdnb/check"}
	names := []string{catalog.Compiler, catalog.Linker}
	for _, path := range catalog.Closure(append(usual, workspace.Helpers...)...) {
		names = append(names, catalog.Packages[path].Code)
		// A cell that loads a Run or a Model imports the packages of their parts.
		if slices.Contains(workspace.Packages, path) || strings.Contains(path, "/gdnb/internal/core/") {
			names = append(names, catalog.Packages[path].Export)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
