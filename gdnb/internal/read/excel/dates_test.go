package excel

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestAFormatIsLookedAtOnceForAllItsStyles(t *testing.T) {
	allocations := func(styles int) float64 {
		var d dates
		part := `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy-mm"/></numFmts><cellXfs>` +
			strings.Repeat(`<xf numFmtId="164"/>`, styles) + `</cellXfs></styleSheet>`
		if err := xml.Unmarshal([]byte(part), &d); err != nil {
			t.Fatal(err)
		}
		count := testing.AllocsPerRun(1, d.findStyles)
		if d.twins[styles-1] == 0 {
			t.Errorf("the last of %d styles shows no date", styles)
		}
		return count
	}
	if one, many := allocations(1), allocations(5000); many > one+1000 {
		t.Errorf("5,000 styles take %v allocations, and one takes %v", many, one)
	}
}
