package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/course"
)

// courseFlags are the flags that each thing to do takes.
var courseFlags = map[string][]string{
	"init":     nil,
	"release":  {"unconfined"},
	"grade":    {"unconfined", "regrade"},
	"nbgrader": {"unconfined"},
	"due":      {"assignment", "student"},
	"collect":  {"assignment", "roster"},
	"return":   {"assignment", "roster", "column", "output", "missing-zero", "overwrite", "unconfined", "regrade"},
}

func defineCourse(flags *pflag.FlagSet) action {
	var e course.Exchange
	flags.StringVar(&e.Assignment, "assignment", "", "the assignment's `NAME`, for due, collect and return")
	student := flags.String("student", "", "the student, by `NAME`, to whom due gives an extension")
	flags.StringVar(&e.Roster, "roster", "", "Canvas's gradebook export or Moodle's grading worksheet, as `CSV`")
	flags.StringVar(&e.Column, "column", "", "the `HEADING` of the Canvas column that return fills")
	flags.StringVarP(&e.Out, "output", "o", "", "the folder `OUT` that return writes (default DIR/returned/ASSIGNMENT)")
	flags.BoolVar(&e.MissingZero, "missing-zero", false, "have return give 0 for no work, and not a blank")
	flags.BoolVar(&e.Overwrite, "overwrite", false, "have return replace the grades that you entered yourself")
	unconfined := flags.Bool("unconfined", false, "let students' code reach your files and the network")
	regrade := flags.Bool("regrade", false, "apply the changes of grade that an upgrade of gdnb brings")
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if err := checkCourseLine(args, flags); err != nil {
			return err
		}
		verb, dir, rest := args[0], args[1], args[2:]
		if verb == "init" {
			err := course.Init(dir, stdout)
			if err == nil {
				fmt.Fprintln(stderr, "Edit the assignments in source/, or delete those you do not want, "+
					"then run gdnb course release.")
			}
			return err
		}
		c, err := course.Open(ctx, dir, stderr)
		if err != nil {
			return err
		}
		defer c.Close()
		c.Unconfined, c.Regrade = *unconfined, *regrade
		switch verb {
		case "release":
			return c.Release(ctx, stdout)
		case "due":
			return c.Due(ctx, e.Assignment, *student, strings.Join(rest, " "), stdout)
		case "collect":
			return c.Collect(ctx, rest[0], e, stdout)
		case "grade":
			return c.Grade(ctx, stdout)
		case "return":
			return c.Return(ctx, e, stdout)
		}
		return c.Nbgrader(ctx, rest, stdout, stderr)
	}
}

func checkCourseLine(args []string, flags *pflag.FlagSet) (err error) {
	verb := ""
	if len(args) > 0 {
		verb = args[0]
	}
	allowed, known := courseFlags[verb]
	switch {
	case !known:
		return usagef("say what to do: init, release, due, collect, grade, return or nbgrader")
	case verb == "collect" && len(args) != 3:
		return usagef("name the course's folder, then the zip or folder to collect from")
	case len(args) < 2, len(args) > 2 && !slices.Contains([]string{"collect", "due", "nbgrader"}, verb):
		return usagef("name one folder, the course's")
	case flags.Changed("student") && verb == "due" && len(args) == 2:
		return usageError(`give the student's new deadline, such as "2026-10-08 23:59", or none`)
	}
	flags.Visit(func(f *pflag.Flag) {
		if !slices.Contains(allowed, f.Name) {
			err = usageError(fmt.Sprintf("%s takes no --%s", verb, f.Name))
		}
	})
	return err
}
