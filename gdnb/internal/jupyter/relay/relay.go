// Package relay stands between Jupyter and GoNB. It gives each cell to the workspace, and its program to GoNB.
// It keeps the queue of cells, so that a failure can empty it, sees that an interrupt arrives, and has Tab answered.
package relay

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/typing"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/wire"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// A Kernel is a GoNB to relay to, and how to treat it.
type Kernel struct {
	// Start starts GoNB on a connection file, with raw errors. The context of Run must end when GoNB does.
	Start     func(connectionFile string) (pid int, err error)
	Temp      string   // GoNB's folder for temporary files
	Go, Gopls string   // the programs
	Environ   []string // and their environment
	Watched   bool     // whether someone may press Tab
	Grading   bool     // if so, errors stay as GoNB gives them, and no tool runs on what a cell has written
}

// A relay's fields belong to the goroutine of its loop.
type relay struct {
	Kernel
	ctx           context.Context
	jupyter, gonb *wire.Sockets
	pid           int
	session       string // of its own requests
	info          json.RawMessage
	tasks         chan func() // from timers and other goroutines

	root        *os.Root // of Temp
	cellFolder  string
	gopls       *typing.Gopls
	goplsIsWarm bool
	workspace   *workspace.Workspace

	count       int
	running     *execution
	queue       []wire.Message
	lastArrival time.Time
	earlyStop   struct{ sent, arrived time.Time } // of an interrupt that found nothing to stop
}

type object = map[string]any

// Run serves Jupyter until it shuts the kernel down, or ctx ends.
func (k Kernel) Run(ctx context.Context, connectionFile string) error {
	r := &relay{Kernel: k, ctx: ctx, session: rand.Text(), tasks: make(chan func())}
	if err := r.connect(connectionFile); err != nil {
		return err
	}
	go pass(&r.jupyter.Stdin, &r.gonb.Stdin)
	go pass(&r.gonb.Stdin, &r.jupyter.Stdin)
	for {
		select {
		case m := <-r.jupyter.Shell.In:
			if !r.request(&r.jupyter.Shell, m) {
				return nil
			}
		case m := <-r.jupyter.Control.In:
			if !r.request(&r.jupyter.Control, m) {
				return nil
			}
		case m := <-r.gonb.Shell.In:
			r.response(&r.jupyter.Shell, m)
		case m := <-r.gonb.IOPub.In:
			r.response(&r.jupyter.IOPub, m)
		case task := <-r.tasks:
			task()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func pass(from, to *wire.Socket) {
	for m := range from.In {
		to.Send(m)
	}
}

func (r *relay) connect(connectionFile string) error {
	text, err := os.ReadFile(connectionFile)
	if err != nil {
		return err
	}
	var outer wire.Connection
	if err := json.Unmarshal(text, &outer); err != nil {
		return err
	}
	if r.jupyter, err = outer.Listen(r.ctx); err != nil {
		return err
	}

	// The path of a socket file is at most about 100 bytes. The files are needed only to connect.
	parent := r.Temp
	if len(parent) > 70 {
		parent = "/tmp"
	}
	sockets, err := os.MkdirTemp(parent, "gdnb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(sockets)
	inner := wire.Local(filepath.Join(sockets, "s"), outer.Key)
	// GoNB's widgets read the kernel's id from the file's name.
	innerFile := filepath.Join(sockets, filepath.Base(connectionFile))
	if err := os.WriteFile(innerFile, disk.JSON(inner), 0o600); err != nil {
		return err
	}
	if r.pid, err = r.Start(innerFile); err != nil {
		return err
	}
	if r.gonb, err = inner.Dial(r.ctx); err != nil {
		return err
	}
	if r.info, err = r.gonb.Greet(r.ctx, r.session); err != nil {
		return err
	}

	return r.openWorkspace()
}

func (r *relay) openWorkspace() (err error) {
	if r.root, err = os.OpenRoot(r.Temp); err != nil {
		return err
	}
	folders, _ := fs.Glob(r.root.FS(), "gonb_*") // GoNB tells the name only to the programs that it runs
	if len(folders) != 1 {
		return errors.New("GoNB made no folder for the cells")
	}
	r.cellFolder = filepath.Join(r.Temp, folders[0])
	r.Environ = append(r.Environ, "GONB_TMP_DIR="+r.cellFolder)
	r.gopls = &typing.Gopls{Program: r.Gopls, Environ: r.Environ, Folder: r.cellFolder}

	if err := r.root.Mkdir("values", 0o700); err != nil {
		return err
	}
	values, err := r.root.OpenRoot("values")
	r.workspace = workspace.New(values)
	r.workspace.Folder, _ = os.Getwd() // it serves only to explain a wrong path
	if !r.Grading {
		r.workspace.Files, r.workspace.Exports = os.DirFS("/"), r.exportsOf
	}
	return err
}

// request handles a message from Jupyter, and reports whether the kernel is to go on.
func (r *relay) request(from *wire.Socket, m wire.Message) bool {
	switch m.Header.Type {
	case "execute_request":
		r.queue, r.lastArrival = append(r.queue, m), time.Now()
		r.next()
	case "complete_request", "inspect_request":
		var content struct {
			Code   string
			Cursor int `json:"cursor_pos"`
		}
		m.Content(&content)
		question := typing.Ask(r.workspace, content.Code, content.Cursor)
		answer := r.gopls.Inspect
		if m.Header.Type == "complete_request" {
			answer = r.gopls.Complete
		}
		go func() {
			reply := answer(r.ctx, question)
			r.tasks <- func() { r.reply(from, m, reply) }
		}()
	case "kernel_info_request":
		r.reply(from, m, r.info)
	case "comm_info_request": // GoNB would leave this and the next two without a reply
		r.reply(from, m, object{"status": "ok", "comms": object{}})
	case "history_request":
		r.reply(from, m, object{"status": "ok", "history": []any{}})
	case "is_complete_request":
		r.reply(from, m, object{"status": "unknown"})
	case "interrupt_request":
		r.interrupt(m)
		from.Send(m.Answer("interrupt_reply", object{"status": "ok"}))
	case "shutdown_request":
		var content struct{ Restart bool }
		m.Content(&content)
		from.Send(m.Answer("shutdown_reply", object{"status": "ok", "restart": content.Restart}))
		return false
	default:
		r.gonb.Shell.Send(m)
	}
	return true
}

// reply answers a request in GoNB's place. A client waits for the idle status as well as for the reply.
func (r *relay) reply(to *wire.Socket, m wire.Message, content any) {
	r.status(m, "busy")
	to.Send(m.Answer(strings.Replace(m.Header.Type, "_request", "_reply", 1), content))
	r.status(m, "idle")
	if r.running != nil {
		r.status(r.running.request, "busy")
	}
}

func (r *relay) status(m wire.Message, state string) {
	r.jupyter.IOPub.Send(m.Answer("status", object{"execution_state": state}))
}

// response handles a message from GoNB.
func (r *relay) response(to *wire.Socket, m wire.Message) {
	switch {
	case r.running != nil && m.Parent.ID == r.running.request.Header.ID:
		r.follow(r.running, m)
	case m.Parent.Session != r.session:
		to.Send(m)
	}
}

// after runs a task in the loop, later.
func (r *relay) after(delay time.Duration, task func()) {
	time.AfterFunc(delay, func() { r.tasks <- task })
}

// warmGopls has gopls read the packages before the first Tab, at a time when no cell waits for the processor.
func (r *relay) warmGopls() {
	if !r.goplsIsWarm && r.running == nil {
		r.goplsIsWarm = true
		const code = "%%\ngdnb.Fit; frame.Load; show."
		go r.gopls.Complete(r.ctx, typing.Ask(r.workspace, code, len(code)))
	}
}
