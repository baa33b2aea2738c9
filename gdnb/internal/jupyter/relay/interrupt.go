package relay

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/wire"
)

func (r *relay) interrupt(m wire.Message) {
	if r.running != nil {
		r.stop(r.running)
		return
	}
	r.earlyStop.sent, r.earlyStop.arrived = sentAt(m), time.Now()
}

// wasOvertakenByStop reports whether an interrupt was sent after the cell, and by its own route arrived just before.
func (r *relay) wasOvertakenByStop(request wire.Message) bool {
	sent := sentAt(request)
	return time.Since(r.earlyStop.arrived) < 2*burst && !sent.IsZero() && sent.Before(r.earlyStop.sent) &&
		r.earlyStop.sent.Sub(sent) < time.Second
}

func sentAt(m wire.Message) time.Time {
	sent, _ := time.Parse(time.RFC3339Nano, m.Header.Date)
	return sent
}

// stop interrupts each program that GoNB runs from now until the cell ends.
// GoNB would interrupt only the cell's own, and only if that has started.
func (r *relay) stop(e *execution) {
	if e.stopped != nil {
		return
	}
	var ctx context.Context
	ctx, e.stopped = context.WithCancel(r.ctx)
	go interruptChildren(ctx, r.pid, filepath.Join(r.cellFolder, filepath.Base(r.cellFolder)))
}

func interruptChildren(ctx context.Context, gonb int, program string) {
	const grace = 5 * time.Second
	told := map[int]time.Time{}
	for first := true; ctx.Err() == nil; first = false {
		for pid, name := range children(gonb) {
			signal := syscall.SIGINT
			switch when, again := told[pid]; {
			case again && time.Since(when) > grace:
				signal = syscall.SIGKILL
			case again, name == "gonb": // the latter has yet to become what it will run
				continue
			case first && name == filepath.Base(program) && !handlesSignals(program):
				signal = syscall.SIGQUIT // ends it as SIGINT would, and tells on which line
			}
			if ctx.Err() == nil {
				told[pid] = time.Now()
				_ = syscall.Kill(pid, signal)
			}
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// handlesSignals reports whether a Go program may catch an interrupt, as show.Live does.
func handlesSignals(program string) bool {
	linked, err := os.ReadFile(program)
	return err != nil || bytes.Contains(linked, []byte("os/signal.Notify"))
}

// children returns the names of a process's children, by their ids.
func children(parent int) map[int]string {
	found := map[int]string{}
	if runtime.GOOS != "linux" {
		list, _ := exec.Command("pgrep", "-l", "-P", strconv.Itoa(parent)).Output()
		for line := range strings.Lines(string(list)) {
			id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			if pid, err := strconv.Atoi(id); err == nil {
				found[pid] = name
			}
		}
		return found
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		status, _ := os.ReadFile(filepath.Join("/proc", entry.Name(), "stat")) // "id (name) state parent …"
		from, to := bytes.IndexByte(status, '('), bytes.LastIndexByte(status, ')')
		fields := strings.Fields(string(status[to+1:]))
		if from >= 0 && len(fields) > 1 && fields[1] == strconv.Itoa(parent) {
			found[pid] = string(status[from+1 : to])
		}
	}
	return found
}
