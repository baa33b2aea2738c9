package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/app/web/engine"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// leftOut matches the standard packages that are not compiled for their own sake: those for
// networks, processes and tools, which take long to build and are of little use in a page.
var leftOut = regexp.MustCompile(
	`^(crypto|database|debug|expvar|go|log/syslog|net|os/exec|os/user|plugin|runtime/.*|testing)(/|$)`)

// isPublic reports whether a cell's program may import a path.
// It names the library's internal types to load its variables.
func isPublic(path string) bool {
	path = strings.TrimPrefix(path, cell.Module+"/gdnb/internal/")
	return !strings.Contains("/"+path+"/", "/internal/") && !strings.HasPrefix(path, "vendor/")
}

type listedPackage struct {
	ImportPath, Dir, Export string
	GoFiles, Imports        []string
	Module                  struct{ Path, Dir string }
}

func (b builder) list(ctx context.Context, args ...string) (all []listedPackage, err error) {
	const fields = "-json=ImportPath,Dir,Export,GoFiles,Imports,Module"
	output, err := b.run(ctx, "list", append([]string{fields}, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		all = append(all, listedPackage{})
		err = decoder.Decode(&all[len(all)-1])
	}
	return all, err
}

// compilePackages makes a download of each package that a cell may need.
func (b builder) compilePackages(ctx context.Context) (map[string]engine.Package, error) {
	standard, err := b.list(ctx, "std")
	if err != nil {
		return nil, err
	}
	packages, wanted := map[string]engine.Package{}, slices.Clone(workspace.Packages)
	for _, p := range standard {
		if isPublic(p.ImportPath) && len(p.GoFiles) > 0 {
			topLevel := explain.ExportedNames(p.Dir)[""]
			packages[p.ImportPath] = engine.Package{Names: map[string][]string{"": topLevel}}
			if !leftOut.MatchString(p.ImportPath) {
				wanted = append(wanted, p.ImportPath)
			}
		}
	}
	compiled, err := b.list(ctx, append([]string{"-export", "-deps"}, wanted...)...)
	if err != nil {
		return nil, err
	}
	modules := map[string]string{"Go": b.GoRoot}
	for _, p := range slices.DeleteFunc(compiled, func(p listedPackage) bool { return p.Export == "" }) {
		export, code, err := splitArchive(p.Export)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.ImportPath, err)
		}
		entry := engine.Package{Code: b.add(code), Imports: p.Imports, Names: packages[p.ImportPath].Names}
		if isPublic(p.ImportPath) {
			entry.Export = b.add(export)
		}
		if slices.Contains(cell.Packages, p.ImportPath) {
			entry.Names = explain.ExportedNames(p.Dir)
		}
		if p.Module.Dir != "" {
			modules[p.Module.Path] = p.Module.Dir
		}
		packages[p.ImportPath] = entry
	}
	return packages, disk.Write(filepath.Join(b.dir, downloadsFolder, "licences.txt"), licences(modules))
}

// licences gathers those in the modules' folders, since a site passes on their compiled form.
func licences(folders map[string]string) (all []byte) {
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		files, _ := fs.Glob(os.DirFS(folders[name]), "LICEN[CS]E*")
		for _, file := range files {
			if text, err := os.ReadFile(filepath.Join(folders[name], file)); err == nil { // and not a folder
				all = fmt.Appendf(all, "==== %s: %s\n\n%s\n", name, file, text)
			}
		}
	}
	return all
}

// splitArchive parts a compiled package as the compiler's -linkobj would, since a cell itself imports few packages.
// The format is ar's: a mark, then members, each with a header that has its size and padded to an even length.
func splitArchive(path string) (export, code []byte, err error) {
	const mark, header, sizeAt = "!<arch>\n", 60, 48
	archive, err := os.ReadFile(path)
	if !bytes.HasPrefix(archive, []byte(mark+"__.PKGDEF")) {
		return nil, nil, errors.Join(errors.New("it is not compiled to an archive that starts with __.PKGDEF"), err)
	}
	size := 0
	_, err = fmt.Sscan(string(archive[len(mark)+sizeAt:len(mark)+header]), &size)
	end := len(mark) + header + size + size%2
	return archive[:end], append([]byte(mark), archive[end:]...), err
}
