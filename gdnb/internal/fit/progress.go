package fit

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/gdnb/gdnb/gdnb"
)

const (
	// A job that ends sooner than this shows no progress.
	quietFor = 500 * time.Millisecond
	// A terminal's line is redrawn this often. A log's lines come ever further apart.
	redrawEvery     = 100 * time.Millisecond
	longestLogPause = time.Minute
	// The line is drawn with wrapping off, because \r returns only to the start of a screen row.
	eraseLine, wrapOff, wrapOn = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"
)

// progress is one line that a terminal redraws in place, or a few lines in a log.
type progress struct {
	log             io.Writer
	terminal, drawn bool
	now             func() time.Time
	start, next     time.Time
}

func newProgress(log io.Writer) *progress {
	start := time.Now()
	return &progress{log: log, terminal: isTerminal(log), now: time.Now, start: start, next: start.Add(quietFor)}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (p *progress) show(format string, args ...any) {
	now := p.now()
	if now.Before(p.next) {
		return
	}
	line := printable(fmt.Sprintf(format, args...))
	if p.terminal {
		fmt.Fprint(p.log, eraseLine, wrapOff, line, wrapOn)
		p.drawn, p.next = true, now.Add(redrawEvery)
	} else {
		fmt.Fprintln(p.log, line)
		p.next = now.Add(min(time.Second+now.Sub(p.start)/2, longestLogPause))
	}
}

// clear leaves a terminal as it was found.
func (p *progress) clear() {
	if p.drawn {
		fmt.Fprint(p.log, eraseLine)
	}
	p.drawn = false
}

func (p *progress) reading(name string) func(fraction float64) {
	again, last := "", 0.0
	return func(fraction float64) {
		if fraction < last {
			again = " again"
		}
		last = fraction
		p.show("Reading %s%s: %.0f%%", name, again, 100*fraction)
	}
}

func (p *progress) descending(title string) func(gdnb.Run) {
	return func(run gdnb.Run) {
		p.show("%s: step %s of at most %s, loss %.6g (Ctrl-C keeps the fit so far)",
			title, Grouped(run.Steps), Grouped(run.Settings.Steps), run.Loss)
	}
}
