package relay

import (
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/wire"
)

// output passes on what a cell prints or displays, less a crash's report.
func (r *relay) output(e *execution, m wire.Message) {
	var content struct{ Name, Text string }
	if m.Header.Type == "stream" {
		m.Content(&content)
	}
	if content.Name == "stderr" {
		r.stderr(e, content.Text)
		return
	}
	if e.stderr.Len() == 0 {
		r.release(e)
	}
	if content.Name == "stdout" {
		r.print(e, "stdout", content.Text)
	} else if !e.options.Silent {
		r.jupyter.IOPub.Send(m)
	}
}

// stderr holds back what looks like the end of a program, until it is known to be that.
func (r *relay) stderr(e *execution, text string) {
	const longestReport = 1 << 20
	at := 0
	if e.stderr.Len() == 0 {
		r.release(e)
		at = explain.CrashStart(text)
	}
	switch {
	case at >= 0 && e.stderr.Len() < longestReport:
		e.stderr.WriteString(text[at:])
	case strings.HasPrefix(text, "exit status ") || strings.HasPrefix(text, "signal: "):
		at = 0 // GoNB's own line, which is all that tells of a failed !command
	default:
		at = len(text)
	}
	if r.Grading {
		at = len(text)
	}
	r.print(e, "stderr", text[:at])
	if e.held == "" && at < len(text) {
		// A program that has neither ended nor begun a trace by then only printed the words.
		r.after(3*time.Second, func() {
			if r.running == e && e.reply == nil && !e.hasTrace() {
				r.release(e)
			}
		})
	}
	e.held += text[at:]
}

func (e *execution) hasTrace() bool { return strings.Contains(e.stderr.String(), "\ngoroutine ") }

func (r *relay) release(e *execution) {
	r.print(e, "stderr", e.held)
	e.held = ""
}

func (r *relay) print(e *execution, stream, text string) {
	if r.Grading { // which has its own limit, and stops a cell that passes it
		r.printPieces(e, []piece{{stream, text}})
		return
	}
	r.printPieces(e, e.text.add(piece{stream, text}))
}

func (r *relay) printPieces(e *execution, pieces []piece) {
	for _, p := range pieces {
		if p.text != "" {
			r.publish(e, "stream", object{"name": p.stream, "text": p.text})
		}
	}
}
