package engine

import (
	"fmt"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

func (e *engine) execute(x execution) {
	c := cell.Parse(x.Number, x.Code)
	t := &workspace.Turn{Cell: c, Failure: refusal(c)}
	if t.Failure == nil {
		e.workspace.Folder = x.Folder
		t = e.workspace.Begin(c)
	} else {
		e.workspace.Reject(t)
	}
	e.next.Stdout += t.Printed
	if t.Failure == nil {
		e.carryOut(t, process{Args: append([]string{"cell"}, e.obey(t.Commands)...), Env: e.env, Folder: x.Folder})
	}
	e.next.Stderr += t.Notes
	if t.Failure != nil {
		e.next.Failure = &failure{t.Failure.Problems[0].Message, t.Failure.Text(), t.Failure.Fold()}
	}
}

// carryOut builds and runs a turn's programs, until the workspace has no other to try.
func (e *engine) carryOut(t *workspace.Turn, p process) {
	for t.Program != nil {
		code := e.catalog.addImports(t.Program.Code)
		t.Failure = e.catalog.missingPackage(t.Cell, cell.Imports(code))
		if t.Failure != nil {
			e.workspace.Reject(t)
			return
		}
		ended := e.build(code, t.Program.Runs)
		result := explain.Outcome{Report: ended.Report + ended.Fault, Stopped: ended.Stopped}
		if ended == (outcome{}) && t.Program.Runs {
			p.Files = map[string]string{mainFile: code}
			ended = e.run(p)
			result = e.lastWords(ended)
		}
		if e.workspace.End(t, result) {
			explainFault(t.Failure, ended)
			return
		}
	}
}

// lastWords prints what a cell's runtime has written, unless that is the report of a crash.
func (e *engine) lastWords(ended outcome) explain.Outcome {
	if ended.Status == 0 && !ended.Stopped && ended.Fault == "" {
		e.next.Stderr += ended.Report
		return explain.Outcome{}
	}
	crash := explain.CrashStart(ended.Report)
	if crash < 0 {
		crash = len(ended.Report)
	}
	e.next.Stderr += ended.Report[:crash]
	// Go spells these differently in a browser.
	spelling := strings.NewReplacer(": No such file or", ": no such file or", ": Is a directory", ": is a directory")
	return explain.Outcome{
		Report:  spelling.Replace(ended.Report[crash:]),
		Exit:    fmt.Sprint("exit status ", ended.Status),
		Stopped: ended.Stopped,
	}
}

// explainFault adds the ways to fail that only a browser has.
func explainFault(explanation *explain.Explanation, o outcome) {
	if explanation == nil {
		return
	}
	switch {
	case strings.Contains(o.Fault, "call stack") || strings.Contains(o.Fault, "too much recursion"):
		const remedy = "A function calls itself without end, or too deeply for a browser: " +
			"give it a case in which it stops."
		explanation.Problems = []explain.Problem{{Message: "stack overflow", Remedy: remedy}}
	case o.Fault != "":
		explanation.Problems = []explain.Problem{{Message: o.Fault}}
	}
	if o.Stopped || o.Fault != "" {
		explanation.Details = ""
	}
}
