// Package disk has the operations on files and folders that several commands need.
package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
)

// Exists reports whether anything has the path that the parts make, even a broken link.
func Exists(parts ...string) bool {
	_, err := os.Lstat(filepath.Join(parts...))
	return err == nil
}

// IsFolder reports whether there is a folder, or a link to one, at the path that the parts make.
func IsFolder(parts ...string) bool {
	info, err := os.Stat(filepath.Join(parts...))
	return err == nil && info.IsDir()
}

// Same reports whether two paths lead to one file that exists.
func Same(a, b string) bool {
	first, _ := os.Stat(filepath.Clean(a))
	second, _ := os.Stat(filepath.Clean(b))
	return os.SameFile(first, second)
}

// IsClutter reports whether a file's name is hidden, or is one that a Mac adds to a zip.
func IsClutter(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// List returns the folders and the other files in dir, without clutter. A missing folder is empty.
func List(dir string) (folders, files []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case IsClutter(name):
		case IsFolder(dir, name):
			folders = append(folders, name)
		default:
			files = append(files, name)
		}
	}
	return folders, files, err
}

// Write replaces a file atomically, unless it has the content already. It makes the folders on the way.
func Write(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, content)
}

// WriteMissing writes a file only if there is none.
func WriteMissing(path string, content []byte) error {
	if Exists(path) {
		return nil
	}
	return Write(path, content)
}

// Move renames a file or a folder, and makes the folders on the way.
func Move(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.Rename(from, to)
}

// ReadJSON leaves value as it is if there is no file.
func ReadJSON(path string, value any) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(content, value)
}

// JSON writes a value that JSON can hold in the way that Jupyter does, so that a person can read it.
func JSON(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return text.Bytes()
}
