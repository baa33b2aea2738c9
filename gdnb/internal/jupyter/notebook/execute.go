package notebook

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

//go:embed execute_config.py
var executeConfig []byte

// DefaultTimeout is how long one cell may run.
const DefaultTimeout = 2 * time.Minute

func kernelSpec() map[string]any {
	return map[string]any{"name": setup.KernelName, "display_name": setup.KernelTitle, "language": "go"}
}

// A Runner executes and converts notebooks through nbconvert.
type Runner struct {
	Env     *setup.Env
	Dir     string        // where the cells run; "" is a temporary folder
	Timeout time.Duration // for each cell; 0 is DefaultTimeout
}

// An event is a line that execute_config.py writes.
type event struct {
	Index  int
	Failed *Cell
}

var errTimeout = errors.New("timed out")

// Execute returns the notebook with fresh outputs, and with no trace of when or where it ran.
// It stops at the first cell that fails. When it returns, the kernel is gone.
func (r Runner) Execute(ctx context.Context, nb *Notebook) (*Notebook, error) {
	// A Go notebook that was saved on another GoNB kernel runs on this one.
	if spec, _ := nb.Metadata["kernelspec"].(map[string]any); spec["language"] == nil || spec["language"] == "go" {
		nb.Metadata["kernelspec"] = kernelSpec()
	}
	executed, err := r.Convert(ctx, nb, disk.Tree{"config.py": executeConfig}, "--to", "notebook")
	if err != nil {
		return nil, err
	}
	return tidy(executed)
}

// Convert returns what nbconvert makes of a notebook. The files are its config.py, and all that this uses.
func (r Runner) Convert(ctx context.Context, nb *Notebook, files disk.Tree, args ...string) ([]byte, error) {
	temp, err := os.MkdirTemp("", "gdnb")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	if err := files.Write(temp); err != nil {
		return nil, err
	}
	r.Timeout = cmp.Or(r.Timeout, DefaultTimeout)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	usual := []string{"nbconvert", "--stdin", "--stdout", "--config", filepath.Join(temp, "config.py")}
	cmd := r.Env.Command(ctx, "jupyter", append(usual, args...)...)
	// It has nothing to save, its kernel ends with it, and what it leaves is in temp.
	cmd.Cancel = func() error { return cmd.Process.Kill() }
	cmd.Dir, cmd.Env = cmp.Or(r.Dir, temp), append(cmd.Env, "TMPDIR="+temp, "PYTHONUTF8=1")
	events, stderr := io.Pipe()
	cmd.Stdin, cmd.Stderr = bytes.NewReader(nb.JSON()), stderr
	var result []byte
	go func() {
		result, err = cmd.Output()
		stderr.Close()
	}()
	last, log := r.follow(events, cancel) // which returns only after nbconvert has ended
	switch {
	case err == nil:
		return result, nil
	case errors.Is(context.Cause(ctx), errTimeout):
		return nil, fmt.Errorf("%s timed out after %v", nb.describe(last.Index), r.Timeout)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case last.Failed != nil:
		return nil, fmt.Errorf("%s failed:\n%s", nb.describe(last.Index), last.Failed.Failure())
	case last.Index >= 0:
		return nil, fmt.Errorf("%s ended the kernel: %s", nb.describe(last.Index), cause(log))
	default:
		return nil, fmt.Errorf("nbconvert failed (%w): %s", err, cause(log))
	}
}

// follow reads nbconvert's stderr to its end, and cancels the run if a cell takes too long.
func (r Runner) follow(stderr io.Reader, cancel context.CancelCauseFunc) (last event, log string) {
	timer := time.AfterFunc(r.Timeout, func() { cancel(errTimeout) })
	timer.Stop()
	defer timer.Stop()
	last.Index = -1
	var rest strings.Builder
	lines := bufio.NewReader(stderr)
	for {
		line, err := lines.ReadString('\n')
		var next event
		if text, ok := strings.CutPrefix(line, "gdnb-event "); ok && json.Unmarshal([]byte(text), &next) == nil {
			last = next
			timer.Reset(r.Timeout)
		} else {
			rest.WriteString(line)
		}
		if err != nil {
			return last, rest.String()
		}
	}
}

// cause picks the cause out of nbconvert's log: the kernel's last words, or else Python's.
func cause(log string) string {
	if _, words, ok := strings.Cut(log, "gdnb kernel: "); ok {
		words, _, _ = strings.Cut(words, "Traceback (most recent call last)")
		return strings.TrimSpace(words)
	}
	if at := pythonError.FindAllStringIndex(log, -1); at != nil {
		return clip(log[at[len(at)-1][0]:], 3)
	}
	return kernel.LastLines(log, 3)
}

var (
	pythonError = regexp.MustCompile(`(?m)^[\w.]+(Error|Exception|Kernel): `)
	// GoNB builds cells in a folder and a module with a random name, which a cell can print.
	cellFolder = regexp.MustCompile(`/[^\s"]*/gonb_[0-9a-f]{8}/`)
	cellModule = regexp.MustCompile(`gonb_[0-9a-f]{8}`)
)

func withoutCellFolder(text string) string {
	if !strings.Contains(text, "gonb_") { // far quicker than the patterns, on megabytes of output
		return text
	}
	return cellModule.ReplaceAllString(cellFolder.ReplaceAllString(text, ""), "cell")
}

func tidy(executed []byte) (*Notebook, error) {
	nb, err := Parse(executed)
	if err != nil {
		return nil, fmt.Errorf("nbconvert's result: %w", err)
	}
	if language, ok := nb.Metadata["language_info"].(map[string]any); ok && language["name"] == "go" {
		nb.Metadata["language_info"] = map[string]any{"name": "go", "file_extension": ".go", "mimetype": "text/x-go"}
	}
	for c := range nb.Cells {
		nb.Cells[c].Outputs = joinStreams(nb.Cells[c].Outputs)
		for _, output := range nb.Cells[c].Outputs {
			for _, key := range []string{"text", "evalue", "traceback"} {
				switch value := output[key].(type) {
				case string:
					output[key] = withoutCellFolder(value)
				case []any:
					for i, line := range value {
						value[i] = withoutCellFolder(Text(line))
					}
				}
			}
		}
	}
	return nb, nil
}
