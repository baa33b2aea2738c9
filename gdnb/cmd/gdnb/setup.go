package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/setup"
)

func defineSetup(flags *pflag.FlagSet) action {
	prefix := flags.String("prefix", "", "instead, install the kernel for every user of the Jupyter in `DIR`")
	user := flags.Bool("user", false, "instead, register the kernel for your own Jupyter, VS Code, Quarto or papermill")
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if len(args) > 0 {
			return usagef("it takes no arguments")
		}
		if *user && flags.Changed("prefix") {
			return usagef("give --user or --prefix, and not both")
		}
		if *user {
			spec, err := setup.InstallForUser(ctx, stderr)
			if err == nil {
				fmt.Fprintf(stdout, "Ready: %s\nChoose the kernel %q. Run this again after you upgrade gdnb.\n",
					spec, setup.KernelTitle)
			}
			return err
		}
		if flags.Changed("prefix") {
			if *prefix == "" {
				return usagef("--prefix needs the name of a folder")
			}
			spec, err := setup.InstallShared(ctx, *prefix, stderr)
			if err == nil {
				fmt.Fprintf(stdout, "Ready for every user: %s\n", spec)
			}
			return err
		}
		env, err := setup.Ensure(ctx, stderr)
		if err != nil {
			return err
		}
		if err := env.Finish(ctx); err != nil {
			return err
		}
		fmt.Fprintf(stdout, "Ready, in %s. Start with: gdnb lab\n", env.Cache)
		return nil
	}
}
