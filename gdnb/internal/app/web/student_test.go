package web

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/dev/browsertest"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

const (
	exercise = "week1/descent.ipynb"
	reading  = "reading/descent.ipynb" // with the same name, as a lesson and its exercise may have
	scratch  = "old/scratch.ipynb"

	answer = `%%
fmt.Println("my answer, in", gdnb.Must(os.Getwd()))
show.Slider("α", []float64{0.01, 0.1}, func(α float64) {
	show.Loss(gdnb.Descend(gdnb.Linear(gdnb.XY([]float64{1, 2, 3}, []float64{2, 4, 7})), gdnb.Settings{Alpha: α, Steps: 9}))
})`
)

// A student uses a site that her teacher publishes again.
type student struct {
	*tab
	course, site string
}

func TestAReturningStudentLosesNothing(t *testing.T) {
	s := student{course: filepath.Join(t.TempDir(), "ml101")}
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 77, 20))) // a Buffer never fails
	jupytertest.Write(t, filepath.Join(s.course, "week1/my sketch.png"), picture.Bytes())
	for _, path := range []string{exercise, reading, scratch} {
		s.write(t, path, "First version")
	}
	s.site = newSite(t, s.course)
	s.tab = serve(t, browsertest.New(t), s.site)

	s.answers()
	s.slowly(s.savesWhileTyping)
	s.leaves()
	s.write(t, exercise, "Corrected")
	s.write(t, reading, "Corrected")
	s.write(t, "week2/new.ipynb", "Added")
	if err := os.RemoveAll(filepath.Join(s.course, "old")); err != nil {
		t.Fatal(err)
	}
	gdnb.Must(Build(t.Context(), Options{Dir: s.course, Out: s.site}, os.Stderr))
	s.findsTheCorrections()
	s.usesTwoTabs()
	s.handsIn()
}

// slowly does a step in which saves race, as on a slow machine.
// Chromium slows a tab by spinning, which takes most of a processor even while the tab only waits.
func (s student) slowly(step func()) {
	jupytertest.Must(s.t, proto.EmulationSetCPUThrottlingRate{Rate: 4}.Call(s))
	step()
	jupytertest.Must(s.t, proto.EmulationSetCPUThrottlingRate{Rate: 1}.Call(s))
}

func (s student) write(t *testing.T, path, version string) {
	wide := ""
	for i := range 24 {
		wide += fmt.Sprintf(`\text{term%d} + `, i)
	}
	prose := "# Descent\n" + version + ", with $\\theta_0$. ![](my%20sketch.png)\n\n$$" + wide + "1 \\tag{last}$$\n\n" +
		"<details><summary>Hint</summary>Folded words</details>"
	nb := notebook.New(prose, "// Your code", "// Your notes")
	nb.Cells[0].Type, nb.Cells[0].Outputs, nb.Cells[0].ExecutionCount = "markdown", nil, nil
	jupytertest.Write(t, filepath.Join(s.course, path), nb.JSON())
}

// visit opens a notebook in the window that is open, as a click in the file browser does.
func (b *tab) visit(path string) {
	b.MustEval(`path => void jupyterapp.commands.execute("docmanager:open", {path})`, path)
	b.awaitNotebook(path)
}

// awaitStored waits until the browser's storage has some text in a file.
func (b *tab) awaitStored(path, text string) {
	b.t.Helper()
	b.Await(text+" in "+path, `async (path, text) => {
		const file = await jupyterapp.serviceManager.contents.get(path, {content: true}).catch(() => "")
		return JSON.stringify(file).includes(text)
	}`, path, text)
}

func (b *tab) notices() string {
	return b.MustEval(`() => [...jupyterapp.shell.currentWidget.node.querySelectorAll(".gdnb-notice")]
		.filter(notice => notice.checkVisibility()).map(notice => notice.textContent).join()`).Str()
}

func (b *tab) awaitNotice(text string) {
	b.t.Helper()
	b.Await(text, `text => jupyterapp.shell.currentWidget.node.innerText.includes(text)`, text)
}

func (b *tab) source() string { return string(b.notebook().JSON()) }

func (s student) answers() {
	s.open(reading)
	jupytertest.Holds(s.t, s.MustElement("#jp-top-panel").MustText(), "ml101")
	s.runAll() // which is no edit
	s.visit(scratch)
	s.slowly(func() {
		s.Fill(2, "// kept though its folder goes")
		s.visit(exercise)
	})
	if kernels := s.MustEval(`() => [...jupyterapp.serviceManager.sessions.running()].length`).Int(); kernels != 3 {
		s.t.Errorf("three notebooks have %d kernels", kernels)
	}
	if notices := s.notices(); notices != "" {
		s.t.Errorf("before any work, the notebook says %q", notices)
	}
	s.Run(1, answer)
	s.AwaitShown(1, "my answer, in /week1")
	s.awaitNotice("Last downloaded: never")
}

// savesWhileTyping has saves overlap, and she types during the last one.
func (s student) savesWhileTyping() {
	s.MustEval(`async () => {
		const {context} = jupyterapp.shell.currentWidget
		const type = text => context.model.cells.get(2).sharedModel.setSource(text)
		await Promise.all([1, 2, 3].map(n => (type("// draft " + n), context.save())))
		const typeOnce = () => {
			context.saveState.disconnect(typeOnce)
			queueMicrotask(() => type("// typed during a save"))
		}
		context.saveState.connect(typeOnce)
		await context.save()
	}`)
	s.awaitStored(exercise, "typed during a save")
}

func (s student) leaves() {
	s.awaitSaved()
	if s.Count(".jp-Dialog, .Toastify__toast") > 0 {
		s.t.Errorf("she was interrupted: %s", s.MustElement(".jp-Dialog, .Toastify__toast").MustText())
	}
	s.MustNavigate("about:blank")
}

func (s student) findsTheCorrections() {
	s.open(reading)
	jupytertest.Holds(s.t, s.source(), "Corrected")
	s.visit("week2/new.ipynb")
	s.visit(scratch)
	jupytertest.Holds(s.t, s.source(), "kept though its folder goes")
	folders := s.MustEval(`async () => (await jupyterapp.serviceManager.contents.get("")).content.map(f => f.name).join()`)
	jupytertest.Holds(s.t, folders.Str(), "old", "week2")

	s.visit(exercise)
	jupytertest.Holds(s.t, s.source(), "First version", "my answer, in /week1", "typed during a save")
	s.awaitNotice("newer version")
	s.Keep("newer.png")
	s.MustElement(".gdnb-newer button").MustClick()
	s.awaitNotebook("week1/descent (new).ipynb")
	jupytertest.Holds(s.t, s.source(), "Corrected", "Your code")

	s.MustEval(`() => jupyterapp.serviceManager.contents.rename("week1/descent (new).ipynb", "week2/moved.ipynb")`)
	s.Await("the move", `() => jupyterapp.shell.currentWidget.sessionContext.path == "week2/moved.ipynb"`)
	jupytertest.Holds(s.t, s.run("%%\nfmt.Println(os.Getwd())"), "/week2")
	s.awaitSaved()
	s.command("application:close")
	s.visit(exercise)
}

func (s student) usesTwoTabs() {
	s.awaitSaved()
	other := &tab{Page: s.NewTab(), t: s.t, address: s.address}
	other.open(exercise)
	if notices := other.notices(); strings.Contains(notices, "newer") {
		s.t.Errorf("the new version is offered again: %s", notices)
	}
	s.slowly(func() {
		other.edit("// typed", "// in the second tab")
		other.awaitStored(exercise, "in the second tab")
		s.edit("// typed", "// in the first tab")
		s.awaitStored(exercise, "in the first tab")
		s.awaitStored("week1/descent (other tab).ipynb", "in the second tab")
	})

	other.MustEval(`() => dispatchEvent(new Event("focus"))`)
	other.Await("the first tab's work", `() => jupyterapp.shell.currentWidget.model.toString().includes("in the first tab")`)
	other.MustClose()
	s.MustActivate()
	s.edit("// in the first tab", "// final notes")
	s.awaitStored(exercise, "final notes")
}

func (s student) handsIn() {
	downloaded := s.Browser().MustWaitDownload()
	s.Choose("File", "gdnb:download")
	jupytertest.Holds(s.t, string(gdnb.Must(notebook.Parse(downloaded())).JSON()), "my answer, in /week1", "final notes")
	if notices := s.notices(); !strings.Contains(notices, "Last downloaded") || strings.Contains(notices, "never") {
		s.t.Errorf("after a download, the notebook says %q", notices)
	}
	s.Choose("File", "apputils:print")
	s.Await("the page to print", `() => document.querySelector("#gdnb-print")?.srcdoc.includes("my answer, in /week1")`)

	downloaded = s.Browser().MustWaitDownload()
	s.Choose("File", "gdnb:download-page")
	path := filepath.Join(s.t.TempDir(), "descent.html")
	jupytertest.Write(s.t, path, downloaded())
	page := s.NewTab().OpenFile(path)
	page.Await("two pictures, one slider, and formulas in their font", `async () =>
		[...document.images].filter(image => image.naturalWidth >= 77).length >= 2 &&
		document.querySelectorAll("input[type=range]").length == 1 &&
		document.querySelectorAll("mjx-container").length == 2 &&
		[...await document.fonts.ready].some(font => font.family == "MJXTEX-I" && font.status == "loaded")`)
	printed := strings.ReplaceAll(strings.Join(page.Print(), ""), " ", "")
	jupytertest.Holds(s.t, printed, "term0", "term23", "(last)", "Foldedwords", "myanswer,in/week1", "finalnotes")
	page.FitsPhone()
	if requests := page.Requests(); len(requests) > 0 {
		s.t.Errorf("the page asked for %v", requests)
	}
}

func TestAnOldPhoneIsToldSoAndShowsTheLesson(t *testing.T) {
	b := newTab(t, folderOf(t, map[string]string{"a.ipynb": plainNotebook}))
	b.MustSetViewport(browsertest.PhoneWidth, 740, 2, true)
	b.MustEvalOnNewDocument(`delete Promise.withResolvers`)
	b.open("a.ipynb")
	b.Await("a notebook as wide as the phone", `() => jupyterapp.shell.currentWidget.node.offsetWidth > 0.75 * innerWidth`)
	jupytertest.Holds(t, b.MustElement("#gdnb-too-old").MustText(), "too old")
	jupytertest.Holds(t, b.run("%%"), "too old")
	b.Keep("phone.png")
	if count := b.downloads.Load(); count > 0 {
		t.Errorf("%d files of Go were downloaded in vain", count)
	}
}
