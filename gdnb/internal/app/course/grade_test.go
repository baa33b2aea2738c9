package course

import (
	"strings"
	"testing"
)

func TestGradesThatOutliveTheirFilesAreToldOf(t *testing.T) {
	book := survey{Origins: map[string]map[string]origin{"dropped": {"s01": {}}, "kept": {"s01": {}, "s02": {}}}}
	warnings := submitted{assignments: []string{"kept"}, submissions: []submission{{"s01", "kept"}}}.leftBehind(book)
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], "source/dropped is gone") || !strings.HasPrefix(warnings[1], "submitted/s02/kept is gone") {
		t.Errorf("the warnings are %q", warnings)
	}
}
