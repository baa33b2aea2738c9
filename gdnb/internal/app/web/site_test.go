package web

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

var plainNotebook = string(notebook.New("%%").JSON())

func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		jupytertest.Write(t, filepath.Join(dir, name), []byte(content))
	}
	return dir
}

func TestWhatMustNotBePublishedIsRefusedBeforeAnyWork(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"all/course/" + courseFile: "{}", "all/course/source/a/a.ipynb": plainNotebook, "all/course/submitted/s01/a/a.ipynb": plainNotebook,
		"copy/a.ipynb": string(notebook.New("// BEGIN SOLUTION\n// END SOLUTION").JSON()), "damaged/a.ipynb": "{",
		"data/a.csv": "x", "name/100%.ipynb": plainNotebook, "link/a.ipynb": plainNotebook, "site/a.ipynb": plainNotebook,
	})
	for link, target := range map[string]string{"link/answers": "all/course/source", "alias": "all/course/source/a", "loop": "loop"} {
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	const giveAway = "would give away a course's solutions"
	for folder, want := range map[string]string{
		"all": giveAway, "all/course": giveAway, "all/course/source": giveAway, "all/course/submitted/s01": giveAway, "alias": giveAway,
		"copy": "holds solutions", "damaged": "a damaged one", "data": "no notebook", "data/a.csv": "is a file", "typo": "no folder",
		"name": "rename it", "link": "is a link", "site": "cannot be written over", "loop": "symbolic links",
	} {
		options := Options{Dir: filepath.Join(dir, folder), Out: filepath.Join(dir, "site")}
		if _, err := Build(t.Context(), options, io.Discard); err == nil {
			t.Errorf("%s was published", folder)
		} else {
			jupytertest.Holds(t, err.Error(), want)
		}
	}
	if disk.Exists(dir, "site", recordFile) {
		t.Error("a refusal wrote something")
	}
}

func TestAReleaseIsPublishedWithoutHiddenFilesOrEarlierSites(t *testing.T) {
	dir := folderOf(t, map[string]string{
		courseFile: "{}", "release/a/a.ipynb": plainNotebook, "release/a/a.csv": "x", "release/z.ipynb": plainNotebook,
		"release/a/.ipynb_checkpoints/a.ipynb": "", "release/old/" + recordFile: "{}", "release/site/CNAME": "",
	})
	c, err := readContents(filepath.Join(dir, "release"), filepath.Join(dir, "release", "site"))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"api/contents/a/all.json", "api/contents/all.json", "files/a/a.csv", "files/a/a.ipynb", "files/z.ipynb"}
	if got := c.site.Names(); !slices.Equal(got, want) || c.notebooks[0] != "z.ipynb" {
		t.Errorf("got %q, opening %s first", got, c.notebooks[0])
	}
}

func TestWritingASiteAgainLosesOnlyWhatGdnbWrote(t *testing.T) {
	out := folderOf(t, map[string]string{"CNAME": "mine"})
	write := func(site disk.Tree) error { return writeSite(t.Context(), site, out) }
	for _, s := range []disk.Tree{{"index.html": []byte("1"), "files/old/a": nil}, {"index.html": []byte("2")}} {
		if err := write(s); err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) string { return jupytertest.Read(t, filepath.Join(out, name)) }
	if read("index.html") != "2" || read("CNAME") != "mine" || disk.Exists(out, "files") {
		t.Error("the site is not the second one with the teacher's own file")
	}
	if write(disk.Tree{"CNAME": nil}) == nil {
		t.Error("the teacher's own file was replaced")
	}
	jupytertest.Write(t, filepath.Join(out, "index.html"), []byte("edited"))
	if write(disk.Tree{"a": nil}) == nil || read("index.html") != "edited" || disk.Exists(out, "a") {
		t.Error("an edit was lost, or a refusal wrote something")
	}
}
