package relay

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/explain"
)

// ProgramFile, in the folder where cells are built, holds the workspace's program.
// GoNB is given an empty main, and so remembers nothing. The stand-in go command builds this file in its place.
const ProgramFile = "program.txt"

// CellModule is the module in which cells are built. From there they can name the library's internal types.
const CellModule = cell.Module + "/gdnb/cell"

// handOver has GoNB carry out commands, and then build and run the program.
func (r *relay) handOver(e *execution, commands []cell.Command) {
	isBenchmark := func(d *cell.Declaration) bool { return strings.HasPrefix(d.Name(), "Benchmark") }
	var lines []string
	for _, command := range commands {
		if strings.TrimSpace(command.Text) == "%test" && slices.ContainsFunc(e.Cell.Declarations, isBenchmark) {
			command.Text = "%test -test.v -test.bench=." // as GoNB would do, if it saw the cell's functions
		}
		lines = append(lines, command.Text)
	}
	if e.Program != nil {
		lines = append(lines, "func main() {}")
		// The root follows no link out of the kernel's folder, where a cell may have left one.
		file := filepath.Join(filepath.Base(r.cellFolder), ProgramFile)
		if err := r.root.WriteFile(file, []byte(e.Program.Code), 0o600); err != nil {
			r.workspace.End(e.Turn, explain.Outcome{Report: err.Error()})
			r.conclude(e, err.Error())
			return
		}
	}
	if !e.Cell.IsGo() {
		lines = e.Cell.Lines
	}
	e.reply, e.idle = nil, false
	// GoNB crashes on a request that lacks one of these fields.
	code := strings.Join(lines, "\n")
	fields := object{"code": code, "silent": false, "store_history": true, "allow_stdin": e.options.AllowStdin}
	r.gonb.Shell.Send(e.request.With(fields))
}

// forProgram returns the commands that GoNB forgets after each program.
func forProgram(commands []cell.Command) []cell.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(command cell.Command) bool {
		return !slices.Contains([]string{"%args", "%test", "%capture"}, command.Name())
	})
}

// outcome reads GoNB's reply, where only the wording tells a program that failed from one that was never built.
func (r *relay) outcome(e *execution) explain.Outcome {
	if e.reply.Status == "ok" {
		return explain.Outcome{}
	}
	o := explain.Outcome{Report: e.reply.Evalue, Stopped: e.stopped != nil}
	if strings.HasPrefix(o.Report, "exit status ") || strings.HasPrefix(o.Report, "signal: ") {
		o.Exit = o.Report
		o.Report = strings.TrimSuffix(withoutLineLabels(e.stderr.String()), o.Exit+"\n")
	}
	if real, err := filepath.EvalSymlinks(r.cellFolder); err == nil {
		o.Report = strings.ReplaceAll(o.Report, real+"/", "")
	}
	o.Report = strings.NewReplacer(r.cellFolder+"/", "", "# "+CellModule+"\n", "", CellModule, "main").Replace(o.Report)
	return o
}

// withoutLineLabels removes GoNB's labels from a trace. They name lines of its empty main.
func withoutLineLabels(trace string) string {
	return regexp.MustCompile(" \x1b\\[7m\\[\\[ Cell .*?\\]\\]\x1b\\[0m ").ReplaceAllString(trace, "")
}

// followFolder keeps up with %cd, so that a wrong path is explained from the right folder.
func (r *relay) followFolder(commands []cell.Command) {
	for _, command := range commands {
		if command.Name() != "%cd" {
			continue
		}
		folder := strings.Trim(strings.TrimPrefix(command.Text, "%cd"), ` "`)
		if rest, isInHome := strings.CutPrefix(folder, "~"); isInHome {
			folder = os.Getenv("HOME") + rest
		}
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(r.workspace.Folder, folder)
		}
		if _, err := os.Stat(folder); err == nil {
			r.workspace.Folder = folder
		}
	}
}

func (r *relay) exportsOf(path string) map[string][]string {
	list := exec.CommandContext(r.ctx, r.Go, "list", "-find", "-f", "{{.Dir}}", "--", path)
	list.Dir, list.Env = r.cellFolder, append(slices.Clip(r.Environ), "GOPROXY=off")
	folder, err := list.Output()
	if err != nil {
		return nil
	}
	return explain.ExportedNames(strings.TrimSpace(string(folder)))
}
