package jupytertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/wire"
)

// A Kernel is the real kernel, spoken to as Jupyter does.
type Kernel struct {
	*wire.Sockets
	t       testing.TB
	process *Process
	results map[string]*Result
}

// A Result is all that has come of a request.
type Result struct {
	Status  string
	Count   int      `json:"execution_count"`
	Matches []string // of a completion
	Start   int      `json:"cursor_start"`
	End     int      `json:"cursor_end"`
	Data    map[string]string
	Text    string `json:"-"` // what is on screen, less bold and underline
	Folded  string `json:"-"` // the HTML of displays that have no plain text

	idle bool
}

// StartKernel starts the kernel in a folder, with more environment variables, until the test ends.
func StartKernel(t testing.TB, dir string, variables ...string) *Kernel {
	t.Helper()
	return StartLauncher(t, filepath.Join(Env(t).Kernel.Library, "..", "bin", "launcher"), dir, variables...)
}

// StartLauncher is StartKernel for the launcher of any version of gdnb.
func StartLauncher(t testing.TB, launcher, dir string, variables ...string) *Kernel {
	t.Helper()
	sockets, err := os.MkdirTemp("", "gdnb") // a socket's path must be short
	Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(sockets) })
	connection, file := wire.Local(filepath.Join(sockets, "s"), "key"), filepath.Join(sockets, "kernel.json")
	Write(t, file, disk.JSON(connection))
	cmd := exec.Command(launcher, file)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), variables...)
	k := &Kernel{t: t, process: Start(t, cmd), results: map[string]*Result{}}
	k.process.Await("it listened", func() bool { return disk.Exists(connection.IP + "-1") })
	k.Sockets, err = connection.Dial(t.Context())
	Must(t, err)
	_, err = k.Greet(t.Context(), "greeting")
	Must(t, err)
	return k
}

// Send sends a request, whose result Await fills in.
func (k *Kernel) Send(request wire.Message) *Result {
	k.results[request.Header.ID] = &Result{}
	k.Shell.Send(request)
	return k.results[request.Header.ID]
}

// Execution returns the request to run a cell.
func Execution(code string) wire.Message {
	content := map[string]any{"code": code, "silent": false, "store_history": true, "stop_on_error": true}
	return wire.New("test", "execute_request", content)
}

// Run runs a cell to its end.
func (k *Kernel) Run(code string) *Result {
	k.t.Helper()
	return k.Await(k.Send(Execution(code)))
}

// Interrupt is the Stop button.
func (k *Kernel) Interrupt() {
	k.t.Helper()
	k.Control.Send(wire.New("test", "interrupt_request", struct{}{}))
	select {
	case <-k.Control.In:
	case <-k.process.ended:
		k.t.Fatalf("the kernel ended:\n%s", k.process.Output())
	}
}

// Await waits until a request is answered in full.
func (k *Kernel) Await(result *Result) *Result {
	k.t.Helper()
	k.Until(func() bool { return result.idle && result.Status != "" })
	return result
}

var styles = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Until takes the kernel's messages until done is true.
func (k *Kernel) Until(done func() bool) {
	k.t.Helper()
	for !done() {
		select {
		case m := <-k.Shell.In:
			if result := k.results[m.Parent.ID]; result != nil {
				m.Content(result)
			}
		case m := <-k.IOPub.In:
			var content struct {
				Text      string
				Traceback []string
				Data      map[string]string
				State     string `json:"execution_state"`
			}
			m.Content(&content)
			if result := k.results[m.Parent.ID]; result != nil {
				for _, entry := range content.Traceback {
					content.Text += styles.ReplaceAllString(entry, "") + "\n"
				}
				result.Text += content.Text + content.Data["text/plain"]
				if content.Data["text/plain"] == "" {
					result.Folded += content.Data["text/html"]
				}
				result.idle = result.idle || content.State == "idle"
			}
		case <-k.process.ended:
			k.t.Fatalf("the kernel ended:\n%s", k.process.Output())
		case <-time.After(3 * time.Minute):
			k.t.Fatal("the kernel has fallen silent")
		}
	}
}

// AwaitEnd waits until the kernel's process has ended.
func (k *Kernel) AwaitEnd() { <-k.process.ended }
