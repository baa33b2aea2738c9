package main

import (
	"context"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/doctor"
)

func defineDoctor(*pflag.FlagSet) action {
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if len(args) > 0 {
			return usagef("it takes no arguments")
		}
		return doctor.Check(ctx, stdout, stderr)
	}
}
