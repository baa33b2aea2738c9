// Command bench runs gdnb and its peers in turn on the same data, checks that their
// answers agree, and prints the tables of docs/performance.md.
package main

import (
	"embed"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"

	"github.com/gdnb/gdnb/gdnb"
)

//go:embed *.py requirements.txt
var scripts embed.FS

var (
	only    = flag.String("only", "", "run only the rows that this regular expression finds in 'group: title'")
	rounds  = flag.Int("rounds", 7, "how many runs a median is taken over")
	python  = flag.String("python", "", "a Python that has requirements.txt (default: install them in a temporary one)")
	isChild = flag.Bool("child", false, "do one piece of work (used by the benchmark itself)")
)

// folder holds the scripts, the tables and the gdnb command.
var folder string

func main() {
	flag.Parse()
	if *isChild {
		check(json.NewEncoder(os.Stdout).Encode(doOurWork(flag.Args())))
		return
	}
	folder = gdnb.Must(os.MkdirTemp("", "gdnb-bench"))
	defer os.RemoveAll(folder)
	check(os.CopyFS(folder, scripts))
	run("go", "build", "-o", folder, "github.com/gdnb/gdnb/gdnb/cmd/gdnb")
	if *python == "" {
		*python = filepath.Join(folder, "python", "bin", "python")
		run("python3", "-m", "venv", filepath.Join(folder, "python"))
		run(*python, "-m", "pip", "install", "--quiet", "-r", filepath.Join(folder, "requirements.txt"))
	}
	*rounds = max(*rounds, 1)
	wanted, printing := regexp.MustCompile(*only), ""
	for i, r := range races {
		if !wanted.MatchString(r.group.name + ": " + r.title) {
			continue
		}
		if printing != r.group.name {
			printing = r.group.name
			fmt.Printf("\n%s\n", r.group.heading)
		}
		r.group.run(r, i)
	}
	if printing == "" {
		fmt.Fprintf(os.Stderr, "no row matches %s; docs/performance.md has the groups and the titles\n", *only)
	}
}

func run(program string, args ...string) {
	command := exec.Command(program, args...)
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	check(command.Run())
}

// output runs the command, decodes what it prints, and returns its peak memory.
func output(command *exec.Cmd, printed any) (megabytes float64) {
	command.Stderr = os.Stderr
	check(json.Unmarshal(gdnb.Must(command.Output()), printed))
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "linux" {
		peak *= 1024
	}
	return peak / 1e6
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func check(err error) { gdnb.Must(0, err) }
