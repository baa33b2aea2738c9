package kernel

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/confine"
)

// The variables by which grading starts a kernel.
const (
	gradingVariable    = "GDNB_GRADING"    // the one folder in which the kernel may write
	UnconfinedVariable = "GDNB_UNCONFINED" // set if it may do anything
)

// passedOn are the only variables that a confined kernel gets from the teacher's environment.
var passedOn = []string{gradingVariable, "GDNB_STUDENT", "GDNB_CHECK_LOG", "NBGRADER_EXECUTION"}

// gradingPath names a file in the folder of what confined kernels share.
func (c Config) gradingPath(name string) string {
	return filepath.Join(filepath.Dir(c.Library), "grading", name)
}

// prepareGrading makes, once, a build cache that holds the library and nothing else.
// The teacher's own holds whatever she has compiled, such as solutions, so a submission must not read it.
// It returns the module cache, followed by what may be read of that.
func (c Config) prepareGrading(ctx context.Context) (modules []string, err error) {
	done, builds := c.gradingPath("modules"), c.gradingPath("builds")
	if err := os.MkdirAll(builds, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(c.gradingPath("lock"))
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	if text, err := os.ReadFile(done); err == nil {
		return strings.Split(string(text), "\n"), nil
	}
	list := func(format string) []string {
		return append([]string{"list", "-deps", "-export", "-f", format}, Packages...)
	}
	caches, cachesErr := c.askGo(ctx, BuildEnviron(), "env", "GOCACHE", "GOMODCACHE")
	compiled, err := c.askGo(ctx, BuildEnviron(), list("{{.Export}}")...)
	if err := cmp.Or(cachesErr, err); err != nil {
		return nil, err
	}
	linkBuilds(caches[0], builds, compiled)
	modules, err = c.askGo(ctx, cleanEnviron(builds, caches[1]), list("{{with .Module}}{{.Dir}}\n{{.GoMod}}{{end}}")...)
	if err != nil {
		return nil, err
	}
	slices.Sort(modules)
	modules = append([]string{caches[1]}, slices.Compact(modules)...)
	return modules, atomicfile.Write(done, []byte(strings.Join(modules, "\n")))
}

// askGo returns the lines that a go command prints in the library's folder.
func (c Config) askGo(ctx context.Context, environ []string, args ...string) ([]string, error) {
	var log strings.Builder
	cmd := exec.CommandContext(ctx, c.Go, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = c.Library, append(environ, "GOWORK=off"), &log
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot compile the library for grading: %w\n%s", err, LastLines(log.String(), 10))
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n"), nil
}

// linkBuilds saves a minute: it puts some compiled files of one build cache into another, with their entries.
// Go compiles whatever could not be linked.
func linkBuilds(from, to string, compiled []string) {
	entries, _ := filepath.Glob(filepath.Join(from, "??", "*-a"))
	for _, entry := range entries {
		text, _ := os.ReadFile(entry)
		fields := strings.Fields(string(text)) // version, action, output, size, time
		if len(fields) < 3 || len(fields[2]) < 2 {
			continue
		}
		output := filepath.Join(from, fields[2][:2], fields[2]+"-d")
		if !slices.Contains(compiled, output) {
			continue
		}
		for _, file := range []string{entry, output} {
			link := filepath.Join(to, strings.TrimPrefix(file, from))
			_ = os.MkdirAll(filepath.Dir(link), 0o700)
			_ = os.Link(file, link)
		}
	}
}

// cleanEnviron has nothing of the teacher's, and lets the go command download nothing.
func cleanEnviron(builds, modules string) []string {
	return append([]string{
		"GOCACHE=" + builds, "GOMODCACHE=" + modules, "GOPATH=" + builds,
		"GOENV=off", "GOPROXY=off", "GOTOOLCHAIN=local", "LANG=C.UTF-8",
	}, buildSettings...)
}

// confinement returns the environment and the files of a kernel that grades. Its build cache is its own.
func (c Config) confinement(ctx context.Context, launcherFolder, temp string) ([]string, confine.Files, error) {
	var files confine.Files
	modules, err := c.prepareGrading(ctx)
	if err != nil {
		return nil, files, err
	}
	builds := filepath.Join(temp, "builds")
	if err := borrowAll(c.gradingPath("builds"), builds); err != nil {
		return nil, files, err
	}
	// Otherwise Go would trim the cache of the links to old files.
	lastTrim := strconv.AppendInt(nil, time.Now().Unix(), 10)
	if err := os.WriteFile(filepath.Join(builds, "trim.txt"), lastTrim, 0o600); err != nil {
		return nil, files, err
	}

	environ := append(cleanEnviron(builds, modules[0]), "PATH="+launcherFolder+":/usr/bin:/bin", "TMPDIR="+temp)
	for _, name := range passedOn {
		environ = append(environ, name+"="+os.Getenv(name))
	}
	files.Write = []string{os.Getenv(gradingVariable), temp}
	files.Read = []string{c.Tools, c.Library, launcherFolder, c.gradingPath("builds")}
	for _, part := range []string{".", "lib", "pkg/include", "src"} { // in Debian these are links out of the first
		files.Read = append(files.Read, filepath.Join(c.goRoot(), part))
	}
	for _, path := range modules[1:] {
		files.Read = append(files.Read, path)
		if stem, isGoMod := strings.CutSuffix(path, ".mod"); isGoMod {
			files.Read = append(files.Read, stem+".ziphash", stem+".info")
		}
	}
	return environ, files, nil
}

// startConfined leaves a file, by which grading knows that this kernel is not one of an older gdnb.
func startConfined(gonb *exec.Cmd, files confine.Files) error {
	if err := confine.Start(gonb, files); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(os.Getenv(gradingVariable), "confined"), nil, 0o600)
}
