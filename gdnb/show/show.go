// Package show puts figures, tables and formulas in a notebook cell. Each call displays at
// once, in order with what the cell prints. Outside a notebook it prints text instead.
//
//	run := gdnb.Descend(gdnb.Linear(houses), gdnb.Settings{Alpha: 5e-5, Steps: 11})
//	show.Fit(run)
//	show.With{Title: "Far from the optimum"}.Contours(run)
//	show.Panels(func() { show.Fit(run); show.Loss(run) }).Save("run.png")
//
// Every figure is both a function and a method of [With], which holds the options.
// A wrong call panics with one sentence that says what to change.
package show

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/display"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/gather"
)

// A Figure is a picture that has been shown.
type Figure struct{ sheet chart.Sheet }

// Save writes the figure as SVG or PNG, by the extension of path, and returns path.
// An animation plays in SVG; in PNG it is the last frame.
func (f Figure) Save(path string) (string, error) {
	if len(f.sheet) == 0 {
		return "", fmt.Errorf("cannot save %s: the figure is empty", path)
	}
	var content []byte
	var err error
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		content = []byte(f.sheet.SVG())
	case ".png":
		content, err = f.sheet.PNG()
	default:
		return "", fmt.Errorf("cannot save %s: end the name in .svg or .png", path)
	}
	if err != nil {
		return "", fmt.Errorf("cannot save %s: %w", path, err)
	}
	if err := atomicfile.Write(path, content); err != nil {
		return "", err
	}
	return path, nil
}

// Panels shows as one figure all those that draw makes: two or three side by side, four as a
// square, and more in rows of three. Text and tables come below it.
func Panels(draw func()) Figure {
	drawn := gather.From(draw)
	if len(drawn.Sheet) == 0 {
		refuse("Panels has nothing to show: call figures, such as show.Loss, inside its function")
	}
	figure := present(drawn.Sheet...)
	for _, out := range drawn.Others {
		emit(out)
	}
	return figure
}

func present(sheet ...chart.Chart) Figure {
	if !gather.Held(sheet) {
		display.Show(picture(sheet))
	}
	return Figure{sheet}
}

func emit(out display.Output) {
	if !gather.Held(nil, out) {
		display.Show(out)
	}
}

func picture(sheet chart.Sheet) display.Output {
	out := display.Output{Text: sheet.Alt()}
	if display.InNotebook() {
		out.HTML = sheet.HTML()
	}
	return out
}

func refuse(format string, args ...any) { panic(misuse.Errorf(format, args...)) }

func number(v float64) string { return words.Typeset(v, 4) }

func counted(n int, noun string) string { return chart.Count(n) + " " + words.Plural(n, noun) }

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
