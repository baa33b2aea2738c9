// Package doctor checks each part of an installation by using it.
package doctor

import (
	"cmp"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/app/export"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/confine"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

// Each cell tries one part, and must give output that holds want.
var cells = []struct{ part, code, want string }{
	{"kernel", `fmt.Println(6 * 7)`, "42"},
	{"library", `line := gdnb.XY([]float64{1, 2, 3}, []float64{3, 5, 7})
		fmt.Printf("%.3f", gdnb.Fit(line).Model().Predict(10))`, "21.000"},
	{"tables", `os.WriteFile("t.csv", []byte("x,y\n1,3\n2,5\n"), 0o600)
		fmt.Println(gdnb.Must(frame.Read("t.csv")).Dims())`, "2 2"},
	{"plots", `show.Scatter(gdnb.XY([]float64{1, 2}, []float64{3, 5}))`, "<img"},
}

type doctor struct {
	*setup.Env
	ctx    context.Context
	out    io.Writer
	failed bool
}

// Check sets up what is missing, tries each part, and writes a line for each to out.
func Check(ctx context.Context, out, progress io.Writer) error {
	env, err := setup.Ensure(ctx, progress)
	d := &doctor{Env: env, ctx: ctx, out: out}
	if err != nil {
		d.report("set-up", "", err, "do as that says, then run gdnb doctor again")
	} else {
		d.checkParts()
	}
	if ctx.Err() == nil && d.failed {
		return errors.New("not every check passed")
	}
	return ctx.Err()
}

func (d *doctor) checkParts() {
	d.report("set-up", d.Cache, nil, "")
	d.version("Go", exec.CommandContext(d.ctx, d.Kernel.Go, "version"), "install Go again, from https://go.dev/dl")
	// GoNB's own -V is not kept up to date.
	info, err := buildinfo.ReadFile(filepath.Join(d.Kernel.Tools, "gonb"))
	d.report("GoNB", cmp.Or(info, &buildinfo.BuildInfo{}).Main.Version, err, deleteAndSetUp(d.Kernel.Tools))
	if err := d.Completion(d.ctx); err != nil {
		d.report("completion", "", err, "see to that; until then cells run, and Tab offers no names")
	} else {
		gopls := d.Kernel.Gopls
		d.version("completion", exec.CommandContext(d.ctx, gopls, "version"), deleteAndSetUp(filepath.Dir(gopls)))
	}
	d.version("JupyterLab", d.Command(d.ctx, "jupyter", "lab", "--version"), d.jupyterRemedy("jupyterlab"))
	if d.version("nbconvert", d.Command(d.ctx, "jupyter", "nbconvert", "--version"), d.jupyterRemedy("nbconvert")) {
		remedy := deleteAndSetUp(d.Cache) + "; if that does not help, run go clean -cache first"
		if err := d.runCells(remedy); err != nil {
			d.report("kernel", "", err, remedy)
		}
	}
	if err := confine.Check(); err != nil { // which is no failure, since only a teacher needs it
		const note = "note  %-11s students' code cannot be confined, so gdnb course grade needs --unconfined: %v\n"
		fmt.Fprintf(d.out, note, "grading", err)
	} else {
		d.report("grading", "students' code is confined: "+confine.Covers, nil, "")
	}
}

func deleteAndSetUp(dir string) string { return fmt.Sprintf("delete %s and run gdnb setup", dir) }

func (d *doctor) jupyterRemedy(pkg string) string {
	if d.Own {
		return fmt.Sprintf("install %s for %s, or unset GDNB_JUPYTER", pkg, d.Jupyter)
	}
	return deleteAndSetUp(filepath.Dir(filepath.Dir(d.Jupyter)))
}

func (d *doctor) version(part string, cmd *exec.Cmd, remedy string) (ok bool) {
	output, err := cmd.CombinedOutput()
	last := kernel.LastLines(string(output), 1)
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, last)
	}
	d.report(part, last, err, remedy)
	return err == nil
}

func (d *doctor) runCells(remedy string) error {
	dir, err := os.MkdirTemp("", "gdnb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var code []string
	for _, cell := range cells {
		code = append(code, "%%\n"+cell.code)
	}
	nb := notebook.New(code...)
	for _, cell := range nb.Cells {
		cell.Metadata["tags"] = []string{"raises-exception"} // one failure must not hide the others
	}
	if nb, err = (notebook.Runner{Env: d.Env, Dir: dir}).Execute(d.ctx, nb); err != nil {
		return err
	}
	for i, cell := range nb.Cells {
		var err error
		if results := cell.Results(); !strings.Contains(results, cells[i].want) {
			err = fmt.Errorf("the cell gave %.80q, without %q\n%s", results, cells[i].want, cell.Failure())
		}
		d.report(cells[i].part, "a cell gave the right result", err, remedy)
	}

	path := filepath.Join(dir, "doctor.ipynb")
	_, err = d.MathJax(d.ctx)
	err = errors.Join(err, os.WriteFile(path, nb.JSON(), 0o600))
	if err == nil {
		_, err = export.Notebooks(d.ctx, []string{path}, export.Options{Dir: dir, NoExecute: true}, io.Discard)
	}
	d.report("export", "a page was written", err, deleteAndSetUp(d.Cache))
	return nil
}

func (d *doctor) report(part, detail string, err error, remedy string) {
	const indent = "\n                  "
	switch {
	case d.ctx.Err() != nil:
	case err == nil:
		fmt.Fprintf(d.out, "ok    %-11s %s\n", part, detail)
	default:
		d.failed = true
		message := strings.TrimSpace(err.Error()) + "\nTo mend it: " + remedy
		fmt.Fprintf(d.out, "FAIL  %-11s %s.\n", part, strings.ReplaceAll(message, "\n", indent))
	}
}
