package lab

import (
	"maps"
	"path/filepath"

	source "github.com/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// LessonsFolder is the folder of the notebooks, below the one that CopyLessons fills.
const LessonsFolder = "notebooks"

// Lessons returns the notebooks and their data.
func Lessons() disk.Tree {
	files := disk.Embedded(source.Files, LessonsFolder)
	maps.Copy(files, disk.Embedded(source.Files, "data"))
	return files
}

// CopyLessons writes the lessons below dir. It returns how many
// files it wrote, and the paths of those that it left as they were.
func CopyLessons(dir string) (written int, kept []string, err error) {
	files := Lessons()
	for _, name := range files.Names() {
		path := filepath.Join(dir, name)
		if disk.Exists(path) {
			kept = append(kept, path)
		} else if err := disk.Write(path, files[name]); err != nil {
			return 0, nil, err
		}
	}
	return len(files) - len(kept), kept, nil
}
