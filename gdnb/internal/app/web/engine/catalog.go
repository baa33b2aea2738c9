package engine

import (
	"fmt"
	"maps"
	"slices"
)

// A Catalog says what a site has to build cells with. A download is known by the name of its file.
type Catalog struct {
	Compiler, Linker string             // downloads
	Language         string             // the version of Go that a kernel on a machine accepts, such as go1.26
	Packages         map[string]Package // by import path
}

// A Package is one that the site has, or a standard one that it lacks.
type Package struct {
	// Downloads: the compiler's if a cell may import it, and the linker's. Both are "" if the site lacks it.
	Export, Code string   `json:",omitzero"`
	Imports      []string `json:",omitzero"`
	// Only a package that needs no import has these: under "" its exported names,
	// and under the name of a type its fields and methods.
	Names map[string][]string `json:",omitzero"`
}

// Closure returns the packages and all that they import, in order.
func (c Catalog) Closure(packages ...string) []string {
	found := map[string]bool{}
	for queue := slices.Clone(packages); len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; !found[path] {
			found[path] = true
			queue = append(queue, c.Packages[path].Imports...)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// importConfig returns the file that tells a tool where packages are, and the downloads that it names.
func (c Catalog) importConfig(packages []string, half func(Package) string) (config string, needs []string) {
	for _, path := range packages {
		if archive := half(c.Packages[path]); archive != "" {
			config += fmt.Sprintf("packagefile %s=%s/%s\n", path, downloadsFolder, archive)
			needs = append(needs, archive)
		}
	}
	return config, needs
}
