// Package gather holds back what package show would display, for panels, sliders and reports.
package gather

import (
	"sync"

	"github.com/gdnb/gdnb/gdnb/internal/base/display"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Output is what has been held back.
type Output struct {
	Sheet  chart.Sheet
	Others []display.Output
}

var (
	lock      sync.Mutex
	gathering *Output
)

// From returns all that the program shows while draw runs.
func From(draw func()) (drawn Output) {
	before := redirect(&drawn)
	defer redirect(before)
	draw()
	return drawn
}

func redirect(into *Output) (before *Output) {
	lock.Lock()
	defer lock.Unlock()
	before, gathering = gathering, into
	return before
}

// Held gives output to whoever is gathering, and reports whether anyone is.
func Held(sheet chart.Sheet, others ...display.Output) bool {
	lock.Lock()
	defer lock.Unlock()
	if gathering != nil {
		gathering.Sheet = append(gathering.Sheet, sheet...)
		gathering.Others = append(gathering.Others, others...)
	}
	return gathering != nil
}
