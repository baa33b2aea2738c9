package web

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// liteFiles returns JupyterLite, less the source maps, which are two thirds of it.
func liteFiles(ctx context.Context, w setup.Workshop) (disk.Tree, error) {
	archive, err := w.JupyterLite(ctx)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	files, entries := disk.Tree{}, tar.NewReader(unzipped)
	for {
		entry, err := entries.Next()
		if err == io.EOF {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		name := strings.TrimPrefix(entry.Name, "package/")
		if entry.Typeflag == tar.TypeReg && path.Ext(name) != ".map" && filepath.IsLocal(name) {
			if files[name], err = io.ReadAll(entries); err != nil {
				return nil, err
			}
		}
	}
}

type object = map[string]any

// settings are those of JupyterLab's that a site changes.
var settings = object{
	"@jupyterlab/docmanager-extension:plugin": object{
		// page/saving.ts saves, and keeps both versions where JupyterLab would ask which one to lose.
		"autosave": false, "lastModifiedCheckMargin": 1e15,
		"defaultViewers": object{"markdown": "Markdown Preview"},
	},
	// After its default of a second, Tab would do nothing on a busy machine.
	"@jupyterlab/completer-extension:manager": object{"providerTimeout": 10_000},
	"@jupyterlab/mainmenu-extension:plugin": object{"menus": []object{{"id": "jp-mainmenu-file", "items": []object{
		{"command": "docmanager:download", "disabled": true},
		{"command": "gdnb:download", "rank": 7},
		{"command": "gdnb:download-page", "rank": 7},
	}}}},
}

// configure tells JupyterLite of the kernel and the site's title. First is the notebook to open at a first visit.
func configure(site disk.Tree, title, first string) error {
	const name = "jupyter-lite.json"
	var config struct {
		Version int    `json:"jupyter-lite-schema-version"`
		Data    object `json:"jupyter-config-data"`
	}
	if err := json.Unmarshal(site[name], &config); err != nil {
		return fmt.Errorf("JupyterLite's %s: %w", name, err)
	}
	plugin := "plugin.js?v=" + digest(site[pageFolder+"/plugin.js"])
	maps.Copy(config.Data, object{
		"appName": title, "appNamespace": "gdnb",
		"defaultKernelName": setup.KernelName, "exposeAppInBrowser": true,
		"gdnbKernelTitle": setup.KernelTitle, "gdnbFirstNotebook": first,
		"federated_extensions": []object{{"name": path.Base(pageFolder), "load": plugin, "extension": "./extension"}},
		// Cells reach files without it, and it works only on some hosts.
		"disabledExtensions": []string{"@jupyterlite/application-extension:service-worker-manager"},
		"settingsOverrides":  settings,
	})
	site[name] = disk.JSON(config)
	site["api/workspaces/all.json"] = []byte("{}") // which it would ask for in vain every ten seconds
	site[".nojekyll"] = nil                        // or GitHub Pages would drop some files and rewrite others

	start := fmt.Appendf(nil, "<style>%s</style><script>%s</script><script",
		site[pageFolder+"/page.css"], site[pageFolder+"/start.js"])
	for page, content := range site {
		if path.Base(page) == "index.html" { // ours comes before its first script
			site[page] = bytes.Replace(content, []byte("<script"), start, 1)
		}
	}
	return nil
}
