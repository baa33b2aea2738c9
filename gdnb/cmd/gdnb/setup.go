package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter"
)

func init() {
	commands = append(commands, command{"setup", "", "install Jupyter and the Go kernel in the cache folder", defineSetup})
}

func defineSetup(*pflag.FlagSet) action {
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if len(args) > 0 {
			return usageError("it takes no arguments")
		}
		env, err := jupyter.Ensure(ctx, stderr)
		if err != nil {
			return err
		}
		if _, err := env.MathJax(ctx, stderr); err != nil {
			return err
		}
		fmt.Fprintf(stdout, "Ready, in %s. Start with: gdnb lab\n", env.Cache)
		return nil
	}
}
