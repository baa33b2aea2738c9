package modelfile

import (
	"bytes"
	"os"
	"regexp"
	"testing"
)

func TestAModelIsKnownUntilItIsEdited(t *testing.T) {
	for _, name := range []string{"v1", "v2", "v3", "v3-softmax", "v3-network"} {
		old, err := os.ReadFile("../../../cmd/gdnb/testdata/model-" + name + ".json")
		if err != nil {
			t.Fatal(err)
		}
		if Unedited(old) {
			t.Errorf("%s has no checksum, and passes for unedited", name)
		}
		model, err := Decode(old)
		if err != nil {
			t.Fatal(err)
		}
		saved, err := Encode(model)
		if err != nil || !Unedited(saved) {
			t.Fatalf("%s is not known when it is saved again: %v", name, err)
		}
		for edit, edited := range map[string][]byte{
			"a note":   bytes.Replace(saved, []byte("{"), []byte(`{"note": "mine",`), 1),
			"a name":   bytes.Replace(saved, []byte(`"target": "`), []byte(`"target": "my `), 1),
			"a number": regexp.MustCompile(`("theta": \[\s+)[^,]+`).ReplaceAll(saved, []byte("${1}7.25")),
		} {
			if Unedited(edited) {
				t.Errorf("%s passes for unedited after a change of %s", name, edit)
			}
			if _, err := Decode(edited); err != nil && edit != "a note" {
				t.Errorf("%s cannot be read after a change of %s: %v", name, edit, err)
			}
		}
	}
}
