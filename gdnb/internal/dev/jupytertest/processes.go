package jupytertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A Process is a program that runs in the background, in a process group of its own as in a terminal.
type Process struct {
	t      testing.TB
	cmd    *exec.Cmd
	ended  chan struct{}
	output string // a file
}

// Start starts cmd, and stops it at the end of the test.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, cmd: cmd, ended: make(chan struct{}), output: filepath.Join(t.TempDir(), "output")}
	output, err := os.Create(p.output)
	Must(t, err)
	defer output.Close()
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = output, output, &syscall.SysProcAttr{Setpgid: true}
	Must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // Wait gives the status
		close(p.ended)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		<-p.ended
	})
	return p
}

// Output returns what the program has written so far, to stdout and stderr.
func (p *Process) Output() string { return Read(p.t, p.output) }

// Await waits until done is true, and fails the test if the program ends first.
func (p *Process) Await(what string, done func() bool) {
	p.t.Helper()
	for !done() {
		select {
		case <-p.ended:
			if !done() {
				p.t.Fatalf("the program ended before %s:\n%s", what, p.Output())
			}
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// AwaitOutput returns the first match of a regular expression in the output, once there is one.
func (p *Process) AwaitOutput(pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	p.Await("it wrote "+pattern, func() bool { return wanted.MatchString(p.Output()) })
	return wanted.FindString(p.Output())
}

// Signal signals the whole process group, as Ctrl-C does.
func (p *Process) Signal(signal syscall.Signal) *Process {
	p.t.Helper()
	Must(p.t, syscall.Kill(-p.cmd.Process.Pid, signal))
	return p
}

// Wait waits for the program to end with the given status, or -1 for a signal, and returns its output.
func (p *Process) Wait(status int) string {
	p.t.Helper()
	<-p.ended
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v ended with status %d, want %d:\n%s", p.cmd.Args[1:], got, status, p.Output())
	}
	return p.Output()
}

// runningIn names the processes whose working folder is dir or below it, as
// a kernel's is its notebook's. It sees them on Linux only.
func runningIn(dir string) (names []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if folder, _ := os.Readlink(link); strings.HasPrefix(folder+"/", dir+"/") {
			name, _ := os.ReadFile(filepath.Join(filepath.Dir(link), "comm"))
			names = append(names, strings.TrimSpace(string(name)))
		}
	}
	return names
}

// AwaitNoneIn fails the test unless all processes in dir end soon.
func AwaitNoneIn(t testing.TB, dir string) {
	t.Helper()
	for start := time.Now(); len(runningIn(dir)) > 0; time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("still running: %v", runningIn(dir))
		}
	}
}
