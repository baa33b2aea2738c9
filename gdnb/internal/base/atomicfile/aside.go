package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MoveAside renames a user's file to a free name beside it, notes.html to notes.old.html
// or notes.old2.html, and returns that name.
func MoveAside(path string) (string, error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	aside := stem + ".old" + extension
	_, err := os.Lstat(aside)
	for n := 2; err == nil; n++ {
		aside = fmt.Sprint(stem, ".old", n, extension)
		_, err = os.Lstat(aside)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(path, aside)
	}
	if err != nil {
		return "", fmt.Errorf("cannot move %s aside: %w", path, errors.Unwrap(err))
	}
	return aside, nil
}
