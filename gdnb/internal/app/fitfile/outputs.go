package fitfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

var tableExtensions = []string{".csv", ".tsv", ".xlsx", ".xls", ".ods"}

// CheckOutputs makes sure, before a long fit, that each path can be written and that
// writing it would destroy neither a table nor the other output. It skips "".
func (s Source) CheckOutputs(model, report string) error {
	for _, path := range []string{model, report} {
		if path == "" {
			continue
		}
		if err := cmp.Or(s.checkReplaceable(path), checkFolder(filepath.Dir(path))); err != nil {
			return atomicfile.CannotWrite(path, err)
		}
	}
	sameName := model != "" && filepath.Base(model) == filepath.Base(report)
	if sameName && disk.Same(filepath.Dir(model), filepath.Dir(report)) {
		return fmt.Errorf("cannot write %s: the model and the report each need a file of their own", report)
	}
	return nil
}

func (s Source) checkReplaceable(path string) error {
	existing, err := os.Lstat(path)
	linked, _ := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case existing.IsDir():
		return errors.New("it is a folder, so add a file name")
	case s.is(linked):
		return errors.New("it is the file being fitted, so choose another name")
	case !existing.Mode().IsRegular():
		// An atomic write would put a file in place of the link or the device itself.
		return errors.New("it is a link or a device, so name an ordinary file")
	case slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(path))):
		return errors.New("that would replace a table, so choose another name")
	case existing.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	return nil
}

func checkFolder(folder string) error {
	probe, err := os.CreateTemp(folder, ".gdnb")
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", folder)
	} else if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// WriteOutput puts content at path, and says on log what it wrote. A file that is
// there is first moved aside, unless it is empty or isOurs knows its content.
func WriteOutput(what, path string, content []byte, isOurs func(content []byte) bool, log io.Writer) error {
	if file, err := os.Stat(path); err == nil && file.Size() > 0 && !isOurs(contentIfSmall(path, file)) {
		aside, err := atomicfile.MoveAside(path)
		if err != nil {
			return err
		}
		fmt.Fprintf(log, "Moved %s aside to %s, because gdnb did not write it, or it may have been edited.\n",
			path, aside)
	}
	if err := atomicfile.Write(path, content); err != nil {
		return err
	}
	fmt.Fprintf(log, "Wrote %s to %s\n", what, path)
	return nil
}

// contentIfSmall returns nil for a file that cannot be read, or is larger than any output.
func contentIfSmall(path string, file fs.FileInfo) (content []byte) {
	if file.Size() <= 64<<20 {
		content, _ = os.ReadFile(path)
	}
	return content
}
