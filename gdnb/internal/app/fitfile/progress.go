package fitfile

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// A job that ends sooner than this shows no progress.
	quietFor = time.Second
	// A terminal's line is redrawn this often. A log's lines come ever further apart.
	redrawEvery     = 100 * time.Millisecond
	longestLogPause = time.Minute
	// The line is drawn with wrapping off, because \r returns only to the start of a screen row.
	eraseLine, wrapOff, wrapOn = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"
)

// progress is one line that a terminal redraws in place, or a few lines in a log. It runs
// by the clock, so a stage that cannot report, such as an eigendecomposition, looks alive.
type progress struct {
	line     atomic.Value // string
	fitSoFar atomic.Bool  // the descent has begun, so an interrupt loses nothing
	// end leaves a terminal as it was found. It may be called again.
	end func()
}

// startProgress has the use of log until end returns.
func startProgress(log io.Writer, terminal bool) *progress {
	var drawing sync.WaitGroup
	stop := make(chan struct{})
	p := &progress{end: sync.OnceFunc(func() {
		close(stop)
		drawing.Wait()
	})}
	p.say("Opening the file")
	drawing.Go(func() { p.draw(log, terminal, stop) })
	return p
}

func (p *progress) draw(log io.Writer, terminal bool, stop <-chan struct{}) {
	start := time.Now()
	for pause := quietFor; ; {
		select {
		case <-time.After(pause):
		case <-stop:
			if pause == redrawEvery {
				fmt.Fprint(log, eraseLine)
			}
			return
		}
		elapsed := time.Since(start)
		line := fmt.Sprintf("[%v] %s", elapsed.Truncate(time.Second), p.line.Load())
		if terminal {
			fmt.Fprint(log, eraseLine, wrapOff, line, wrapOn)
			pause = redrawEvery
		} else {
			fmt.Fprintln(log, line)
			pause = min(time.Second+elapsed/2, longestLogPause)
		}
	}
}

func (p *progress) say(format string, args ...any) {
	p.line.Store(printable(fmt.Sprintf(format, args...)))
}

func (p *progress) reading(name string) func(fraction float64) {
	again, last := "", 0.0
	return func(fraction float64) {
		if fraction < last {
			again = " again"
		}
		last = fraction
		if fraction < 1 {
			p.say("Reading %s%s: %.0f%%", name, again, 100*fraction)
		} else {
			p.say("Examining the columns")
		}
	}
}

func isTerminal(w io.Writer) bool {
	file := fileBehind(w)
	return file != nil && file.Mode()&os.ModeCharDevice != 0 && os.Getenv("TERM") != "dumb"
}

// fileBehind returns nil unless w is a file.
func fileBehind(w io.Writer) (info os.FileInfo) {
	if file, is := w.(*os.File); is {
		info, _ = file.Stat()
	}
	return info
}
