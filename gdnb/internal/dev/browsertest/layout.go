package browsertest

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

// PhoneWidth is that of a small phone, in CSS pixels.
const PhoneWidth = 360

// FitsPhone narrows the window to a phone's, and fails the test if anything is out of reach: past
// the edge with no box that scrolls to it. It fails too if a figure of several charts is not stacked.
func (p *Page) FitsPhone() {
	p.t.Helper()
	p.MustSetViewport(PhoneWidth, 740, 2, true)
	faults := p.MustEval(`width => {
		const faults = [], name = e => "<" + e.localName + "> " + (e.alt || e.textContent).trim().slice(0, 60)
		const {scrollWidth} = document.documentElement
		if (scrollWidth > width) faults.push("the page is " + scrollWidth + " pixels wide")
		for (const e of document.querySelectorAll("table, pre, img, p, mjx-container > svg, input")) {
			const box = e.getBoundingClientRect()
			if (!box.width) continue
			const right = Math.max(box.right, box.left + e.scrollWidth)
			for (let outer = e; outer; outer = outer.parentElement) {
				const overflow = getComputedStyle(outer).overflowX
				if (overflow == "auto" || overflow == "scroll") break
				if (overflow != "visible" && right > outer.getBoundingClientRect().right + 2) {
					faults.push("cut off: " + name(e))
					break
				}
			}
			if (e.matches(".gdnb-stacks") && box.height < box.width) faults.push("not stacked: " + name(e))
		}
		return faults.join("\n")
	}`, PhoneWidth).Str()
	if faults != "" {
		p.t.Errorf("on a phone:\n%s", faults)
	}
	if path := p.keptPath("phone.png"); path != "" {
		p.MustScreenshotFullPage(path)
	}
}

// Print prints the page on A4, and returns the text of each sheet, figures' labels included, with
// single spaces between words. It needs Poppler's pdftotext.
func (p *Page) Print() (sheets []string) {
	p.t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil && os.Getenv("GDNB_CHROMIUM") == "" {
		p.t.Skip("needs pdftotext (Debian: poppler-utils)")
	}
	stream, err := p.PDF(&proto.PagePrintToPDF{PaperWidth: new(8.27), PaperHeight: new(11.69)})
	jupytertest.Must(p.t, err)
	pdf, err := io.ReadAll(stream)
	jupytertest.Must(p.t, err)
	path := cmp.Or(p.keptPath("print.pdf"), filepath.Join(p.t.TempDir(), "print.pdf"))
	jupytertest.Must(p.t, os.WriteFile(path, pdf, 0o600))
	text, err := exec.Command("pdftotext", "-raw", path, "-").Output()
	jupytertest.Must(p.t, err)
	for sheet := range strings.SplitSeq(strings.TrimSuffix(string(text), "\f"), "\f") {
		sheets = append(sheets, strings.Join(strings.Fields(sheet), " "))
	}
	return sheets
}

// Keep saves a picture of the window, if GDNB_PICTURES names a folder for it.
func (p *Page) Keep(name string) {
	if path := p.keptPath(name); path != "" {
		p.MustScreenshot(path)
	}
}

// keptPath names a file in the folder GDNB_PICTURES, for a person to look at, or is "" without one.
func (p *Page) keptPath(name string) string {
	folder := os.Getenv("GDNB_PICTURES")
	if folder == "" {
		return ""
	}
	jupytertest.Must(p.t, os.MkdirAll(folder, 0o755))
	return filepath.Join(folder, strings.ReplaceAll(p.t.Name(), "/", "-")+"-"+name)
}
