package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/app/report"
	"github.com/gdnb/gdnb/gdnb/internal/core/modelfile"
)

type fitFlags struct {
	fitfile.Request
	json         bool
	save, report string
}

func defineFit(flags *pflag.FlagSet) action {
	var f fitFlags
	flags.StringVar(&f.Target, "target", "", "the column `COL` to predict: its name, or its position from 1")
	flags.StringSliceVar(&f.Features, "features", nil,
		"the columns `a,b` to predict it from (default: numbers, and text with few values)")
	flags.StringSliceVar(&f.Drop, "drop", nil, "use the default columns, but not `a,b`")
	defineModel(flags, &f.Request)
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	flags.StringVar(&f.save, "save", "", "write the model to the file `MODEL`, for gdnb predict")
	flags.StringVar(&f.report, "report", "", "write a report with plots to the file `HTML`; keeps the rows in memory")
	flags.Float64Var(&f.Settings.Alpha, "alpha", 0, "the learning `RATE` α (default: chosen from the data)")
	flags.IntVar(&f.Settings.Steps, "steps", 0, "take `N` steps (default: stop once converged)")
	flags.IntVar(&f.Settings.Batch, "batch", 0,
		"use `N` rows in each step; 1 is stochastic; keeps the rows in memory (default: all, streamed)")
	flags.Uint64Var(&f.Settings.Seed, "seed", 0,
		"the number `N` that decides the shuffling, the folds and the report's held-out rows")
	flags.BoolVar(&f.Raw, "raw", false, "do not z-score the features")
	defineReading(flags, &f.Source)
	defineColumns(flags, &f.Source)

	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if err := f.check(flags, args); err != nil {
			return err
		}
		f.Path, f.ForReport = args[0], f.report != ""
		f.Logistic = f.Logistic || f.Positive != "" || f.Threshold != 0
		if err := f.CheckOutputs(f.save, f.report); err != nil {
			return err
		}
		defer context.AfterFunc(ctx, allowSecondInterrupt)()
		result, err := fitfile.File(ctx, f.Request, stderr)
		if err != nil {
			return err
		}
		// The files come first, because printing to a closed pipe, as in | head, ends the process.
		var told strings.Builder
		err = errors.Join(f.writeModel(result, &told), f.writeReport(result, &told), f.print(result, stdout, stderr))
		fmt.Fprint(stderr, told.String())
		if err == nil && !result.Sound() {
			return errUnfitted
		}
		return err
	}
}

// allowSecondInterrupt lets Ctrl-C end a stage that cannot be stopped, such as an
// eigendecomposition. It waits first, because timeout(1) sends its signal twice.
func allowSecondInterrupt() { time.AfterFunc(time.Second/2, func() { signal.Reset() }) }

func (f *fitFlags) check(flags *pflag.FlagSet, args []string) error {
	for _, name := range []string{"features", "drop", "log"} {
		columns, _ := flags.GetStringSlice(name)
		if flags.Changed(name) && (len(columns) == 0 || slices.Contains(columns, "")) {
			return usagef("--%s needs names with commas between them, such as area,rooms", name)
		}
	}
	for _, name := range []string{"save", "report"} {
		path, _ := flags.GetString(name)
		if flags.Changed(name) && (path == "" || strings.HasPrefix(path, "-")) {
			return usagef("--%s needs the name of a file to write, not %q", name, path)
		}
	}
	switch s := f.Settings; {
	case len(args) == 0:
		return usagef("name the file to fit")
	case len(args) > 1:
		return usagef("it fits one file, but got %q: put quotes around a name with spaces, "+
			"and only commas between features", args)
	case f.Target == "":
		return usagef("name the column to predict with --target")
	case flags.Changed("drop") && flags.Changed("features"):
		return usagef("--drop takes columns out of the default ones, so it cannot go with --features: " +
			"give only one of them")
	case flags.Changed("alpha") && (!(s.Alpha > 0) || math.IsInf(s.Alpha, 1)):
		return usagef("--alpha is %v: give a number above 0, or leave it out to have it chosen", s.Alpha)
	case flags.Changed("steps") && s.Steps < 1:
		return usagef("--steps is %d: give 1 or more, or leave it out to run until converged", s.Steps)
	case s.Batch < 0:
		return usagef("--batch is %d: give 1 or more, or leave it out to use all rows", s.Batch)
	}
	if err := f.Check(); err != nil {
		return usagef("%v", err)
	}
	return checkModel(flags, f.Request)
}

func (f *fitFlags) print(result *fitfile.Result, stdout, stderr io.Writer) error {
	if f.json {
		fitfile.WriteWarnings(stderr, result.AllCaveats())
		return result.WriteJSON(stdout)
	}
	err := result.WriteText(stdout)
	fitfile.WriteWarnings(stderr, result.Warnings())
	return err
}

func (f *fitFlags) writeModel(result *fitfile.Result, log io.Writer) error {
	what := "the model"
	switch {
	case f.save == "":
		return nil
	case result.Diverged():
		fmt.Fprintf(log, "The fit diverged, so %s was not written.\n", f.save)
		return nil
	case !result.Sound() && result.IsNetwork():
		what = "the model, whose training was not sound,"
	case !result.Sound():
		what = "the model, which has not converged,"
	}
	content, err := modelfile.Encode(result.Fitted())
	if err != nil {
		return err
	}
	return fitfile.WriteOutput(what, f.save, content, modelfile.Unedited, log)
}

func (f *fitFlags) writeReport(result *fitfile.Result, log io.Writer) error {
	if f.report == "" {
		return nil
	}
	page, err := report.HTML(result)
	if err != nil {
		return err
	}
	return fitfile.WriteOutput("the report", f.report, page, report.IsUnedited, log)
}
