// Package wrongpath says what may have been meant by a path that leads to no file.
package wrongpath

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// nearbyFolders are where a file usually is, when it is not where a path says.
var nearbyFolders = []string{".", "data", "../data", "..", "../../data"}

// Hint returns a clause, such as: the folder /home has no "dta"; did you mean "data"?
// The path starts from the working folder, and that starts from the top of the disk.
func Hint(disk fs.FS, working, wrong string) string {
	file := path.Base(strings.ReplaceAll(wrong, `\`, "/"))
	for _, folder := range nearbyFolders {
		if _, err := fs.Stat(disk, path.Join(".", path.Join("/", working, folder, file))); err == nil {
			return "there is such a file in another folder: write " + words.Quote(path.Join(folder, file))
		}
	}
	if path.IsAbs(wrong) {
		working = "/"
	}
	return missingPart(disk, path.Join("/", working, wrong))
}

// missingPart names the first part of a path that does not exist, which is the one to mend.
func missingPart(disk fs.FS, wrong string) string {
	folder, name := path.Dir(wrong), path.Base(wrong)
	entries, err := fs.ReadDir(disk, path.Join(".", folder))
	if err != nil && folder != "/" {
		return missingPart(disk, folder)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	hint := fmt.Sprintf("the folder %s has no %s", folder, words.Quote(name))
	if meant, _ := words.Nearest(name, names); meant != "" {
		hint += "; did you mean " + words.Quote(meant) + "?"
	}
	return hint
}
