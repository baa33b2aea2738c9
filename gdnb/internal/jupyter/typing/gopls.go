package typing

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// Gopls runs gopls when it is first needed, and speaks the Language Server Protocol to it.
type Gopls struct {
	Program string // which set-up may yet be building
	Environ []string
	Folder  string // of the cells' module

	mutex    sync.Mutex
	cmd      *exec.Cmd
	requests io.Writer
	replies  *textproto.Reader
	module   string // go.mod, as gopls read it
	serial   int
}

// patience is how long gopls may take before it is thought to hang.
const patience = 2 * time.Minute

type object = map[string]any

// Refresh lets gopls see what may have changed on disk: the modules, and any folder that stands in for one.
func (g *Gopls) Refresh() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	module := g.readModule()
	if disk.Exists(g.Folder, "go.work") || module != g.module || strings.Count(module, "=>") > 1 {
		g.stop()
	}
}

func (g *Gopls) readModule() string {
	text, _ := os.ReadFile(filepath.Join(g.Folder, "go.mod"))
	return string(text)
}

// ask makes a request about the point in the cursor's line that follows before.
// It fails only if gopls cannot be started. If gopls has no answer, result stays as it is.
func (g *Gopls) ask(ctx context.Context, method string, q Question, before string, result any) error {
	if q.file == "" {
		return nil
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	isFresh := g.cmd == nil
	if isFresh {
		if err := g.start(ctx); err != nil {
			return err
		}
	}
	process := g.cmd.Process
	defer time.AfterFunc(patience, func() { _ = process.Kill() }).Stop()
	if isFresh {
		g.initialize(q.files)
	}
	for name, text := range q.files {
		g.serial++
		document := object{"uri": g.address(name), "version": g.serial}
		g.notify("textDocument/didChange", object{"textDocument": document, "contentChanges": []object{{"text": text}}})
	}
	if !g.call(method, object{"textDocument": object{"uri": g.address(q.file)}, "position": q.at(before)}, result) {
		g.stop()
	}
	return nil
}

// initialize opens the files. They exist only in gopls, where main.go hides the one on disk.
func (g *Gopls) initialize(files map[string]string) {
	g.call("initialize", object{
		"rootUri":      g.address(""),
		"capabilities": object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}}},
		// Left to itself, gopls cuts a completion short after 100 ms, and analyses code that is not yet written.
		"initializationOptions": object{
			"completionBudget": "0s", "deepCompletion": false, "diagnosticsTrigger": "Save", "linksInHover": false,
		},
	}, nil)
	g.notify("initialized", object{})
	for name, text := range files {
		document := object{"uri": g.address(name), "version": 0, "languageId": "go", "text": text}
		g.notify("textDocument/didOpen", object{"textDocument": document})
	}
}

func (g *Gopls) address(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(g.Folder, name)}).String()
}

func (g *Gopls) start(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, g.Program, "serve")
	cmd.Dir, cmd.Env = g.Folder, g.Environ
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	g.cmd, g.module = cmd, g.readModule()
	g.requests, g.replies = requests, textproto.NewReader(bufio.NewReader(replies))
	return nil
}

func (g *Gopls) stop() {
	if g.cmd != nil {
		_ = g.cmd.Process.Kill()
		_ = g.cmd.Wait()
		g.cmd = nil
	}
}

func (g *Gopls) notify(method string, params object) {
	g.send(object{"method": method, "params": params})
}

// send reports no failure, since the next reading meets it too.
func (g *Gopls) send(message object) {
	message["jsonrpc"] = "2.0"
	body, _ := json.Marshal(message)
	_, _ = fmt.Fprintf(g.requests, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// call makes a request and reports whether gopls answered.
func (g *Gopls) call(method string, params object, result any) bool {
	g.serial++
	g.send(object{"id": g.serial, "method": method, "params": params})
	for {
		header, err := g.replies.ReadMIMEHeader()
		length, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(g.replies.R, length))
		var message struct {
			ID, Result json.RawMessage
			Method     string
		}
		switch {
		case err != nil || json.Unmarshal(body, &message) != nil:
			return false
		case message.Method == "":
			_ = json.Unmarshal(message.Result, &result)
			return true
		case message.ID != nil: // a request of gopls's own
			g.send(object{"id": message.ID, "result": nil})
		}
	}
}
