package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/export"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

func defineExport(flags *pflag.FlagSet) action {
	var options export.Options
	flags.StringVarP(&options.Dir, "output", "o", ".", "the folder `DIR` for the pages")
	flags.BoolVar(&options.NoExecute, "no-execute", false, "use the outputs that the notebooks hold")
	flags.BoolVar(&options.NoCode, "no-code", false, "leave the code out")
	flags.DurationVar(&options.Timeout, "timeout", notebook.DefaultTimeout,
		"how long one cell may run, such as 30s or 10m")
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		switch {
		case len(args) == 0:
			return usagef("name at least one notebook")
		case options.Timeout <= 0:
			return usagef("--timeout must be above zero")
		case options.Dir == "":
			return usagef("-o needs the name of a folder")
		}
		written, err := export.Notebooks(ctx, args, options, stderr)
		for _, path := range written {
			fmt.Fprintln(stdout, path)
		}
		return err
	}
}
