package setup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

// A Workshop makes parts in a folder, with the Go that builds cells.
type Workshop struct {
	Cache             string // the folder
	GoRoot, GoVersion string
	InBackground      bool // whether its builds give way to the user's cells

	progress *log.Logger
	shared   kernel.Config // has the caches and the command of a kernel that serves many users, or else is empty
}

// OpenWorkshop finds the user's cache and Go. It reports on progress what it makes.
func OpenWorkshop(ctx context.Context, progress io.Writer) (Workshop, error) {
	cache := os.Getenv(cacheSetting)
	if cache == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return Workshop{}, fmt.Errorf("there is no cache folder (%w): name one in %s", err, cacheSetting)
		}
		cache = filepath.Join(dir, "gdnb")
	}
	return workshopIn(ctx, cache, progress)
}

func workshopIn(ctx context.Context, dir string, progress io.Writer) (w Workshop, err error) {
	w.progress = log.New(progress, "", 0)
	if w.Cache, err = filepath.Abs(dir); err != nil {
		return w, err
	}
	w.GoRoot, w.GoVersion, err = findGo(ctx)
	return w, err
}

// A Part is a folder that is made once for each recipe.
type Part struct {
	Kind   string    // the start of the folder's name
	Doing  string    // what progress calls the making of it
	Recipe []string  // all that it is made from
	Files  disk.Tree // what is written into it first, and must stay as it is
	Needs  []string  // other files in it without which it must be made again
	Make   func(dir string) error
}

// folder returns where a part is, or will be.
func (w Workshop) folder(p Part) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", p.Recipe))
	return filepath.Join(w.Cache, fmt.Sprintf("%s-%.6x", p.Kind, sum))
}

const doneMark = ".done"

func (p Part) isDone(dir string) bool {
	for _, name := range append([]string{doneMark}, p.Needs...) {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return false
		}
	}
	for name, content := range p.Files {
		if found, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(found, content) {
			return false
		}
	}
	return true
}

// Ensure returns the part's folder, having made it if need be. A Python environment cannot
// be moved, so a part is made in place, under a lock, and marked as done at the very end.
func (w Workshop) Ensure(ctx context.Context, p Part) (string, error) {
	dir := w.folder(p)
	if p.isDone(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(w.Cache, 0o755); err != nil {
		return "", fmt.Errorf("cannot make the folder for set-up: %w", err)
	}
	lock := flock.New(dir + ".lock")
	defer lock.Close()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		w.progress.Printf("Waiting for another gdnb, which is %s", p.Doing)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil || p.isDone(dir) {
		return dir, err
	}
	return dir, w.step(ctx, p.Doing, 0, func() error {
		// The mark goes first, in case this is interrupted too.
		_ = os.Remove(filepath.Join(dir, doneMark))
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := p.Files.Write(dir); err != nil {
			return err
		}
		if err := p.Make(dir); err != nil {
			return err
		}
		return disk.Write(filepath.Join(dir, doneMark), nil)
	})
}

// step does some work, and reports on it once it has taken longer than quiet.
func (w Workshop) step(ctx context.Context, doing string, quiet time.Duration, work func() error) error {
	start := time.Now()
	result := make(chan error)
	go func() { result <- work() }()
	next, announced := time.After(quiet), false
	for {
		select {
		case <-next:
			if announced {
				w.progress.Printf("  still %s (%.0f s)", doing, time.Since(start).Seconds())
			} else {
				w.progress.Printf("Set-up is %s", doing)
			}
			next, announced = time.After(30*time.Second), true
		case err := <-result:
			switch {
			case err != nil && ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				return fmt.Errorf("set-up failed while %s: %w", doing, err)
			case announced:
				w.progress.Printf("  finished %s (%.0f s)", doing, time.Since(start).Seconds())
			}
			return nil
		}
	}
}
