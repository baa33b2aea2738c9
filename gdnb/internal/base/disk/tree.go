package disk

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// A Tree is the content of some files, by their paths below a folder.
type Tree map[string][]byte

// ReadTree reads all that is at or below root. The paths start with root.
func ReadTree(folder fs.FS, root string) (Tree, error) {
	t := Tree{}
	err := fs.WalkDir(folder, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			t[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
	return t, err
}

// Embedded is ReadTree for files that are part of the program.
func Embedded(files embed.FS, root string) Tree {
	t, _ := ReadTree(files, root) // they can always be read
	return t
}

// Names returns the paths in order.
func (t Tree) Names() []string { return slices.Sorted(maps.Keys(t)) }

// Add puts other files in a folder of the tree.
func (t Tree) Add(folder string, other Tree) {
	for name, content := range other {
		t[path.Join(folder, name)] = content
	}
}

// Sum is a short text that follows from the paths and the contents. Courses store it, so it must not change.
func (t Tree) Sum() string {
	sum := sha256.New()
	for _, name := range t.Names() {
		fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(t[name]))
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

// Write fills a folder that nothing uses yet, so it need not be atomic.
func (t Tree) Write(dir string) error {
	for name, content := range t {
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o644); err != nil {
			return err
		}
	}
	return os.MkdirAll(dir, 0o755) // for an empty tree
}
