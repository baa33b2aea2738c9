package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

var cellRaces = []struct {
	title, peer  string
	ours, theirs cell
}{
	{"fits and plots the houses", "gota and gonum/plot by hand, on stock GoNB", fitAndPlot, byHand},
	{"fits and plots the houses", "NumPy and matplotlib", fitAndPlot, inMatplotlib},
	{"runs a check", "hello world on stock GoNB", checkAlone, helloWorld},
	{"fits, with no plot", "hello world on stock GoNB", fitAlone, helloWorld},
	{"prints a line after 15 cells of work", "in a new kernel", printAfterWork, printInNewKernel},
	{"uses a variable of 128 MB", "prints a line in a new kernel", usesLarge, printInNewKernel},
	{"prints a line beside that variable", "in a new kernel", besideLarge, printInNewKernel},
}

// raceCells times warm cells in turn, from the request to the last output.
func raceCells(race, int) {
	const warmUps = 2
	env := gdnb.Must(setup.Ensure(context.Background(), os.Stderr))
	writePeerKernels(env)
	var all []cell
	for _, r := range cellRaces {
		all = slices.DeleteFunc(all, func(c cell) bool { return c == r.ours || c == r.theirs })
		all = append(all, r.ours, r.theirs)
	}

	command := env.Command(context.Background(), "python", "time_cells.py")
	command.Env = append(command.Env, "JUPYTER_DATA_DIR="+folder, "TMPDIR="+folder)
	plan := gdnb.Must(json.Marshal(map[string]any{"cells": all, "turns": warmUps + *rounds}))
	command.Dir, command.Stdin = folder, bytes.NewReader(plan)
	var seconds [][]float64
	output(command, &seconds)
	milliseconds := func(c cell) float64 { return 1000 * median(seconds[slices.Index(all, c)][warmUps:]) }
	for _, r := range cellRaces {
		ours, theirs := milliseconds(r.ours), milliseconds(r.theirs)
		fmt.Printf("| %s | %.0f | %s | %.0f | %.2f |\n", r.title, ours, r.peer, theirs, ours/theirs)
	}
}

// writePeerKernels gives stock GoNB its best case: no gopls at work beside it, and no network on the way to a module.
func writePeerKernels(env *setup.Env) {
	settings := gdnb.Must(exec.Command(env.Kernel.Go, "env", "GOMODCACHE", "GOPROXY").Output())
	modules, proxy, _ := strings.Cut(strings.TrimSpace(string(settings)), "\n")
	check(os.Symlink(filepath.Join(env.Kernel.Tools, "goimports"), filepath.Join(folder, "goimports")))
	variables := map[string]string{
		"PATH":    folder + ":${PATH}",
		"GOPROXY": "file://" + modules + "/cache/download," + proxy,
	}
	writeKernel(stockKernel, variables, filepath.Join(env.Kernel.Tools, "gonb"), "-kernel", "{connection_file}",
		"-raw_error", "-logtostderr=false", "-log_file="+filepath.Join(folder, "log"))
	writeKernel(pythonKernel, map[string]string{}, *python, "-m", "ipykernel_launcher", "-f", "{connection_file}")
}

func writeKernel(name string, variables map[string]string, command ...string) {
	path := filepath.Join(folder, "kernels", name, "kernel.json")
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, gdnb.Must(json.Marshal(map[string]any{"argv": command, "env": variables})), 0o600))
}
