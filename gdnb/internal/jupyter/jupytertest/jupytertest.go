// Package jupytertest gives tests the real Jupyter, set up in the user's cache folder as gdnb would.
package jupytertest

import (
	"os"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter"
)

// Env returns the environment, having set it up if need be. With -short the test is skipped.
func Env(t testing.TB, extras ...jupyter.Extra) *jupyter.Env {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Jupyter, which -short leaves out")
	}
	env, err := jupyter.Ensure(t.Context(), os.Stderr, extras...)
	if err != nil {
		t.Fatal(err)
	}
	return env
}
