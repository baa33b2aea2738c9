// Package export writes notebooks as HTML pages that need no kernel and no network.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// Options are the choices of one export.
type Options struct {
	Dir       string        // where the pages go
	NoExecute bool          // use the stored outputs
	NoCode    bool          // show prose and outputs only
	Timeout   time.Duration // for each cell; 0 is notebook.DefaultTimeout
}

// An export is the pages that are written together.
type export struct {
	Options
	env      *setup.Env
	pages    []*page
	progress io.Writer
}

func nameOf(notebookPath string) string {
	return strings.TrimSuffix(filepath.Base(notebookPath), ".ipynb")
}

func pageFile(notebookPath string) string { return nameOf(notebookPath) + ".html" }

// Notebooks writes a page for each notebook, links them with the folder's other pages and an index,
// and returns the files written. A notebook that fails keeps its earlier page and does not
// stop the others.
func Notebooks(ctx context.Context, paths []string, options Options, progress io.Writer) (written []string, err error) {
	e := &export{Options: options, progress: progress}
	for _, path := range paths { // all come first, so that a bad argument is reported before any long work
		if err := e.add(path); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(e.Dir, 0o755); err != nil {
		return nil, err
	}
	if e.env, err = setup.Ensure(ctx, progress); err != nil {
		return nil, err
	}
	var files []string
	var failures []error
	for i, p := range e.pages {
		fmt.Fprintf(progress, "Exporting %s (%d of %d)\n", p.path, i+1, len(e.pages))
		files = append(files, pageFile(p.path))
		target := filepath.Join(e.Dir, files[i])
		html, err := p.render(ctx)
		if err == nil {
			err = writePage(target, html, progress)
		}
		if err == nil {
			written = append(written, target)
		} else {
			failures = append(failures, fmt.Errorf("%s: %w", p.path, err))
		}
		if ctx.Err() != nil {
			failures = []error{ctx.Err()}
			break
		}
	}
	if len(written) > 0 {
		index, err := linkFolder(e.Dir, files, progress)
		written, failures = append(written, index...), append(failures, err)
	}
	return written, errors.Join(failures...)
}

func (e *export) add(path string) error {
	if disk.IsFolder(path) {
		return fmt.Errorf("%s is a folder: name its notebooks, as in %s", path, filepath.Join(path, "*.ipynb"))
	}
	nb, err := notebook.Read(path)
	if err != nil {
		return err
	}
	for _, other := range e.pages {
		if strings.EqualFold(pageFile(other.path), pageFile(path)) { // as some file systems compare them
			const advice = "rename one, or export them to different folders"
			return fmt.Errorf("%s and %s would both become %s: %s", other.path, path, pageFile(path), advice)
		}
	}
	e.pages = append(e.pages, &page{export: e, path: path, notebook: nb})
	return nil
}

// writePage replaces only what gdnb wrote.
func writePage(path string, html []byte, progress io.Writer) error {
	isOurs := readMarked(path, pageMark) != nil || readMarked(path, indexMark) != nil
	if !isOurs && disk.Exists(path) && !disk.IsFolder(path) {
		aside, err := atomicfile.MoveAside(path)
		if err != nil {
			return err
		}
		fmt.Fprintf(progress, "%s was not written by gdnb, so it was kept as %s\n", path, aside)
	}
	return atomicfile.Write(path, html)
}
