package disk

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

// Collect tells work that it has seen by this sum, which courses hold.
func TestASumIsTheOneThatCoursesStore(t *testing.T) {
	const submission = "../../app/course/testdata/course-v1-collected/submitted/a@example.org/warmup"
	var receipt struct{ Versions []string }
	if err := ReadJSON(submission+"/.collected.json", &receipt); err != nil {
		t.Fatal(err)
	}
	work, err := ReadTree(os.DirFS(submission), "warmup.ipynb")
	if got := []string{work.Sum()}; err != nil || !reflect.DeepEqual(got, receipt.Versions) {
		t.Errorf("got %v, %v; want %v", got, err, receipt.Versions)
	}
}

func TestOnlyWriteReplacesAFile(t *testing.T) {
	dir := t.TempDir()
	for _, err := range []error{
		Tree{"kept/a": []byte("old"), "replaced": []byte("old")}.Write(dir),
		WriteMissing(filepath.Join(dir, "kept", "a"), []byte("new")),
		WriteMissing(filepath.Join(dir, "added", "a"), []byte("new")),
		Write(filepath.Join(dir, "replaced"), []byte("new")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	want := Tree{"kept/a": []byte("old"), "added/a": []byte("new"), "replaced": []byte("new")}
	if got, err := ReadTree(os.DirFS(dir), "."); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
