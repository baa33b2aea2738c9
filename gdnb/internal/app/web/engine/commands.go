package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
)

const help = `%%               the lines below are statements; any words after it are the program's arguments
%ls              lists the declarations and the variables
%rm NAME...      forgets some
%reset           forgets them all
%env NAME VALUE  sets an environment variable
GoNB's other commands need gdnb lab.
`

var commands = []string{"%%", "%main", "%exec", "%args", "%ls", "%list", "%rm", "%remove", "%reset", "%env", "%help"}

// needsLab explains, in one sentence, what a browser cannot do.
func needsLab(c *cell.Cell, place cell.Place, what string) *explain.Explanation {
	return explain.At(c, place, what+": for that, open this notebook with gdnb lab.", "")
}

const noPrograms = "A browser cannot run shell commands or other programs"

// refusal explains why nothing of a cell is carried out, if so.
func refusal(c *cell.Cell) *explain.Explanation {
	if e := explain.Refusal(c); e != nil {
		return e
	}
	if !c.IsGo() {
		return needsLab(c, c.Line(0), "A browser runs only cells of Go")
	}
	for _, command := range c.Commands {
		switch name := command.Name(); {
		case name[0] == '!':
			return needsLab(c, c.Line(command.Line), noPrograms)
		case !slices.Contains(commands, name):
			return needsLab(c, c.Line(command.Line), "The kernel in a browser has no "+name)
		}
	}
	return nil
}

// missingPackage explains the first import that the site lacks, if there is one.
func (c Catalog) missingPackage(in *cell.Cell, imports []string) *explain.Explanation {
	for _, path := range imports {
		if path == "unsafe" || c.Packages[path].Export != "" {
			continue
		}
		line := slices.IndexFunc(in.Lines, func(line string) bool {
			return strings.Contains(line, `"`+path+`"`) || strings.Contains(line, cell.PackageName(path)+".")
		})
		var place cell.Place
		if line >= 0 {
			place = in.Line(line)
		}
		if path == "os/exec" {
			return needsLab(in, place, noPrograms)
		}
		return needsLab(in, place, fmt.Sprintf("This site has no package %q, and cannot fetch one", path))
	}
	return nil
}

// obey carries out the commands that the workspace leaves to the kernel, and returns the arguments for the program.
func (e *engine) obey(commands []cell.Command) (args []string) {
	for _, command := range commands {
		switch command.Name() {
		case "%args":
			args = command.Arguments()
		case "%help":
			e.next.Stdout += help
		case "%env":
			setting := strings.TrimSpace(strings.TrimPrefix(command.Text, "%env"))
			if at := strings.IndexAny(setting, "= "); at > 0 {
				e.env[setting[:at]] = strings.Trim(strings.TrimSpace(setting[at+1:]), `"`)
			} else {
				e.next.Stderr += "%env needs a name and a value.\n"
			}
		}
	}
	return args
}
