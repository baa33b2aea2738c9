package course

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

const configFile = "nbgrader_config.py"

var (
	// The teacher's sources, from which notebooks/exercises is released.
	//go:embed exercises/*.ipynb
	exercises embed.FS
	//go:embed nbgrader_config.py.txt
	config []byte
)

// Init lays out a course in dir, with an assignment for each exercise. It overwrites nothing.
func Init(dir string, out io.Writer) error {
	if err := checkVersion(dir); err != nil && disk.Exists(dir, markerFile) {
		return err
	}
	sources := disk.Embedded(exercises, ".")
	for _, name := range sources.Names() {
		file := filepath.Base(name)
		target := filepath.Join(dir, "source", strings.TrimSuffix(file, ".ipynb"), file)
		done := "wrote"
		if disk.Exists(target) {
			done = "kept "
		} else if err := disk.Write(target, sources[name]); err != nil {
			return err
		}
		fmt.Fprintln(out, done, target)
	}
	old, err := os.ReadFile(filepath.Join(dir, configFile))
	if err == nil && !bytes.Contains(old, []byte(pluginPackage)) {
		const advice = "For nbgrader's own commands to grade Go, begin it with"
		fmt.Fprintf(out, "Your %s was kept. %s:\n\n%s\n", configFile, advice, config)
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "release"), 0o755),
		os.MkdirAll(filepath.Join(dir, "submitted"), 0o755),
		disk.WriteMissing(filepath.Join(dir, markerFile), fmt.Appendf(nil, "{\"version\": %d}\n", version)),
		installPlugin(dir),
	)
}
