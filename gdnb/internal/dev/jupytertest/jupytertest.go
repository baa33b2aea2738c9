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
	skipIfShort(t)
	env, err := setup.Ensure(t.Context(), os.Stderr, extras...)
	if err != nil {
		t.Fatal(err)
	}
	return env
}

// EnvWithCompletion is Env for a test that presses Tab.
func EnvWithCompletion(t testing.TB) *setup.Env {
	t.Helper()
	env := Env(t)
	if err := env.Completion(t.Context()); err != nil {
		t.Fatal(err)
	}
	return env
}

// Gdnb builds the command and returns its path. With -short the test is skipped.
func Gdnb(t testing.TB) string {
	t.Helper()
	skipIfShort(t)
	program := filepath.Join(t.TempDir(), "gdnb")
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, kernel.Module+"/gdnb/cmd/gdnb")
	build.Env = kernel.BuildEnviron()
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func skipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("needs Jupyter, which -short leaves out")
	}
}
