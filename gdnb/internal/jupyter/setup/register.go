package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

// InstallForUser lets every Jupyter program of this user find the kernel in the cache, and returns its kernel.json.
// If there is one, it changes only the programs, and so keeps the user's own edits.
func InstallForUser(ctx context.Context, progress io.Writer) (string, error) {
	target, err := userKernelSpec()
	if err != nil {
		return "", err
	}
	w, err := OpenWorkshop(ctx, progress)
	if err != nil {
		return "", err
	}
	dir, _, err := w.kernel(ctx)
	if err != nil {
		return "", err
	}
	spec := specOf(dir)
	if err := disk.ReadJSON(target, &spec); err != nil || spec == nil {
		return "", errors.Join(fmt.Errorf("cannot update %s: mend it or delete it", target), err)
	}
	variables, _ := spec["env"].(map[string]any)
	if variables == nil {
		variables = map[string]any{}
	}
	if variables[kernel.CommandVariable], err = os.Executable(); err != nil {
		return "", err
	}
	spec["argv"], spec["env"] = specOf(dir)["argv"], variables
	if err := disk.Write(target, disk.JSON(spec)); err != nil {
		return "", err
	}
	return target, w.Completion(ctx)
}

// userKernelSpec follows jupyter_core's rule for the user's data folder.
func userKernelSpec() (string, error) {
	home, err := os.UserHomeDir()
	usual := filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter")
	if runtime.GOOS == "darwin" {
		usual = filepath.Join(home, "Library", "Jupyter")
	}
	return filepath.Join(cmp.Or(os.Getenv("JUPYTER_DATA_DIR"), usual), kernelSpec), err
}

// InstallShared installs the kernel for every user of the Jupyter whose prefix is given, and
// returns its kernel.json. Below the prefix go copies of Go, of the modules and of their compiled
// form, so a user needs no Go, no network and no cold build, and writes nothing there.
func InstallShared(ctx context.Context, prefix string, progress io.Writer) (string, error) {
	w, err := workshopIn(ctx, filepath.Join(prefix, "share", "gdnb"), progress)
	if err != nil {
		return "", err
	}
	defer syscall.Umask(syscall.Umask(0o022)) // all must be able to read it

	// Compiled packages are good only for the Go that made them, so the system's may not be used.
	w.GoRoot, err = w.Ensure(ctx, Part{
		Kind: "go", Doing: "copying Go", Recipe: []string{w.GoVersion}, Needs: []string{"bin/go"},
		Make: func(dir string) error {
			if err := run(ctx, "cp", "-RL", w.GoRoot+"/.", dir); err != nil {
				return err
			}
			return run(ctx, "chmod", "-R", "u+w,a+rX", dir)
		},
	})
	if err != nil {
		return "", err
	}
	w.shared = kernel.Config{
		SharedModules: filepath.Join(w.Cache, "modules"),
		SharedBuilds:  filepath.Join(w.GoRoot, "builds"),
		SharedCommand: filepath.Join(w.Cache, "gdnb"),
	}
	dir, _, err := w.kernel(ctx)
	if err != nil {
		return "", err
	}
	if err := w.Completion(ctx); err != nil {
		return "", err
	}
	if err := errors.Join(kernel.KeepBuilds(w.shared.SharedBuilds), copySelf(w.shared.SharedCommand)); err != nil {
		return "", err
	}
	settings := filepath.Join(prefix, "etc", "jupyter", "labconfig", "default_setting_overrides.d", "gdnb.json")
	if err := disk.Write(settings, []byte(LabSettings)); err != nil {
		w.progress.Printf("Warning: JupyterLab will drop completions that take over a second: %v", err)
	}
	for way := w.Cache; way != filepath.Dir(way); way = filepath.Dir(way) {
		if info, err := os.Stat(way); err == nil && info.Mode()&0o011 == 0 {
			w.progress.Printf("Warning: only its owner can enter %s, so the kernel will not start for other users", way)
			break
		}
	}
	// The switch to a new version is this one write. Running kernels keep theirs.
	target := filepath.Join(filepath.Dir(w.Cache), "jupyter", kernelSpec)
	return target, disk.Write(target, disk.JSON(specOf(dir)))
}

func copySelf(target string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return errors.Join(disk.Write(target, program), os.Chmod(target, 0o755))
}
