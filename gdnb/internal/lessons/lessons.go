// Package lessons copies the lessons and their data out of the binary.
//
// Its test executes every lesson and compares the results with the committed ones.
// To rewrite the committed outputs of one lesson, or of all without the /03:
//
//	go test ./gdnb/internal/lessons -run Lessons/03 -update
package lessons

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	source "github.com/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/atomicfile"
)

// Folder is the folder of the notebooks, below the one that Copy fills.
const Folder = "notebooks"

// Copy writes the notebooks and data below dir. It returns how many
// files it wrote, and the paths of those that it left as they were.
func Copy(dir string) (written int, kept []string, err error) {
	for _, folder := range []string{Folder, "data"} {
		if _, err := fs.Stat(source.Files, folder); err != nil {
			continue
		}
		err := fs.WalkDir(source.Files, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			path := filepath.Join(dir, name)
			if entry.IsDir() {
				return os.MkdirAll(path, 0o755)
			}
			if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
				kept = append(kept, path)
				return err
			}
			content, err := source.Files.ReadFile(name)
			if err != nil {
				return err
			}
			written++
			return atomicfile.Write(path, content)
		})
		if err != nil {
			return 0, nil, err
		}
	}
	return written, kept, nil
}
