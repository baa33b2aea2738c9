// Package course lays out, releases and grades an nbgrader course of Go notebooks.
//
// nbgrader strips the solutions, runs the submissions and keeps the gradebook, with the plugins in
// gdnb_nbgrader. This package decides what needs doing, and spreads it over several processes.
// Each submission has confined kernels of its own, so that it can harm neither the teacher nor another student.
package course

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

const (
	markerFile = "gdnb-course.json"
	version    = 1
	// ownFolder holds only what gdnb can make again, so that a course picks up later fixes.
	ownFolder     = ".gdnb"
	pluginPackage = "gdnb_nbgrader"
)

//go:embed gdnb_nbgrader/*.py gdnb_nbgrader/*.j2 gdnb_nbgrader/*.css gdnb_nbgrader/formgrade
var plugin embed.FS

// A Course is an open course folder. One process has it open at a time.
type Course struct {
	Unconfined bool // whether students' code may do whatever the teacher can
	Regrade    bool // whether to apply the changes of grade that an upgrade of gdnb brings

	dir      string
	env      *setup.Env
	lock     *flock.Flock
	progress *log.Logger
	idle     chan *worker
	grader   string // see graderSum
}

// Open opens the course in dir, and installs nbgrader if this is its first use.
func Open(ctx context.Context, dir string, progress io.Writer) (*Course, error) {
	if !disk.Exists(dir, markerFile) {
		return nil, fmt.Errorf("%s is not a course, for it has no %s: make one with gdnb course init", dir, markerFile)
	}
	if err := checkVersion(dir); err != nil {
		return nil, err
	}
	c := &Course{dir: dir, progress: log.New(progress, "", 0), idle: make(chan *worker, mostWorkers)}
	c.lock = flock.New(c.path(ownFolder, "lock"))
	if err := os.MkdirAll(c.path(ownFolder), 0o755); err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
	}
	locked, err := c.lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another gdnb is working on %s: wait for it to end", dir)
	}
	if err == nil {
		err = installPlugin(dir)
	}
	if err == nil {
		c.env, err = setup.Ensure(ctx, progress, setup.Nbgrader)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.grader = graderSum(c.env.Kernel.Library)
	return c, nil
}

// Close lets another process open the course.
func (c *Course) Close() error {
	var ending sync.WaitGroup
	for len(c.idle) > 0 {
		w := <-c.idle
		ending.Go(func() { _ = w.end() }) // its steps are done
	}
	ending.Wait()
	return c.lock.Close()
}

// Nbgrader runs one of nbgrader's own commands in the course folder.
func (c *Course) Nbgrader(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	if len(args) > 0 && args[0] == "autograde" {
		if err := c.announceConfinement(); err != nil {
			return err
		}
	}
	cmd := c.command(ctx, "nbgrader", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, stdout, stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("nbgrader failed: %w", err)
	}
	return nil
}

func (c *Course) path(parts ...string) string { return filepath.Join(c.dir, filepath.Join(parts...)) }

func (c *Course) warn(warnings ...string) {
	for _, warning := range warnings {
		c.progress.Println("warning:", warning)
	}
}

func checkVersion(dir string) error {
	marker := filepath.Join(dir, markerFile)
	var found struct{ Version int }
	if err := disk.ReadJSON(marker, &found); err != nil || found.Version < 1 {
		return errors.Join(fmt.Errorf(`%s is damaged: it should hold {"version": %d}`, marker, version), err)
	}
	if found.Version > version {
		return fmt.Errorf("%s is a course of version %d, and this gdnb opens up to version %d: upgrade gdnb",
			dir, found.Version, version)
	}
	return nil
}

// installPlugin brings the plugins up to date, and writes the configuration that loads them if there is none.
func installPlugin(dir string) error {
	files := disk.Embedded(plugin, ".")
	files[".gitignore"] = []byte("*\n")
	for name, content := range files {
		if err := disk.Write(filepath.Join(dir, ownFolder, name), content); err != nil {
			return err
		}
	}
	return disk.WriteMissing(filepath.Join(dir, configFile), config)
}
