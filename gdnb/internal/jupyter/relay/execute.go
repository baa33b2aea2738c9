package relay

import (
	"context"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/wire"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// An execution is the cell that is running.
type execution struct {
	*workspace.Turn
	request wire.Message
	options struct {
		Code        string
		Silent      bool
		Counted     bool `json:"store_history"`
		AllowStdin  bool `json:"allow_stdin"`
		StopOnError bool `json:"stop_on_error"`
	}
	stopped context.CancelFunc // not nil once it is interrupted

	text   longText
	stderr strings.Builder // from the start of a crash
	held   string          // stderr that Jupyter has not been sent

	// GoNB's reply and its last output come by different sockets.
	reply *gonbReply
	idle  bool
}

type gonbReply struct{ Status, Evalue string }

// next starts the first cell in the queue, unless one is running.
func (r *relay) next() {
	if r.running != nil || len(r.queue) == 0 {
		return
	}
	e := &execution{request: r.queue[0]}
	r.queue, r.running = r.queue[1:], e
	e.options.Counted, e.options.StopOnError = true, true
	e.request.Content(&e.options)
	if e.options.Counted && !e.options.Silent {
		r.count++
	}
	r.status(e.request, "busy")
	r.publish(e, "execute_input", object{"code": e.options.Code, "execution_count": r.count})

	e.Turn = r.workspace.Begin(cell.Parse(r.count, e.options.Code))
	r.print(e, "stdout", e.Printed)
	if e.Failure != nil {
		r.conclude(e, e.Failure.Problems[0].Message)
		return
	}
	r.followFolder(e.Commands)
	r.handOver(e, e.Commands)
	if r.wasOvertakenByStop(e.request) {
		r.stop(e)
	}
}

// follow handles GoNB's messages about the running cell.
func (r *relay) follow(e *execution, m wire.Message) {
	switch m.Header.Type {
	case "execute_reply":
		e.reply = &gonbReply{}
		m.Content(e.reply)
	case "status":
		var content struct {
			State string `json:"execution_state"`
		}
		m.Content(&content)
		e.idle = content.State == "idle"
	case "execute_input", "error": // the relay sends its own
		return
	default:
		r.output(e, m)
		return
	}
	if e.reply == nil || !e.idle {
		return
	}
	outcome := r.outcome(e)
	if !r.workspace.End(e.Turn, outcome) {
		r.handOver(e, forProgram(e.Commands))
		return
	}
	if outcome.Exit == "" {
		r.release(e)
	} else if !e.hasTrace() { // no crash, so these are the program's own words
		r.print(e, "stderr", strings.TrimSuffix(e.held, outcome.Exit+"\n"))
	}
	r.conclude(e, e.reply.Evalue)
}

// conclude shows how a cell ended. The error's value is for programs, and front ends show its traceback.
func (r *relay) conclude(e *execution, errorValue string) {
	r.print(e, "stderr", e.Notes)
	r.printPieces(e, e.text.end())
	if e.Failure == nil {
		r.finish(e, object{"status": "ok", "user_expressions": object{}}, false)
		return
	}
	failure := object{"ename": "ERROR", "evalue": errorValue, "traceback": []string{e.Failure.Text()}}
	if r.Grading {
		if e.Cell.SyntaxError != "" {
			failure["evalue"] = "main.go:1:1: " + errorValue // as the compiler would say it
		}
		failure["traceback"] = []any{failure["evalue"]}
	}
	r.publish(e, "error", failure)
	if fold := e.Failure.Fold(); fold != "" && !r.Grading {
		r.publish(e, "display_data", object{"data": object{"text/html": fold}, "metadata": object{}})
	}
	failure["status"] = "error"
	r.finish(e, failure, e.options.StopOnError && !e.options.Silent)
}

// publish sends an output of a cell, unless the client has asked for silence.
func (r *relay) publish(e *execution, kind string, content object) {
	if !e.options.Silent {
		r.jupyter.IOPub.Send(e.request.Answer(kind, content))
	}
}

// burst is the longest pause between the cells of one Run All.
const burst = 100 * time.Millisecond

// finish sends a cell's reply, and then starts the next cell, or aborts all that wait.
func (r *relay) finish(e *execution, reply object, abort bool) {
	abort = abort || e.stopped != nil
	// The reply waits for the rest of a burst. A client that waits for the reply before it sends on loses nothing.
	if wait := burst - time.Since(r.lastArrival); abort && wait > 0 {
		r.after(wait, func() { r.finish(e, reply, abort) })
		return
	}
	if e.stopped != nil {
		e.stopped()
	}
	r.running = nil
	reply["execution_count"] = r.count
	r.jupyter.Shell.Send(e.request.Answer("execute_reply", reply))
	r.status(e.request, "idle")
	if abort {
		for _, request := range r.queue {
			r.reply(&r.jupyter.Shell, request, object{"status": "aborted"})
		}
		r.queue = nil
	}
	go r.gopls.Refresh()
	if r.Watched {
		r.after(time.Second, r.warmGopls)
	}
	r.next()
}
