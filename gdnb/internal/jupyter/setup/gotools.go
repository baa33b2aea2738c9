package setup

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

var (
	//go:embed tools.mod
	toolsMod []byte
	//go:embed tools.sum
	toolsSum []byte
)

// OldestGo is the version in go.mod.
const OldestGo = "1.26.0"

// findGo asks from inside a module that needs OldestGo. Unless it is told not to, an older Go then fetches that one.
func findGo(ctx context.Context) (root, release string, err error) {
	const install = "install Go from https://go.dev/dl (in China, https://golang.google.cn/dl)"
	if _, err := exec.LookPath("go"); err != nil {
		return "", "", errors.New("go is not on PATH, and every cell is compiled: " + install)
	}
	dir, err := os.MkdirTemp("", "gdnb")
	if err != nil {
		return "", "", err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module probe\ngo "+OldestGo), 0o600); err != nil {
		return "", "", err
	}
	cmd := command(ctx, "go", "env", "GOROOT", "GOVERSION")
	cmd.Dir, cmd.Env = dir, append(kernel.BuildEnviron(), "GOWORK=off")
	answer, err := output(cmd)
	if err != nil {
		return "", "", fmt.Errorf("the go on PATH does not work as Go %s or later: %s\n%w", OldestGo, install, err)
	}
	root, release, _ = strings.Cut(strings.TrimSpace(string(answer)), "\n")
	number, _, _ := strings.Cut(strings.TrimPrefix(release, "devel "), " ")
	if version.Compare(number, "go"+OldestGo) < 0 {
		release = cmp.Or(release, "too old to tell its version")
		return "", "", fmt.Errorf("the go on PATH is %s, and gdnb needs %s or later: %s", release, OldestGo, install)
	}
	return root, release, nil
}

func (w Workshop) goProgram() string { return filepath.Join(w.GoRoot, "bin", "go") }

var needsNetwork = regexp.MustCompile(`https?://|GOPROXY|dial tcp`)

// Go runs the go command in dir, for this machine unless the variables say otherwise.
func (w Workshop) Go(ctx context.Context, dir string, variables []string, args ...string) ([]byte, error) {
	args = append([]string{w.goProgram()}, args...)
	if _, err := exec.LookPath("nice"); err == nil && w.InBackground {
		args = append([]string{"nice", "-n", "10"}, args...)
	}
	cmd := command(ctx, args[0], args[1:]...)
	// Collecting less garbage saves the compiler time, and changes nothing that it writes.
	usual := []string{"GOWORK=off", "GOGC=400", "GOMEMLIMIT=1GiB"}
	cmd.Dir, cmd.Env = dir, slices.Concat(kernel.BuildEnviron(), usual, variables)
	result, err := output(cmd)
	if err == nil {
		return result, nil
	}
	advice := "If the disk is not full, Go's own caches may be damaged: go clean -cache -modcache empties them"
	if needsNetwork.MatchString(err.Error()) {
		advice = "This step needs the network. If proxy.golang.org is out of reach, name a mirror, as in: " +
			"go env -w GOPROXY=https://goproxy.cn,direct"
	}
	return nil, fmt.Errorf("%w\n%s", err, advice)
}

func (w Workshop) build(ctx context.Context, dir string, variables []string, args ...string) error {
	_, err := w.Go(ctx, dir, variables, append([]string{"build", "-ldflags=-s -w"}, args...)...)
	return err
}

// toolPart is the folder of some of the programs in tools.mod, given by their packages.
func (w Workshop) toolPart(ctx context.Context, kind, doing string, packages ...string) Part {
	p := Part{
		Kind: kind, Doing: doing,
		Recipe: append([]string{string(toolsMod), w.GoVersion, runtime.GOOS, runtime.GOARCH}, packages...),
		Files:  disk.Tree{"go.mod": toolsMod, "go.sum": toolsSum},
		Make:   func(dir string) error { return w.build(ctx, dir, nil, append([]string{"-o", "."}, packages...)...) },
	}
	for _, pkg := range packages {
		p.Needs = append(p.Needs, path.Base(pkg))
	}
	return p
}

func (w Workshop) toolsPart(ctx context.Context) Part {
	packages := []string{"github.com/janpfeifer/gonb", "golang.org/x/tools/cmd/goimports"}
	return w.toolPart(ctx, "tools", "building GoNB and goimports", packages...)
}

// goplsPart takes longer to build than all else, and no cell needs it.
func (w Workshop) goplsPart(ctx context.Context) Part {
	return w.toolPart(ctx, "gopls", "building gopls, for completion", "golang.org/x/tools/gopls")
}

// Completion builds gopls, if that is yet to be done. Kernels that are running use it from then on.
func (w Workshop) Completion(ctx context.Context) error {
	_, err := w.Ensure(ctx, w.goplsPart(ctx))
	return err
}
