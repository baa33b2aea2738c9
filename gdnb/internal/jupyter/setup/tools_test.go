package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	source "github.com/gdnb/gdnb"
)

// onlyProgram leaves nothing on PATH but a shell script.
func onlyProgram(t *testing.T, name, script string) {
	t.Setenv("PATH", t.TempDir())
	if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnOldGoIsRefusedUnlessItFetchesANewOne(t *testing.T) {
	if module, _ := source.Files.ReadFile("go.mod"); !strings.Contains(string(module), "\ngo "+OldestGo+"\n") {
		t.Errorf("go.mod does not ask for Go %s", OldestGo)
	}
	onlyProgram(t, "go", "echo /old; echo go1.22.3")
	_, _, err := findGo(t.Context())
	wantError(t, err, "is go1.22.3", "needs "+OldestGo)

	onlyProgram(t, "go", "if [ -f go.mod ]; then echo /new; echo go1.100.1 X:some; else echo /old; echo go1.22.3; fi")
	if root, _, err := findGo(t.Context()); root != "/new" || err != nil {
		t.Errorf("got %s, %v", root, err)
	}

	onlyProgram(t, "go", "echo 'go: go.mod requires go >= 1.26.0 (running go 1.22.3; GOTOOLCHAIN=local)' >&2; exit 1")
	_, _, err = findGo(t.Context())
	wantError(t, err, "running go 1.22.3", OldestGo+" or later", "install Go")
}

func TestAModuleOutOfReachBringsWordOfMirrors(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	w, err := workshopIn(t.Context(), t.TempDir(), os.Stderr)
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.Ensure(t.Context(), w.toolsPart(t.Context()))
	wantError(t, err, "go env -w GOPROXY=")
}

func TestCondaUsesTheUsersMirrorOfCondaForge(t *testing.T) {
	for channels, want := range map[string]string{
		`"defaults", "file:///mirror/cloud/conda-forge/"`: "--channel file:///mirror/cloud/conda-forge/\n", `"defaults"`: "--channel conda-forge\n",
	} {
		onlyProgram(t, "conda", `if [ "$2" = --show ]; then echo '{"channels": [`+channels+`]}'; else echo "$@"; exit 1; fi`)
		wantError(t, install(t.Context(), t.TempDir(), jupyterPins), "--override-channels "+want, "mirror")
	}
}
