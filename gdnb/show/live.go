package show

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/base/display"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
	"github.com/gdnb/gdnb/gdnb/internal/draw/gather"
)

// Live is gdnb.Descend with a loss curve and a progress bar that grow as it runs.
// Interrupting the kernel stops the descent, and returns the run so far to the rest of the cell.
func Live(problem gdnb.Problem, settings gdnb.Settings) gdnb.Run {
	return With{}.Live(problem, settings)
}

// Live is [Live] with options.
func (w With) Live(problem gdnb.Problem, settings gdnb.Settings) gdnb.Run {
	ctx, release := signal.NotifyContext(cmp.Or(settings.Context, context.Background()), os.Interrupt)
	defer release()
	slot, inPlace := display.NewSlot(), display.InNotebook() && !gather.Held(nil)
	watched := settings
	watched.Context = ctx
	if inPlace {
		watched.Watch = func(run gdnb.Run) {
			slot.Update(w.progress(run))
			if settings.Watch != nil {
				settings.Watch(run)
			}
		}
	}
	run := gdnb.Descend(problem, watched)
	run.Settings.Context, run.Settings.Watch = settings.Context, settings.Watch // ctx ends here
	if inPlace {
		slot.Update(w.progress(run))
	} else {
		w.Loss(run)
		Text("%s", status(run))
	}
	return run
}

func (w With) progress(run gdnb.Run) display.Output {
	out := picture(chart.Sheet{w.lossChart(w.nameRuns(run), moment{})})
	out.Text += "\n" + status(run)
	out.HTML += fmt.Sprintf(`<div><progress value="%d" max="%d"></progress> %s</div>`,
		run.Steps, run.Settings.Steps, display.Escape(status(run)))
	return out
}

func status(run gdnb.Run) string {
	text := fmt.Sprintf("step %s of %s, loss %s", chart.Count(run.Steps), chart.Count(run.Settings.Steps),
		words.Typeset(run.Loss, 6))
	if run.Stop != "" {
		text += ": " + string(run.Stop)
	}
	return text
}
