package engine

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
)

// The page keeps /tmp in memory, afresh for each process, except for ValuesFolder.
const (
	downloadsFolder = "/tmp/downloads"
	cellFolder      = "/tmp/cell"
	mainFile        = cellFolder + "/main.go"
	configFile      = cellFolder + "/importcfg"
	archiveFile     = cellFolder + "/main.a"
	programFile     = cellFolder + "/main.wasm"
)

// ValuesFolder is where the page keeps files for as long as the kernel lives.
const ValuesFolder = "/tmp/values"

// A tool's memory is freed when it ends, so collecting its garbage is mostly wasted time.
var toolEnv = map[string]string{"GOOS": "js", "GOARCH": "wasm", "GOGC": "off", "GOMEMLIMIT": "200MiB"}

// build compiles a program, and links it if it is to run. The outcome is zero if all went well.
func (e *engine) build(code string, link bool) outcome {
	imports := append(cell.Imports(code), "syscall/js")
	files := map[string]string{mainFile: code, cellFolder + "/events.go": eventsSource}
	checks := slices.Contains(imports, cell.Module+"/gdnb/check")
	if checks {
		files[mainFile], files[cellFolder+"/yield.go"] = withYields(code), yieldSource
		imports = append(imports, "runtime", "time")
	}
	result := e.compile(files, imports)
	if result.Status != 0 && checks {
		result = e.compile(map[string]string{mainFile: code}, imports) // for the true columns
	}
	if result != (outcome{}) || !link {
		return result
	}
	linked := e.catalog.Closure(append(imports, "runtime")...)
	config, needs := e.catalog.importConfig(linked, func(p Package) string { return p.Code })
	return e.tool(process{
		Program: e.catalog.Linker,
		Args:    []string{"link", "-s", "-w", "-importcfg", configFile, "-o", programFile, archiveFile},
		Files:   map[string]string{configFile: config},
		Needs:   needs,
		Makes:   programFile,
	})
}

func (e *engine) compile(files map[string]string, imports []string) outcome {
	args := []string{
		"compile", "-p", "main", "-lang=" + e.catalog.Language, "-complete", "-dwarf=false", "-pack",
		"-trimpath", cellFolder, "-importcfg", configFile, "-o", archiveFile,
	}
	for name := range files {
		args = append(args, name)
	}
	config, needs := e.catalog.importConfig(imports, func(p Package) string { return p.Export })
	files[configFile] = config
	return e.tool(process{Program: e.catalog.Compiler, Args: args, Files: files, Needs: needs, Makes: archiveFile})
}

func (e *engine) tool(p process) outcome {
	p.Env, p.Folder = toolEnv, cellFolder
	result := e.run(p)
	result.Report = strings.ReplaceAll(result.Report, cellFolder+"/", "")
	if result.Status == 0 {
		result.Report = ""
	}
	return result
}

// A program without this package crashes when the page asks it to report a deadlock.
const eventsSource = `package main; import _ "syscall/js"`

// Gosched lets other goroutines run. Only when all of them wait can the browser carry out their output.
const yieldSource = `package main

import (
	_runtime "runtime"
	_time "time"
)

var _turns uint
var _rested _time.Time

func _yield() {
	_turns++
	if _turns%512 == 0 {
		_giveWay()
	}
}

func _giveWay() {
	_runtime.Gosched()
	if _time.Since(_rested) > 100*_time.Millisecond {
		_time.Sleep(2 * _time.Millisecond)
		_rested = _time.Now()
	}
}
`

// withYields makes each loop give way now and then. WebAssembly has no pre-emption,
// so a check could otherwise never get its turn to tell of an endless loop. No line moves.
func withYields(code string) string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", code, 0) // the compiler reports what is wrong
	var bodies []int
	ast.Inspect(file, func(node ast.Node) bool {
		if loop, ok := node.(*ast.ForStmt); ok {
			bodies = append(bodies, int(loop.Body.Lbrace-file.FileStart)+1)
		}
		return true
	})
	slices.Sort(bodies)
	for _, at := range slices.Backward(bodies) {
		code = code[:at] + "_yield();" + code[at:]
	}
	return code
}
