package course

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// PrepareLab turns cmd, a `jupyter lab` that is yet to start, into one whose Formgrader serves
// the course in dir. It does nothing if dir is not a course.
func PrepareLab(ctx context.Context, env *setup.Env, dir string, cmd *exec.Cmd) error {
	if !disk.Exists(dir, markerFile) {
		return nil
	}
	if err := checkVersion(dir); err != nil {
		return err
	}
	mathJax, err := env.MathJax(ctx)
	if err != nil {
		return err
	}
	cmd.Dir = dir // nbgrader takes the current folder for the course
	cmd.Args = slices.Insert(cmd.Args, 2, "--ServerApp.extra_static_paths="+filepath.Dir(mathJax))
	cmd.Env = append(cmd.Env, "GDNB_SERVES_MATHJAX=1")
	cmd.Env = append(cmd.Env, confinementVariables(false)...)
	return installPlugin(dir)
}
