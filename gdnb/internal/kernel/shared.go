package kernel

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// borrowBuilds returns a build cache of the user's own that holds all of the shared one.
// Go cannot use a read-only cache, so the large files are links and the small index files copies.
func (c Config) borrowBuilds() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	own := filepath.Join(cache, "gdnb", "builds")
	entries, err := fs.Glob(os.DirFS(c.SharedBuilds), "??/*-[ad]")
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		if err := borrow(filepath.Join(c.SharedBuilds, entry), filepath.Join(own, entry)); err != nil {
			return "", err
		}
	}
	return own, nil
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
		return os.WriteFile(own, index, 0o600)
	}
	_ = os.Remove(own) // a link into a shared copy that is gone, if anything
	if err := os.Symlink(shared, own); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil // another of this user's kernels is starting too
}

// leaveSharedModules moves a notebook to the user's own module cache from the
// moment that it needs a download, which the shared one cannot take.
func (c Config) leaveSharedModules(args []string) error {
	const marker = "own-modules"
	if c.SharedModules == "" {
		return nil
	}
	if len(args) > 0 && args[0] == "get" {
		if err := os.WriteFile(marker, nil, 0o600); err != nil {
			return err
		}
	}
	if _, err := os.Stat(marker); err != nil {
		return nil
	}
	return os.Unsetenv("GOMODCACHE")
}
