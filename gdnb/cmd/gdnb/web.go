package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/gdnb/gdnb/gdnb/internal/app/web"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const howToServe = `Any static host can serve it. To try it, run this in that folder and open http://127.0.0.1:8000
  python3 -m http.server --bind 127.0.0.1
`

func defineWeb(flags *pflag.FlagSet) action {
	var options web.Options
	flags.StringVarP(&options.Out, "output", "o", "", "the folder `SITE` to write, or to bring up to date")
	flags.StringVar(&options.Title, "title", "",
		"the `NAME` of the course, which the site shows (default: the folder's)")
	return func(ctx context.Context, args []string, stdout, stderr io.Writer) error {
		switch {
		case len(args) > 1:
			return usagef("name one folder at most")
		case options.Out == "":
			return usagef("-o needs the name of a folder for the site")
		case len(args) == 1:
			options.Dir = args[0]
		}
		site, err := web.Build(ctx, options, stderr)
		if err == nil {
			fmt.Fprintf(stdout, "Wrote %s: %s and %s, %d MB with the kernel.\n", options.Out,
				words.Count(site.Notebooks, "notebook"), words.Count(site.OtherFiles, "other file"), site.Bytes/1e6)
			fmt.Fprint(stdout, howToServe)
		}
		return err
	}
}
