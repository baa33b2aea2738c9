package relay

import (
	"testing"
	"testing/synctest"
)

// Go takes seconds to count the calls of a stack that has overflowed.
func TestASlowCrashStaysOutOfSightAndItsMereWordsDoNot(t *testing.T) {
	for text, isCrash := range map[string]bool{
		"fatal error: stack overflow\n\ngoroutine 1 [running]:\n": true,
		"fatal error: my own words\n":                             false,
	} {
		synctest.Test(t, func(t *testing.T) {
			e := &execution{}
			e.options.Silent = true // there is no Jupyter to send to
			r := &relay{running: e, tasks: make(chan func())}
			r.stderr(e, text)
			whenTheWaitIsOver := <-r.tasks
			whenTheWaitIsOver()
			if isHeld := e.held == text; isHeld != isCrash {
				t.Errorf("of %q, the relay holds back %q", text, e.held)
			}
		})
	}
}
