package browsertest

import (
	"path/filepath"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

func TestAwaitGoesOnInTheNextPage(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"first", "second"} {
		jupytertest.Write(t, filepath.Join(dir, name+".html"), []byte("<title>"+name+"</title>"))
	}
	page := New(t).OpenFile(filepath.Join(dir, "first.html"))

	// The first page never answers, so the question is always open when that page goes.
	page.Await("the second page", `() => document.title == "second" ||
		new Promise(() => location.assign("second.html"))`)

	if title := page.MustEval(`() => document.title`).Str(); title != "second" {
		t.Errorf("the wait ended on the page %q", title)
	}
}
