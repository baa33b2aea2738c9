// Package lab opens JupyterLab on a folder.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/gdnb/gdnb/gdnb/internal/app/course"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// copyFolder is where the lessons are copied when the current folder has no notebook.
const copyFolder = "gdnb-lessons"

// Run sets up what is missing and serves dir until ctx ends or the user shuts JupyterLab down.
// With dir "" it serves the current folder, and copies the lessons there if it has no notebook.
func Run(ctx context.Context, dir string, jupyterArgs []string, stdout, stderr io.Writer) error {
	start, err := startFolder(dir, stderr)
	if err != nil {
		return err
	}
	var extras []setup.Extra
	if holds(dir, "nbgrader_config.py") { // a course, whose teacher needs nbgrader's cell editor
		extras = append(extras, setup.Nbgrader)
	}
	env, err := setup.Ensure(ctx, stderr, extras...)
	if err != nil {
		return err
	}
	// These are defaults in a file, since Jupyter refuses a flag that the user then repeats.
	configDir, err := os.MkdirTemp("", "gdnb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(configDir)
	if err := writeConfig(configDir, dir, start); err != nil {
		return err
	}

	fmt.Fprintln(stderr, "Starting JupyterLab. If no browser opens, follow the address below. Ctrl-C stops it.")
	cmd := env.Command(ctx, "jupyter", append([]string{"lab"}, jupyterArgs...)...)
	cmd.Env = append(cmd.Env, setup.SearchPath("JUPYTER_CONFIG_PATH", configDir))
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if err := course.PrepareLab(ctx, env, dir, cmd); err != nil {
		return err
	}
	defer finishSetUp(ctx, env.Workshop, stderr)()
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("JupyterLab failed (%w): see its message above, or run gdnb doctor", err)
	}
	return nil
}

// finishSetUp sets up, while JupyterLab runs, what no cell needs. A failure is only reported.
func finishSetUp(ctx context.Context, w setup.Workshop, progress io.Writer) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	w.InBackground = true
	var work sync.WaitGroup
	work.Go(func() {
		if err := w.Finish(ctx); err != nil && ctx.Err() == nil {
			fmt.Fprintf(progress, "Warning: %v\nCells run all the same. To try again, run gdnb setup.\n", err)
		}
	})
	return func() {
		cancel()
		work.Wait()
	}
}

// startFolder returns the folder below dir that JupyterLab shows first.
func startFolder(dir string, progress io.Writer) (string, error) {
	switch info, err := os.Stat(cmp.Or(dir, ".")); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no folder %s: gdnb init makes one with the lessons in it", dir)
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", fmt.Errorf("%s is a file: name the folder that holds it", dir)
	}
	copied := path.Join(copyFolder, LessonsFolder)
	for _, start := range []string{LessonsFolder, ".", copied} {
		if holds(dir, path.Join(start, "*.ipynb")) {
			return start, nil
		}
	}
	if dir != "" || holds(dir, "nbgrader_config.py") {
		return ".", nil
	}
	fmt.Fprintf(progress, "There is no notebook here, so the lessons are copied to %s\n", copyFolder)
	_, _, err := CopyLessons(copyFolder)
	return copied, err
}

func holds(dir, pattern string) bool {
	found, _ := fs.Glob(os.DirFS(filepath.Clean(dir)), pattern)
	return len(found) > 0
}

func writeConfig(configDir, root, start string) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	page := "/lab"
	if start != "." {
		page = path.Join(page, "tree", start)
	}
	config := disk.JSON(map[string]map[string]any{
		"ServerApp":          {"ip": "127.0.0.1", "root_dir": root, "allow_root": true},
		"MultiKernelManager": {"default_kernel_name": setup.KernelName},
		"LabApp": {
			"default_url": page,
			// Each of these would call out to the internet.
			"news_url": nil, "extension_manager": "readonly",
			"check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
		},
	})
	// With no news to fetch, JupyterLab should not offer any.
	const noNews = `{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true}}`
	return disk.Tree{
		"jupyter_config.json":                      config,
		"labconfig/page_config.json":               []byte(noNews),
		"labconfig/default_setting_overrides.json": []byte(setup.LabSettings),
	}.Write(configDir)
}
