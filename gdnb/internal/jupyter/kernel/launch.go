package kernel

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/confine"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/relay"
)

// launch runs GoNB until it ends or Jupyter does, then ends whatever it started.
// Left alone, GoNB would outlive a killed Jupyter, and so would a looping cell.
func (c Config) launch(connectionFile string) error {
	// An interrupt is for the cell. Handling it, unlike ignoring it, is not inherited.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	go whenOrphaned(stop)

	if err := c.runGoNB(ctx, connectionFile); err != nil {
		fmt.Fprintln(os.Stderr, "gdnb kernel:", err)
	}
	// Jupyter makes each kernel the leader of a process group, which all its children join.
	if syscall.Getpgrp() == os.Getpid() {
		return syscall.Kill(0, syscall.SIGKILL)
	}
	return nil
}

func whenOrphaned(stop func()) {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(200 * time.Millisecond)
	}
	stop()
}

func (c Config) runGoNB(ctx context.Context, connectionFile string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	temp, err := os.MkdirTemp("", "gdnb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	// GoNB logs heavily even when all is well, so its log is shown only if it fails.
	log, err := os.Create(filepath.Join(temp, "log"))
	if err != nil {
		return err
	}
	defer log.Close()

	launcherFolder := filepath.Dir(self)
	environ := append(BuildEnviron(), "PATH="+launcherFolder+":"+os.Getenv("PATH"), "TMPDIR="+temp)
	isGrading := os.Getenv(gradingVariable) != ""
	isConfined := isGrading && os.Getenv(UnconfinedVariable) == ""
	var files confine.Files
	if isConfined {
		if environ, files, err = c.confinement(ctx, launcherFolder, temp); err != nil {
			return err
		}
	} else if c.SharedBuilds != "" {
		builds, err := c.borrowBuilds()
		if err != nil {
			return err
		}
		environ = append(environ, "GOCACHE="+builds, "GOMODCACHE="+c.SharedModules)
	}
	running, end := context.WithCancelCause(ctx)
	defer end(nil)
	start := func(connectionFile string) (pid int, err error) {
		gonb := exec.CommandContext(running, filepath.Join(c.Tools, "gonb"), "-raw_error", "-kernel", connectionFile)
		gonb.Env, gonb.Stdout, gonb.Stderr = environ, log, log
		if isConfined {
			files.Write = append(files.Write, filepath.Dir(connectionFile)) // where its sockets go
			err = startConfined(gonb, files)
		} else {
			err = gonb.Start()
		}
		if err != nil {
			return 0, err
		}
		go func() {
			err := gonb.Wait()
			text, _ := os.ReadFile(log.Name())
			end(fmt.Errorf("GoNB failed: %v\n%s", err, LastLines(string(text), 20)))
		}()
		return gonb.Process.Pid, nil
	}
	err = relay.Kernel{
		Start: start, Temp: temp, Go: filepath.Join(launcherFolder, "go"), Gopls: c.Gopls, Environ: environ,
		Watched: os.Getenv("JPY_SESSION_NAME") != "", // which JupyterLab sets, and nbconvert does not
		Grading: isGrading,                           // an explanation could quote a hidden test
	}.Run(running, connectionFile)
	if err == nil || ctx.Err() != nil {
		return nil
	}
	return cmp.Or(context.Cause(running), err)
}

// LastLines returns the end of a log, which is where a failure is explained.
func LastLines(log string, n int) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}
