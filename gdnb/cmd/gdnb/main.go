// Command gdnb opens the lessons in JupyterLab, exports notebooks, fits tables
// and runs a course. Run it with no arguments for the list of commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/kernel"
)

// Exit statuses.
const (
	statusDone     = 0
	statusFailed   = 1
	statusUsage    = 2
	statusUnfitted = 3
)

// A command turns flags and arguments into one call.
type command struct {
	name, arguments, summary string
	// define declares the flags and returns the action that reads them.
	define func(flags *pflag.FlagSet) action
}

type action func(ctx context.Context, args []string, stdout, stderr io.Writer) error

var commands = []command{
	{"lab", "[DIR] [-- JUPYTER ARGUMENTS]", "set up whatever is missing, then open JupyterLab", defineLab},
	{"setup", "[--user | --prefix DIR]", "install Jupyter and the Go kernel in the cache folder", defineSetup},
	{"doctor", "", "check each part by running a real cell, and say how to mend it", defineDoctor},
	{"init", "DIR", "copy the lessons and data out for editing, overwriting nothing", defineInit},
	{"export", "NOTEBOOK... -o DIR", "execute notebooks and write each as one HTML file", defineExport},
	{"web", "[DIR] -o SITE", "write a static site on which the notebooks run in a browser", defineWeb},
	{"fit", "FILE --target COL", "fit a model to a table, and say whether to believe it", defineFit},
	{"predict", "MODEL FILE", "print a table's rows as CSV, each with a saved model's prediction", definePredict},
	{"course", "init|release|grade|return DIR, due DIR [TIME], collect DIR ARCHIVE, or nbgrader DIR -- ARGUMENTS",
		"run an nbgrader course: release, collect, grade and return work", defineCourse},
}

// A usageError is a wrong command line, as opposed to wrong input.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

// errUnfitted reports a fit whose result, already printed, is not to be trusted.
var errUnfitted = errors.New("the fit diverged or did not converge")

func main() {
	if self, err := os.Executable(); err == nil {
		_ = os.Setenv(kernel.CommandVariable, self) // for a cell's !gdnb
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		listCommands(stderr)
		return statusUsage
	}
	name, args := args[0], args[1:]
	if name == "help" || name == "--help" || name == "-h" {
		if len(args) == 0 {
			listCommands(stdout)
			return statusDone
		}
		name, args = args[0], []string{"--help"}
	}
	for _, c := range commands {
		if c.name == name {
			return c.run(ctx, args, stdout, stderr)
		}
	}
	fmt.Fprintf(stderr, "gdnb: there is no command %q\n\n", name)
	listCommands(stderr)
	return statusUsage
}

func (c command) run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	title := "gdnb " + c.name
	usage := "Usage: " + title + " " + c.arguments
	flags.Usage = func() { fmt.Fprintf(stdout, "%s: %s\n\n%s\n\n%s", title, c.summary, usage, flags.FlagUsages()) }
	act := c.define(flags)
	err := flags.Parse(args)
	if err == nil {
		err = act(ctx, flags.Args(), stdout, stderr)
	} else if !errors.Is(err, pflag.ErrHelp) {
		err = flagError(err)
	}
	switch {
	case err == nil, errors.Is(err, pflag.ErrHelp):
		return statusDone
	case errors.Is(err, errUnfitted):
		return statusUnfitted
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "%s: %v\n%s (--help lists the flags)\n", title, err, usage)
		return statusUsage
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	fmt.Fprintf(stderr, "%s: %v\n", title, err)
	return statusFailed
}

// flagError keeps the names of Go's parsing functions out of the message.
func flagError(err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || !errors.Is(err, strconv.ErrSyntax) {
		return usagef("%v", err)
	}
	needs := "a whole number in digits, such as 1000"
	switch invalid.GetFlag().Value.Type() {
	case "float64":
		needs = "a number, such as 0.01"
	case "penalty":
		needs = "auto, or a number that is 0 or more, such as 0.1"
	case "bool":
		needs = "no value"
	}
	return usagef("--%s needs %s, and got %q", invalid.GetFlag().Name, needs, invalid.GetValue())
}

func listCommands(w io.Writer) {
	fmt.Fprint(w, "gdnb: learn, teach and use gradient descent in Jupyter, in Go.\n\n")
	fmt.Fprint(w, "Usage: gdnb COMMAND [ARGUMENTS]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-8s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\ngdnb COMMAND --help describes one command.\n")
}
