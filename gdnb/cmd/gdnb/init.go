package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/lab"
)

func defineInit(*pflag.FlagSet) action {
	return func(_ context.Context, args []string, stdout, stderr io.Writer) error {
		if len(args) != 1 || args[0] == "" {
			return usagef("name one folder")
		}
		written, kept, err := lab.CopyLessons(args[0])
		if err != nil {
			return err
		}
		for _, path := range kept {
			fmt.Fprintf(stderr, "Kept your %s\n", path)
		}
		fmt.Fprintf(stdout, "Copied %d files to %s. Open them by giving that folder to gdnb lab.\n", written, args[0])
		return nil
	}
}
