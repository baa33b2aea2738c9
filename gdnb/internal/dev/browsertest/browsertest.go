// Package browsertest drives a real Chromium for tests. It never downloads one.
package browsertest

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"

	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

// patience bounds the life of a browser. It is long because other packages' tests share the machine.
const patience = 270 * time.Second

// A Page is a browser tab, whose methods fail the test.
type Page struct {
	*rod.Page
	t        testing.TB
	mutex    sync.Mutex
	requests []string
}

// findChromium returns the browser that GDNB_CHROMIUM names, or one on PATH. Without
// either, the test is skipped, because a user needs no Chromium; CI sets the variable.
func findChromium(t testing.TB) string {
	if testing.Short() {
		t.Skip("needs Chromium, which -short leaves out")
	}
	onPath, _ := launcher.LookPath()
	chromium := cmp.Or(os.Getenv("GDNB_CHROMIUM"), onPath)
	if chromium == "" {
		t.Skip("needs Chromium: put it on PATH, or name it in GDNB_CHROMIUM")
	}
	return chromium
}

// New starts a browser, which lasts as long as the test, and returns its empty tab.
func New(t testing.TB) *Page {
	t.Helper()
	chromium := launcher.New().Bin(findChromium(t)).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("no-first-run").Set("disable-sync").
		Set("disable-background-networking").Set("disable-component-update").
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	address, err := chromium.Launch()
	jupytertest.Must(t, err)
	t.Cleanup(func() {
		chromium.Kill()
		chromium.Cleanup()
	})
	fail := func(err any) { t.Fatalf("%v\n%s", err, debug.Stack()) } // rod's error does not say which step failed
	browser := rod.New().ControlURL(address).Timeout(patience).WithPanic(fail).MustConnect()
	return newPage(t, browser)
}

// NewTab opens another tab in the same browser.
func (p *Page) NewTab() *Page { return newPage(p.t, p.Browser()) }

func newPage(t testing.TB, browser *rod.Browser) *Page {
	p := &Page{Page: browser.MustPage().MustSetViewport(1280, 900, 1, false), t: t}
	go p.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		if !strings.HasPrefix(e.Request.URL, "data:") && e.Type != proto.NetworkResourceTypeDocument {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			p.requests = append(p.requests, e.Request.URL)
		}
	})()
	return p
}

// OpenFile shows a file and waits until it has loaded.
func (p *Page) OpenFile(path string) *Page {
	p.t.Helper()
	path, err := filepath.Abs(path)
	jupytertest.Must(p.t, err)
	p.MustNavigate((&url.URL{Scheme: "file", Path: path}).String()).MustWaitLoad()
	return p
}

// Requests returns the addresses of all that the page has asked for, even if it was refused.
func (p *Page) Requests() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.requests)
}

// Count returns how many elements match a CSS selector.
func (p *Page) Count(selector string) int {
	return p.MustEval(`s => document.querySelectorAll(s).length`, selector).Int()
}

// Await waits until a JavaScript function gives a true value. What names it if that never happens.
// If a link or a redirect replaces the page meanwhile, the wait goes on in the new one.
func (p *Page) Await(what, function string, args ...any) {
	p.t.Helper()
	function = "async (...args) => !!await (" + function + ")(...args)" // a DOM node cannot be sent back
	err := utils.Retry(p.GetContext(), steadily(), func() (stop bool, err error) {
		answer, err := p.Eval(function, args...)
		if pageWasReplaced(err) {
			return false, nil
		}
		return err != nil || answer.Value.Bool(), err
	})
	if err != nil {
		text, _ := p.Context(p.t.Context()).Eval(`() => document.body.innerText`)
		text = cmp.Or(text, &proto.RuntimeRemoteObject{})
		p.t.Fatalf("waiting for %s: %v\nThe page says: %.1500q", what, err, text.Value.Str())
	}
}

// pageWasReplaced reports whether err is one of Chromium's answers to a question that a navigation cut short.
func pageWasReplaced(err error) bool {
	var refusal *cdp.Error
	return errors.As(err, &refusal) && slices.Contains([]string{
		"Inspected target navigated or closed",
		"Execution context was destroyed.",
		"Cannot find default execution context",
	}, refusal.Message)
}

// steadily polls at a fixed pace, where rod's default slows to once a second.
func steadily() utils.Sleeper {
	return utils.BackoffSleeper(100*time.Millisecond, 100*time.Millisecond, nil)
}
