package main

import (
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
		switch len(args) {
		case 0:
			return lab.Run(ctx, "", jupyterArgs, stdout, stderr)
		case 1:
			return lab.Run(ctx, args[0], jupyterArgs, stdout, stderr)
		}
		return usagef("name one folder at most")
	}
}
