package web

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// recordFile lists what gdnb wrote into a site, so that it replaces and removes nothing else.
const recordFile = ".gdnb-site.json"

// A record has, for each path, the digests of what gdnb may have written there.
type record map[string][]string

func digest(content []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(content)) }

// writeSite brings the folder up to date. If that would lose a file that is not gdnb's own, it changes nothing.
func writeSite(ctx context.Context, site disk.Tree, out string) error {
	either, fresh := record{}, record{}
	if err := disk.ReadJSON(filepath.Join(out, recordFile), &either); err != nil {
		return fmt.Errorf("cannot use %s for the site: %w", out, err)
	}
	for name, content := range site {
		fresh[name] = []string{digest(content)}
		either[name] = append(either[name], fresh[name]...)
	}
	maps.DeleteFunc(either, func(name string, _ []string) bool { return !filepath.IsLocal(name) })
	names := slices.Sorted(maps.Keys(either))
	for _, name := range names {
		path := filepath.Join(out, name)
		found, err := os.ReadFile(path)
		if err == nil && !slices.Contains(either[name], digest(found)) {
			const advice = "move it away, or name another folder with -o"
			return fmt.Errorf("%s is not as gdnb wrote it, and would be lost: %s", path, advice)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}

	// Until the end both versions are on record, so that an interrupted run can be repeated.
	if err := disk.Write(filepath.Join(out, recordFile), disk.JSON(either)); err != nil {
		return err
	}
	for _, name := range names {
		if err := errors.Join(ctx.Err(), update(site, out, name)); err != nil {
			return err
		}
	}
	return disk.Write(filepath.Join(out, recordFile), disk.JSON(fresh))
}

// update writes a file, or removes it with the folders that this leaves empty.
func update(site disk.Tree, out, name string) error {
	if content, stays := site[name]; stays {
		return disk.Write(filepath.Join(out, name), content)
	}
	err := os.RemoveAll(filepath.Join(out, name))
	for dir := filepath.Dir(name); dir != "." && os.Remove(filepath.Join(out, dir)) == nil; {
		dir = filepath.Dir(dir)
	}
	return err
}
