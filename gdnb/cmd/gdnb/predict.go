package main

import (
	"context"
	"io"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
)

func definePredict(flags *pflag.FlagSet) action {
	var source fitfile.Source
	defineReading(flags, &source)
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		if len(args) != 2 {
			return usagef("name the model that gdnb fit --save wrote, and then the file of rows")
		}
		if err := source.Check(); err != nil {
			return usagef("%v", err)
		}
		model, err := gdnb.LoadModel(args[0])
		if err != nil {
			if filepath.Ext(args[1]) == ".json" && filepath.Ext(args[0]) != ".json" {
				return usagef("name the model first, and then the file of rows")
			}
			return err
		}
		source.Path = args[1]
		warnings, err := fitfile.Predict(ctx, model, source, stdout, stderr)
		fitfile.WriteWarnings(stderr, warnings)
		return err
	}
}
