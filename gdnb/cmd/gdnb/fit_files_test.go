package main

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
)

func TestFitOverwritesNoTable(t *testing.T) {
	clean := contentOf(t, input("clean.csv"))
	t.Chdir(t.TempDir())
	for _, name := range []string{"houses.txt", "other.csv"} {
		must(t, os.WriteFile(name, []byte(clean), 0o644))
	}
	must(t, os.Symlink("houses.txt", "link"))
	must(t, os.Symlink("nowhere", "broken"))
	must(t, os.Link("houses.txt", "twin"))
	for flags, says := range map[string]string{
		"--save houses.txt":       "being fitted",
		"--report ./houses.txt":   "being fitted",
		"--save link":             "being fitted",
		"--save broken":           "it is a link",
		"--save twin":             "being fitted",
		"--save other.csv":        "replace a table",
		"--save a --report ./a":   "a file of their own",
		"--report .":              "a folder",
		"--save absent/m.json":    "no folder absent",
		"--save a --report b/c.d": "no folder b",
	} {
		wantText(t, gdnbRun(t, statusFailed, strings.Fields("fit houses.txt --target price "+flags)...).stderr, says)
	}
	names, err := filepath.Glob("*")
	must(t, err)
	if len(names) != 5 || contentOf(t, "houses.txt") != clean || contentOf(t, "other.csv") != clean {
		t.Errorf("the folder changed: %q", names)
	}
}

func TestFailedFitKeepsTheEarlierModel(t *testing.T) {
	model := tempPath(t, "model.json")
	gdnbRun(t, statusDone, "fit", input("clean.csv"), "--target", "price", "--save", model)
	earlier := contentOf(t, model)
	gdnbRun(t, statusFailed, "fit", input("typo.csv"), "--target", "price", "--save", model)
	wantText(t, gdnbRun(t, statusUnfitted, "fit", input("clean.csv"), "--target", "price", "--alpha", "9", "--save", model).stderr, "was not written")
	if contentOf(t, model) != earlier {
		t.Error("the model changed")
	}
}

func TestFitFromAPipeToAClosedPipeStillSaves(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	defer writer.Close()
	model := tempPath(t, "model.json")
	cmd := process(t, "fit", "-", "--target", "price", "--save", model)
	cmd.Stdin, cmd.Stdout = strings.NewReader(contentOf(t, input("clean.csv"))), writer
	_ = cmd.Run() // it dies of the closed pipe, as any command does
	wantDigits(t, 9, "the prediction", gdnb.Must(gdnb.LoadModel(model)).Predict(1800, 4), 450)
}

func TestCtrlCReturnsTheFitSoFar(t *testing.T) {
	model, report := tempPath(t, "model.json"), tempPath(t, "report.html")
	cmd := process(t, "fit", input("clean.csv"), "--target", "price", "--alpha", "1e-12", "--steps", "1000000000000", "--json", "--save", model, "--report", report)
	var stdout strings.Builder
	cmd.Stdout = &stdout
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	for lines := bufio.NewScanner(stderr); lines.Scan() && !strings.Contains(lines.Text(), "Descending: step"); {
	}
	must(t, cmd.Process.Signal(os.Interrupt))
	rest, _ := io.ReadAll(stderr)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != statusUnfitted {
		t.Fatalf("%v\n%s", err, rest)
	}
	got := decode[fitted](t, stdout.String())
	if got.Status != "not_converged" || got.Steps == 0 || got.Coefficients["area"] <= 0 {
		t.Error(stdout.String())
	}
	wantText(t, got.warnings(), "interrupted")
	wantText(t, string(rest), "has not converged")
	wantText(t, contentOf(t, report), "interrupted")
	wantDigits(t, 15, "the saved intercept", gdnb.Must(gdnb.LoadModel(model)).Intercept(), got.Intercept)
}
