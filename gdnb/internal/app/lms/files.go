package lms

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// A limit bounds what is unpacked.
type limit struct {
	mostFiles, files int
	mostBytes, bytes uint64
}

var (
	downloadLimit = limit{mostFiles: 20_000, mostBytes: 2000 << 20}
	studentLimit  = limit{mostFiles: 500, mostBytes: 100 << 20}
)

const longestName = 255 // bytes

// take counts the files against the limit, by the sizes that they declare. A zip's reader holds them to those.
func (l *limit) take(files []file) error {
	for _, f := range files {
		l.files++
		if l.files > l.mostFiles || f.size > l.mostBytes-l.bytes {
			return fmt.Errorf("it is over the limit of %s or %s MB, unpacked",
				words.Count(l.mostFiles, "file"), words.Whole(int(l.mostBytes>>20)))
		}
		l.bytes += f.size
	}
	return nil
}

// A file is one that is yet to be unpacked.
type file struct {
	name string // with slashes
	size uint64
	open func() (io.ReadCloser, error)
}

func (f file) read() (content []byte, err error) {
	r, err := f.open()
	if err == nil {
		defer r.Close()
		content, err = io.ReadAll(r)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", words.Quote(f.name), err)
	}
	return content, nil
}

func (f file) isWork() bool { return isNotebook(f.name) || isZip(f.name) }

func isNotebook(name string) bool {
	return strings.Contains(strings.ToLower(path.Base(name)), ".ipynb")
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// A listing has the files of a zip or a folder, and says which it leaves out.
type listing struct {
	files   []file
	leftOut []string
}

func (l *listing) add(f file, mode fs.FileMode) {
	if !utf8.ValidString(f.name) {
		f.name, _ = charmap.CodePage437.NewDecoder().String(f.name) // a zip's encoding, unless it says otherwise
	}
	f.name = clean(strings.ReplaceAll(f.name, `\`, "/"))
	switch {
	case mode.IsDir() || strings.HasSuffix(f.name, "/"):
	case !filepath.IsLocal(f.name) || strings.ContainsFunc(f.name, unicode.IsControl):
		l.leave(f.name, "its name is no plain path inside the archive")
	case slices.ContainsFunc(strings.Split(path.Clean(f.name), "/"), disk.IsClutter):
	case !mode.IsRegular():
		l.leave(f.name, "it is a link, and no plain file")
	default:
		f.name = path.Clean(f.name)
		l.files = append(l.files, f)
	}
}

func (l *listing) leave(name, why string) { l.leftOut = append(l.leftOut, words.Quote(name)+": "+why) }

func listZip(archive io.ReaderAt, size int64) (l listing, err error) {
	r, err := zip.NewReader(archive, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return l, errors.New("it is no zip, or only a part of one")
	}
	for _, f := range r.File {
		l.add(file{f.Name, f.UncompressedSize64, f.Open}, f.Mode())
	}
	return l, nil
}

func listFolder(dir string) (l listing, err error) {
	folder := os.DirFS(dir)
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case len(l.files) > downloadLimit.mostFiles:
			return fs.SkipAll // enough to be refused
		case entry.IsDir() && name != "." && disk.IsClutter(entry.Name()):
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err == nil {
			open := func() (io.ReadCloser, error) { return folder.Open(name) }
			l.add(file{name, uint64(info.Size()), open}, info.Mode())
		}
		return err
	})
	return l, err
}

// unpack reads one student's files, and those in any zip among them.
func (d *Download) unpack(h *handIn) (disk.Tree, error) {
	room := studentLimit
	if err := cmp.Or(h.fault, room.take(h.files)); err != nil {
		return nil, err
	}
	var all listing
	for _, f := range h.files {
		if !isZip(f.name) {
			all.files = append(all.files, f)
			continue
		}
		content, err := f.read()
		if err != nil {
			return nil, err
		}
		inner, err := listZip(bytes.NewReader(content), int64(len(content)))
		if err != nil {
			all.files = append(all.files, f) // grading tells the student that there is no notebook
			all.leave(f.name, err.Error())
		}
		for _, l := range []*limit{&room, &d.room} {
			if err := l.take(inner.files); err != nil {
				return nil, err
			}
		}
		all.leftOut = append(all.leftOut, inner.leftOut...)
		// Without its own folder, a notebook finds the files beside it.
		bare := withoutCommonFolder(inner.files)
		all.files = append(all.files, slices.DeleteFunc(bare, func(f file) bool { return f.name == timestampFile })...)
	}
	contents := disk.Tree{}
	for _, f := range all.files {
		content, err := f.read()
		if err != nil {
			return nil, err
		}
		isAbove := func(other file) bool { return strings.HasPrefix(other.name, f.name+"/") }
		if len(f.name) > longestName || slices.ContainsFunc(all.files, isAbove) {
			all.leave(f.name, "its name is too long, or also a folder's")
		} else if first, taken := contents[f.name]; !taken {
			contents[f.name] = content
		} else if !bytes.Equal(first, content) {
			all.leave(f.name, "another file has the same name")
		}
	}
	for _, line := range all.leftOut {
		d.leftOut = append(d.leftOut, "of "+h.student.id+", "+line)
	}
	return contents, nil
}

// withoutCommonFolder takes off the folders that all the files are in.
func withoutCommonFolder(files []file) []file {
	for files = slices.Clone(files); len(files) > 0; {
		folder, _, _ := strings.Cut(files[0].name, "/")
		if slices.ContainsFunc(files, func(f file) bool { return !strings.HasPrefix(f.name, folder+"/") }) {
			break
		}
		for i := range files {
			files[i].name = files[i].name[len(folder)+1:]
		}
	}
	return files
}
