package course

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// fingerprint sums up the names and contents of the files in a folder, which need not exist.
// Dates do not count, so copying a course or downloading a submission again changes nothing.
func fingerprint(folder fs.FS, root string) string {
	sum := sha256.New()
	_ = fs.WalkDir(folder, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			fmt.Fprintln(sum, name, errors.Unwrap(err)) // grading says what is wrong with it
		case name != root && disk.IsClutter(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			fmt.Fprintf(sum, "%q %x\n", name, contentSum(folder, name))
		}
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

func contentSum(folder fs.FS, name string) []byte {
	const enough = 64 << 20 // more than grading accepts
	info, err := fs.Stat(folder, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	sum := sha256.New()
	fmt.Fprintln(sum, info.Size())
	_, _ = io.CopyN(sum, file, enough)
	return sum.Sum(nil)
}

func (c *Course) fingerprint(parts ...string) string {
	return fingerprint(os.DirFS(c.path(parts...)), ".")
}

// noBearing matches the lines of the configuration that change no test's result.
var noBearing = regexp.MustCompile(`(?m)^(#|\r?$|c\.(LatePenalty|LateSubmissionPlugin|NbGraderAPI)\.).*\n?`)

// recipeSalt is part of every recipe that a gradebook holds. With another value, all work would be graded again.
const recipeSalt = "2749bded3538c59f8a455142"

// recipes sums up, for each assignment, all that the teacher has decided about it.
func (c *Course) recipes(assignments []string, book survey) map[string]string {
	settings, _ := os.ReadFile(c.path(configFile))
	common := fmt.Sprintln(recipeSalt, noBearing.ReplaceAllString(string(settings), ""))
	for _, path := range book.Shared {
		if !filepath.IsAbs(path) {
			path = c.path(path)
		}
		common += fmt.Sprintf("%x\n", contentSum(os.DirFS(filepath.Dir(path)), filepath.Base(path)))
	}
	recipes := map[string]string{}
	for _, name := range assignments {
		recipes[name] = fmt.Sprintf("%.12x", sha256.Sum256([]byte(c.fingerprint("source", name)+" "+common)))
	}
	return recipes
}

// graderSum sums up the parts of gdnb that decide a test's result: the kernel with its library, and the plugins' code.
func graderSum(library string) string {
	parts := disk.Embedded(plugin, ".")
	maps.DeleteFunc(parts, func(name string, _ []byte) bool { return filepath.Ext(name) != ".py" })
	parts["library"] = []byte(fingerprint(os.DirFS(library), "."))
	return parts.Sum()
}
