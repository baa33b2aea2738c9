// Package web writes a static site on which notebooks run in the browser: JupyterLite, the
// notebooks with their data, and a kernel that compiles, links and runs each cell in the page.
//
// Package engine is that kernel's logic. The folder page joins it to JupyterLite and to the browser.
package web

import (
	"cmp"
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/gdnb/gdnb/gdnb/internal/app/lab"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// A Summary says what a site holds.
type Summary struct {
	Notebooks, OtherFiles int // that were published
	Bytes                 int // of the whole site
}

// Options are the choices of one site.
type Options struct {
	Dir   string // has the notebooks and their data; "" means the lessons
	Out   string // where the site goes
	Title string // "" means the name of the course or the folder
}

// Build writes a site.
func Build(ctx context.Context, options Options, progress io.Writer) (summary Summary, err error) {
	if options.Dir == "" {
		options.Title = cmp.Or(options.Title, "Gradient descent in Go")
		if options.Dir, err = os.MkdirTemp("", "gdnb"); err != nil {
			return summary, err
		}
		defer os.RemoveAll(options.Dir)
		if err := lab.Lessons().Write(options.Dir); err != nil {
			return summary, err
		}
	}
	published, err := readContents(options.Dir, options.Out)
	if err != nil {
		return summary, err
	}
	site, err := commonFiles(ctx, progress)
	if err != nil {
		return summary, err
	}
	named := published.dir
	if disk.Exists(filepath.Dir(named), courseFile) {
		named = filepath.Dir(named)
	}
	if err := configure(site, cmp.Or(options.Title, filepath.Base(named)), published.notebooks[0]); err != nil {
		return summary, err
	}
	maps.Copy(site, published.site)
	summary = Summary{Notebooks: len(published.notebooks), OtherFiles: published.others}
	for _, content := range site {
		summary.Bytes += len(content)
	}
	return summary, writeSite(ctx, site, options.Out)
}

// commonFiles returns all that is the same on every site.
func commonFiles(ctx context.Context, progress io.Writer) (disk.Tree, error) {
	w, err := setup.OpenWorkshop(ctx, progress)
	if err != nil {
		return nil, err
	}
	sources := []func(context.Context, setup.Workshop) (disk.Tree, error){liteFiles, toolchainFiles, pageFiles}
	parts := make([]disk.Tree, len(sources))
	group, ctx := errgroup.WithContext(ctx)
	for i, read := range sources {
		group.Go(func() (err error) {
			parts[i], err = read(ctx, w)
			return err
		})
	}
	err = group.Wait()
	site := disk.Tree{}
	for _, part := range parts {
		maps.Copy(site, part)
	}
	return site, err
}
