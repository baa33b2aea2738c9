// Package jupytertest gives tests the real Jupyter, set up in the user's cache folder as gdnb would.
package jupytertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// Env returns the environment, having set it up if need be. With -short the test is skipped.
func Env(t testing.TB, extras ...setup.Extra) *setup.Env {
	t.Helper()
	SkipIfShort(t)
	env, err := setup.Ensure(t.Context(), os.Stderr, extras...)
	Must(t, err)
	return env
}

// EnvWithCompletion is Env for a test that presses Tab.
func EnvWithCompletion(t testing.TB) *setup.Env {
	t.Helper()
	env := Env(t)
	Must(t, env.Completion(t.Context()))
	return env
}

// Gdnb builds the command and returns its path. With -short the test is skipped.
func Gdnb(t testing.TB) string {
	t.Helper()
	SkipIfShort(t)
	program := filepath.Join(t.TempDir(), "gdnb")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, kernel.Module+"/gdnb/cmd/gdnb")
	build.Env = kernel.BuildEnviron()
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

// SkipIfShort is for a test that needs Jupyter.
func SkipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("needs Jupyter, which -short leaves out")
	}
}
