package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/greek"
)

// complete offers the names that may finish a cell's last word. It knows no types,
// so after a value's dot it offers the fields and methods of all the library's own.
func (e *engine) complete(code string) (typed string, matches []string) {
	line := code[strings.LastIndex(code, "\n")+1:]
	typed, matches = greek.Complete(line)
	if len(matches) > 0 {
		return typed, matches
	}
	match := regexp.MustCompile(`(?:([\pL\pN_]*)(\.))?([\pL\pN_]*)$`).FindStringSubmatch(line)
	owner, isMember, typed := match[1], match[2] != "", match[3]
	var names []string
	switch packages := e.catalog.named(owner); {
	case !isMember:
		names = slices.Concat(e.workspace.Names(), cell.Parse(0, code).Locals, cell.PackageNames())
	case len(packages) > 0:
		for _, path := range packages {
			names = append(names, e.catalog.Packages[path].Names[""]...)
		}
	default:
		for path, p := range e.catalog.Packages {
			for owner, members := range p.Names {
				if owner != "" && strings.HasPrefix(path, cell.Module+"/") {
					names = append(names, members...)
				}
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, typed) || strings.HasPrefix(name, "_") || strings.Contains(name, "~")
	})
	slices.Sort(names)
	return typed, slices.Compact(names)
}
