package kernel

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// KeepBuilds protects a build cache from Go's trimming, which would drop each user's links
// after five days, because a user cannot mark the shared files as used.
func KeepBuilds(cache string) error {
	entries, err := buildFiles(cache)
	for _, entry := range entries {
		err = errors.Join(err, markAsUsed(filepath.Join(cache, entry)))
	}
	return err
}

func markAsUsed(file string) error {
	return os.Chtimes(file, time.Time{}, time.Now().AddDate(10, 0, 0))
}

func buildFiles(cache string) ([]string, error) { return fs.Glob(os.DirFS(cache), "??/*-[ad]") }

// borrowBuilds returns a build cache of the user's own that holds all of the shared one.
// Go cannot use a read-only cache, so the large files are links and the small index files copies.
func (c Config) borrowBuilds() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	own := filepath.Join(cache, "gdnb", "builds")
	return own, borrowAll(c.SharedBuilds, own)
}

func borrowAll(shared, own string) error {
	entries, err := buildFiles(shared)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := borrow(filepath.Join(shared, entry), filepath.Join(own, entry)); err != nil {
			return err
		}
	}
	return nil
}

func borrow(shared, own string) error {
	if _, err := os.Stat(own); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(own), 0o700); err != nil {
		return err
	}
	if strings.HasSuffix(shared, "-a") {
		index, err := os.ReadFile(shared)
		if err != nil {
			return err
		}
		return errors.Join(os.WriteFile(own, index, 0o600), markAsUsed(own))
	}
	_ = os.Remove(own) // a link into a shared copy that is gone, if anything
	if err := os.Symlink(shared, own); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil // another of this user's kernels is starting too
}

// The shared module cache cannot take a download. A notebook that needs one moves
// to the user's own cache, and this file in its cell folder records that.
const ownModulesMark = "own-modules"

func (c Config) leaveSharedModules() error {
	if c.SharedModules == "" {
		return nil
	}
	return errors.Join(os.WriteFile(ownModulesMark, nil, 0o600), os.Unsetenv("GOMODCACHE"))
}
