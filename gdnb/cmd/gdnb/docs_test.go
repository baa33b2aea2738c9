package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// manualSection is the text under one second-level heading of the command's manual.
func manualSection(t *testing.T, heading string) string {
	t.Helper()
	_, rest, found := strings.Cut(contentOf(t, "../../../docs/command-line.md"), "\n## "+heading+"\n")
	if !found {
		t.Errorf("docs/command-line.md has no section %q", heading)
	}
	section, _, _ := strings.Cut(rest, "\n## ")
	return section
}

func TestManualHasEveryFlag(t *testing.T) {
	for _, c := range commands {
		section, flags := manualSection(t, "gdnb "+c.name), pflag.NewFlagSet(c.name, pflag.ContinueOnError)
		c.define(flags)
		flags.VisitAll(func(f *pflag.Flag) {
			if !regexp.MustCompile("`--" + f.Name + "[ `]").MatchString(section) {
				t.Errorf("docs/command-line.md lacks --%s under gdnb %s", f.Name, c.name)
			}
		})
	}
}

func TestManualHasEveryJSONKey(t *testing.T) {
	for key := range decode[map[string]any](t, gdnbRun(t, statusDone, "fit", input("clean.csv"), "--target", "price", "--json").stdout) {
		wantText(t, manualSection(t, "gdnb fit"), "`"+key+"`")
	}
}

func TestManualsModelPredictsWhatItSays(t *testing.T) {
	model := regexp.MustCompile("(?s)```json(.*?)```").FindStringSubmatch(manualSection(t, "The model file"))[1]
	predictText(t, statusDone, tempFile(t, "model.json", model), "area,town\n1800,Boone\n").wantPredictions(430)
}
