package web

import (
	"context"
	"embed"
	"os"
	"path/filepath"

	"github.com/gdnb/gdnb/gdnb/internal/app/export"
	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// The bundler has a module of its own, so that the gdnb command does not carry it.
//
//go:embed page/*.ts page/*.css esbuild.mod esbuild.sum
var pageSource embed.FS

// pageFolder is where JupyterLite looks for the kernel's scripts.
const pageFolder = "extensions/gdnb"

// pageFiles returns the kernel's scripts, with the support for WebAssembly of the Go that builds the downloads.
func pageFiles(ctx context.Context, w setup.Workshop) (disk.Tree, error) {
	files := disk.Embedded(pageSource, ".")
	files["go.mod"], files["go.sum"] = files["esbuild.mod"], files["esbuild.sum"]
	template := disk.Embedded(export.Template, ".")
	files.Add(pageFolder, disk.Tree{"layout.css": template["layout.css"], "print.js": template["print.js"]})
	bundle := []string{
		// It runs for a moment, so optimising it would cost more than it saves.
		"run", "-gcflags=github.com/evanw/...=-N -l -dwarf=false", "github.com/evanw/esbuild/cmd/esbuild",
		"page/start.ts", "page/plugin.ts", "page/worker.ts", "page/page.css", "page/report.css",
		"--bundle", "--target=es2022", "--minify-whitespace", "--outdir=" + pageFolder,
		"--alias:go-runtime=" + filepath.Join(w.GoRoot, "lib", "wasm", "wasm_exec.js"),
	}
	dir, err := w.Ensure(ctx, setup.Part{
		Kind: "web-page", Doing: "bundling the page's scripts",
		Recipe: append([]string{files.Sum(), w.GoVersion}, bundle...),
		Files:  files, Needs: []string{pageFolder + "/plugin.js"},
		Make: func(dir string) error {
			_, err := w.Go(ctx, dir, nil, bundle...)
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	return disk.ReadTree(os.DirFS(dir), pageFolder)
}
