// Package engine is the logic of the kernel that runs in a browser. It gives each cell to the workspace,
// and has the page compile, link and run the resulting program.
//
// The page and the engine take turns, each with one line of JSON. page/messages.ts has the same types.
package engine

import (
	"encoding/json"
	"io"
	"os"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// A request has one of its fields.
type request struct {
	Execute  *execution
	Complete *string  // a cell, up to the cursor
	Ended    *outcome // of the process that the last answer asked for
}

type execution struct {
	Code, Folder string
	Number       int
}

// An answer with no Run ends a cell. Its text is printed first.
type answer struct {
	Stdout  string   `json:"stdout,omitzero"`
	Stderr  string   `json:"stderr,omitzero"`
	Run     *process `json:"run,omitzero"`
	Failure *failure `json:"failure,omitzero"`
	Matches []string `json:"matches,omitzero"`
	Typed   string   `json:"typed,omitzero"` // what a match replaces
}

type process struct {
	Program string            `json:"program"` // a download, or "" for what the last process made
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
	Folder  string            `json:"folder"`
	Files   map[string]string `json:"files"`
	Needs   []string          `json:"needs"` // downloads, which it finds in downloadsFolder
	Makes   string            `json:"makes"` // a file for the next process; none for a cell, whose output is shown
}

type outcome struct {
	Status  int
	Report  string // a tool's output, or the last words of a cell's runtime
	Stopped bool
	Fault   string // why the browser could not start or finish it
}

type failure struct {
	Message string `json:"message"`
	Text    string `json:"text"`
	Fold    string `json:"fold"`
}

type engine struct {
	catalog Catalog
	in      *json.Decoder
	out     *json.Encoder
	next    answer // what has been gathered for it

	workspace *workspace.Workspace
	env       map[string]string
}

// Serve answers requests until it can read no more.
func Serve(catalog Catalog, values *os.Root, requests io.Reader, answers io.Writer) error {
	e := &engine{catalog: catalog, in: json.NewDecoder(requests), out: json.NewEncoder(answers)}
	e.env = map[string]string{"GONB_TMP_DIR": cellFolder}
	e.workspace = workspace.New(values)
	e.workspace.Files = os.DirFS("/")
	e.workspace.Exports = func(path string) map[string][]string { return catalog.Packages[path].Names }
	for {
		var r request
		if err := e.in.Decode(&r); err != nil {
			return err
		}
		switch {
		case r.Execute != nil:
			e.execute(*r.Execute)
		case r.Complete != nil:
			e.next.Typed, e.next.Matches = e.complete(*r.Complete)
		}
		if err := e.send(); err != nil {
			return err
		}
	}
}

func (e *engine) send() error {
	defer func() { e.next = answer{} }()
	return e.out.Encode(e.next)
}

// run has the page run a process.
func (e *engine) run(p process) outcome {
	e.next.Run = &p
	var r request
	for r.Ended == nil { // Tab, meanwhile, gets an empty answer
		if err := e.send(); err != nil {
			return outcome{Fault: err.Error()}
		}
		if err := e.in.Decode(&r); err != nil {
			return outcome{Fault: err.Error()}
		}
	}
	return *r.Ended
}
