package course

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/gdnb/gdnb/gdnb/internal/app/lms"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

// A survey is what the gradebook holds.
type survey struct {
	Recipes  map[string]string            // what each assignment was recorded from
	Origins  map[string]map[string]origin // by assignment and student
	Students map[string]lms.Person
	Shared   []string // the header and footer notebooks
}

// An origin says how a grade came about.
type origin struct {
	Stamp      string // the assignment's recipe and the sum of the work, or "" if they are not known
	GradedBy   string // the last grader that gave this result
	ComparedBy string // the last grader that has run the work
}

// A worker is a Python process that does the steps in gdnb_nbgrader/worker.py, one at a time.
// It is kept for the next step, because importing nbgrader takes as long as running several cells.
type worker struct {
	cmd     *exec.Cmd
	steps   io.WriteCloser
	answers *json.Decoder
	stderr  bytes.Buffer
	temp    string
}

const mostWorkers = 8 // each may take a gigabyte

// workerProgram holds off the garbage collector, which would add a third to the time of importing nbgrader.
// Freezing what was imported then spares every later collection, and the one at exit.
const workerProgram = `
import gc
gc.disable()
from gdnb_nbgrader.worker import main
gc.freeze()
gc.enable()
main()
`

// python runs a step, decodes its result, and shows what it has to tell the teacher.
func (c *Course) python(ctx context.Context, result any, step ...any) error {
	w, err := c.worker(ctx)
	if err != nil {
		return err
	}
	answer := struct {
		Result any
		Fault  string
		Told   []string
	}{Result: result}
	if err := errors.Join(json.NewEncoder(w.steps).Encode(step), w.answers.Decode(&answer)); err != nil {
		ended := w.end()
		if ended != nil && w.stderr.Len() > 0 {
			return cmp.Or(ctx.Err(), errors.New(kernel.LastLines(w.stderr.String(), 30)))
		}
		return cmp.Or(ctx.Err(), fmt.Errorf("nbgrader failed: %w", errors.Join(ended, err)))
	}
	for _, line := range answer.Told {
		c.progress.Println(line)
	}
	if answer.Fault != "" {
		_ = w.end() // it has said why
		return errors.New(answer.Fault)
	}
	c.idle <- w
	return nil
}

// worker returns an idle one, or else a new one.
func (c *Course) worker(ctx context.Context) (*worker, error) {
	select {
	case w := <-c.idle:
		return w, nil
	default:
	}
	temp, err := os.MkdirTemp("", "gdnb")
	if err != nil {
		return nil, err
	}
	w := &worker{cmd: c.command(ctx, "python3", "-c", workerProgram), temp: temp}
	w.cmd.Stderr = &w.stderr
	w.cmd.Env = append(w.cmd.Env, "PYTHONUTF8=1", "PYTHONPATH="+ownFolder, "TMPDIR="+temp)
	stdin, inErr := w.cmd.StdinPipe()
	stdout, outErr := w.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, w.cmd.Start()); err != nil {
		return nil, errors.Join(err, os.RemoveAll(temp))
	}
	w.steps, w.answers = stdin, json.NewDecoder(stdout)
	return w, nil
}

func (w *worker) end() error {
	defer os.RemoveAll(w.temp)
	_ = w.steps.Close()
	return w.cmd.Wait()
}

// inParallel does every job, whether or not others fail. Then it calls failed for each that did, in order.
func inParallel[Job any](ctx context.Context, jobs []Job, do func(Job) error, failed func(Job, error)) {
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostWorkers))
	failures := make([]error, len(jobs))
	for i, job := range jobs {
		group.Go(func() error {
			failures[i] = ctx.Err()
			if failures[i] == nil {
				failures[i] = do(job)
			}
			return nil
		})
	}
	_ = group.Wait()
	for i, err := range failures {
		if err != nil {
			failed(jobs[i], err)
		}
	}
}
