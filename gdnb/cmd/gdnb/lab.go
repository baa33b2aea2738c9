package main

import (
	"cmp"
	"context"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/lab"
)

func defineLab(flags *pflag.FlagSet) action {
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		var jupyterArgs []string
		if dash := flags.ArgsLenAtDash(); dash >= 0 {
			args, jupyterArgs = args[:dash], args[dash:]
		}
		if len(args) > 1 {
			return usagef("name one folder at most")
		}
		return lab.Run(ctx, cmp.Or(args...), jupyterArgs, stdout, stderr)
	}
}
