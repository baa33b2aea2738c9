package jupytertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write writes a file, with its folders.
func Write(t testing.TB, path string, content []byte) {
	t.Helper()
	Must(t, disk.Tree{filepath.Base(path): content}.Write(filepath.Dir(path)))
}

// Read returns a file's text.
func Read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	Must(t, err)
	return string(content)
}

// Holds fails the test unless text holds each of the wanted strings.
func Holds(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in:\n%.3000s", want, text)
		}
	}
}
