package lab

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/dev/browsertest"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

func TestABeginnerInJupyterLab(t *testing.T) {
	jupytertest.EnvWithCompletion(t)
	dir, usersOwn := t.TempDir(), t.TempDir()
	jupytertest.Write(t, filepath.Join(usersOwn, "jupyter_server_config.py"), []byte("import os; os._exit(9)"))
	cmd := exec.Command(jupytertest.Gdnb(t), "lab", "--", "--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GDNB_JUPYTER=", "JUPYTER_CONFIG_DIR="+usersOwn, "JUPYTER_DATA_DIR="+usersOwn, "JUPYTERLAB_WORKSPACES_DIR="+t.TempDir(), "JUPYTERLAB_SETTINGS_DIR="+t.TempDir())
	lab := jupytertest.Start(t, cmd)
	defer func() {
		if t.Failed() {
			t.Log(lab.Output())
		}
	}()
	address := strings.TrimSpace(lab.AwaitOutput(`http://127\.0\.0\.1:[1-9]\d*/\S*token=\w+\s`))

	page := browsertest.New(t)
	page.MustNavigate(address)
	page.Await("JupyterLab", `() => !!window.jupyterapp && !document.querySelector("#jupyterlab-splash")`)
	page.MustElementR(".jp-DirListing-itemText", "02-house-prices.ipynb").MustDoubleClick()
	page.RunWalkthrough()
	openOwnNotebook(t, page, filepath.Join(dir, copyFolder, LessonsFolder))
	makeSlips(t, page)
	keepValues(page)
	failWithinRunAll(t, page)
	stopAndRestart(page)
	pressKeys(page)
	for _, request := range page.Requests() {
		if !strings.Contains(request, "//127.0.0.1:") {
			t.Errorf("the page asked for %s", request)
		}
	}

	lab.Signal(syscall.SIGINT).Wait(0)
	jupytertest.AwaitNoneIn(t, dir)
	if files, _ := fs.Glob(os.DirFS(usersOwn), "*"); len(files) != 1 {
		t.Errorf("the user's Jupyter folder now holds %v", files)
	}
}

func TestStartFolder(t *testing.T) {
	for file, want := range map[string]string{
		"notebooks/01.ipynb": "notebooks", "mine.ipynb": ".", "nbgrader_config.py": ".", "gdnb-lessons/notebooks/01.ipynb": "gdnb-lessons/notebooks",
	} {
		t.Chdir(t.TempDir())
		jupytertest.Write(t, file, nil)
		if got, err := startFolder("", io.Discard); got != want || err != nil {
			t.Errorf("beside %s: got %q, %v; want %q", file, got, err, want)
		}
	}
	if err := os.Symlink("loop", "loop"); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]string{"nowhere": "gdnb init", os.DevNull: "is a file", "loop": "symbolic links"} {
		if _, err := startFolder(dir, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", dir, err, want)
		}
	}
}
