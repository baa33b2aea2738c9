// Package setup sets up Jupyter and the Go kernel in the user's cache folder, and runs them.
//
// The cache holds parts: the Go tools, gopls, a Python environment, MathJax, and a kernel with
// its copy of the library. A part's folder is named after all that it is made from and never
// changes once it is done, so versions of gdnb share what they can and disturb nothing.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

// KernelName is the name that a notebook's kernelspec gives.
const KernelName = "gdnb"

// KernelTitle is the name that JupyterLab shows.
const KernelTitle = "Go (gdnb)"

// LabSettings are defaults for JupyterLab, which a user's own settings override. Left alone, it drops
// a completion that takes over a second, and opens a linked Markdown page as its source.
const LabSettings = `{
 "@jupyterlab/completer-extension:manager": {"providerTimeout": 30000},
 "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}}
}
`

// The settings, which are environment variables.
const (
	cacheSetting   = "GDNB_CACHE"   // the cache folder
	jupyterSetting = "GDNB_JUPYTER" // the user's own jupyter program
)

// An Env is a Jupyter that has the gdnb kernel.
type Env struct {
	Workshop
	Jupyter string        // the jupyter program
	Own     bool          // whether that is the user's own
	Kernel  kernel.Config // where the kernel's pieces are

	kernelDir string
}

// Ensure sets up whatever a cell needs and is missing, and says so on progress. Completion and MathJax are apart.
// It may be interrupted, and run by several processes at once.
func Ensure(ctx context.Context, progress io.Writer, extras ...Extra) (*Env, error) {
	own, err := ownJupyter(extras)
	if err != nil {
		return nil, err
	}
	env := &Env{Jupyter: own, Own: own != ""}
	if env.Workshop, err = OpenWorkshop(ctx, progress); err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		env.kernelDir, env.Kernel, err = env.kernel(ctx)
		return err
	})
	if !env.Own {
		group.Go(func() (err error) {
			env.Jupyter, err = env.jupyter(ctx, extras)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return env, os.MkdirAll(env.home(), 0o700) // IPython warns if it is missing
}

// Finish sets up what Ensure leaves out. One failure does not stop the rest.
func (w Workshop) Finish(ctx context.Context) error {
	completionErr := w.Completion(ctx)
	_, err := w.MathJax(ctx)
	return errors.Join(completionErr, err)
}

// home holds the private Jupyter's settings.
func (e *Env) home() string { return filepath.Join(e.Cache, "home") }

// ownJupyter returns the program that the user brings, or "". gdnb never installs into
// the user's environment, so one that lacks an extra gives way to a private one.
func ownJupyter(extras []Extra) (string, error) {
	setting := os.Getenv(jupyterSetting)
	if setting == "" {
		return "", nil
	}
	program, err := exec.LookPath(setting)
	if err != nil {
		const advice = "set it to the path of jupyter, or unset it"
		return "", fmt.Errorf("%s is %q, which is not a program: %s", jupyterSetting, setting, advice)
	}
	for _, extra := range extras {
		if _, err := os.Stat(filepath.Join(filepath.Dir(program), extra.name())); err != nil {
			return "", nil
		}
	}
	return filepath.Abs(program)
}

// Command prepares one of the environment's programs, such as jupyter or nbgrader.
// When ctx ends the program gets SIGTERM, and SIGKILL if it lingers. A kernel ends with
// the program that started it and holds its stderr till then, so if Stderr is not an
// *os.File, Wait returns only when the kernels are gone.
func (e *Env) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	path := filepath.Join(filepath.Dir(e.Jupyter), program)
	if program == "jupyter" {
		path = e.Jupyter
	}
	cmd := command(ctx, path, args...)
	cmd.Env = append(os.Environ(), SearchPath("JUPYTER_PATH", e.kernelDir), SearchPath("PATH", filepath.Dir(e.Jupyter)))
	// The kernel takes this to mean that someone is watching.
	cmd.Env = kernel.Without(cmd.Env, "JPY_SESSION_NAME")
	if !e.Own { // the private Jupyter neither reads nor writes the user's configuration
		cmd.Env = append(withoutPythonSettings(cmd.Env), "PYTHONNOUSERSITE=1",
			"JUPYTER_CONFIG_DIR="+filepath.Join(e.home(), "config"),
			"JUPYTER_DATA_DIR="+filepath.Join(e.home(), "data"),
			"IPYTHONDIR="+filepath.Join(e.home(), "ipython"))
	}
	return cmd
}

// SearchPath returns the named variable with dir in first place.
func SearchPath(name, dir string) string {
	folders := append([]string{dir}, filepath.SplitList(os.Getenv(name))...)
	return name + "=" + strings.Join(folders, string(os.PathListSeparator))
}

// command prepares a program that is asked to end when ctx does, or when this process dies.
func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	cmd.SysProcAttr = endWithParent()
	return cmd
}

// output runs a command, and makes its last words part of an error.
func output(cmd *exec.Cmd) ([]byte, error) {
	var messages strings.Builder
	cmd.Stderr = &messages
	result, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, kernel.LastLines(string(result)+messages.String(), 15))
	}
	return result, nil
}

// run runs a program that installs something, apart from the user's own Python.
func run(ctx context.Context, program string, args ...string) error {
	cmd := command(ctx, program, args...)
	cmd.Env = append(withoutPythonSettings(os.Environ()), "CONDA_REGISTER_ENVS=false", "PIP_USER=0")
	_, err := output(cmd)
	return err
}
