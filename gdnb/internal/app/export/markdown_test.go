package export

import (
	"net/url"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/dev/browsertest"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

// outlines describes each rendered Markdown cell by its elements, links, words and formulas.
const outlines = `() => {
	const outline = node => {
		if (node.nodeType == Node.TEXT_NODE) return node.data
		if (node.nodeType != Node.ELEMENT_NODE || node.matches(".jp-InternalAnchorLink, button")) return ""
		if (node.localName == "mjx-container") return "«" + node.querySelector("math").textContent + "»"
		const inside = [...node.childNodes].map(outline).join("")
		if (node.localName == "span") return inside
		const facts = [node.localName, node.getAttribute("href"), node.getAttribute("start"), node.checked,
			node.align || node.style.textAlign]
		return "<" + facts.filter(Boolean).join(" ") + ">" + inside + "</>"
	}
	return [...document.querySelectorAll(".jp-MarkdownOutput")].map(cell =>
		[...cell.childNodes].map(outline).join("").replace(/\s+/g, " ").replace(/ ?(<[^<>]*>) ?/g, "$1").trim())
}`

func testMarkdownAsInJupyterLab(f folder) {
	samples := strings.Split(jupytertest.Read(f, "testdata/markdown.txt"), "\n====\n")
	nb := notebook.New()
	for _, sample := range samples {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: "markdown", Source: sample, Metadata: map[string]any{}})
	}
	nb.Minor, nb.Metadata = 4, map[string]any{} // cells need no ids, and no kernel starts
	jupytertest.Write(f, f.path("a.ipynb"), nb.JSON())
	f.export("a.ipynb", "--no-execute").Wait(0)
	page := browsertest.New(f).OpenFile(f.path("site/a.html"))
	page.Await("the formulas", `() => MathJax.startup.promise.then(() => true)`)
	exported := page.MustEval(outlines).Arr()
	formulas := page.Count("mjx-container")

	cmd := exec.Command(f.program, "lab", f.dir, "--", "--no-browser", "--port=0")
	cmd.Env = append(os.Environ(), "JUPYTERLAB_WORKSPACES_DIR="+f.TempDir())
	lab := jupytertest.Start(f, cmd)
	address := gdnb.Must(url.Parse(strings.TrimSpace(lab.AwaitOutput(`http://127\.0\.0\.1:[1-9]\d*/\S*token=\w+\s`))))
	address.Path = "/lab/tree/a.ipynb"
	page.MustSetViewport(1000, 8000, 1, false).MustNavigate(address.String()) // it renders only what is in view
	page.Await("JupyterLab's cells and formulas", `(cells, formulas) =>
		document.querySelectorAll(".jp-MarkdownOutput:has(*)").length == cells &&
		document.querySelectorAll("mjx-container").length >= formulas`, len(samples), formulas)
	for i, want := range page.MustEval(outlines).Arr() {
		if got := exported[i].Str(); got != want.Str() {
			f.Errorf("%s\nthe page:   %s\nJupyterLab: %s", samples[i], got, want.Str())
		}
	}
	lab.Signal(syscall.SIGTERM).Wait(0)
}

func TestWhatAPageCannotShowIsWarnedOf(t *testing.T) {
	for source, want := range map[string]string{
		"```mermaid\ngraph LR; a --> b\n```": "cell 7 has a Mermaid diagram",
		`<video src="a.mp4"></video>`:        "<video>, which a page cannot play",
		"<script>alert(1)</script>":          "<script>, which is left out",
	} {
		var said strings.Builder
		p := page{export: &export{progress: &said}}
		if rendered := gdnb.Must(p.markdownAsHTML(source, notebook.Cell{}, 7)); strings.Contains(rendered, "alert") {
			t.Errorf("the page has %s", rendered)
		}
		jupytertest.Holds(t, said.String(), want)
	}
}

func FuzzHidingFormulasLosesNothing(f *testing.F) {
	for sample := range strings.SplitSeq(jupytertest.Read(f, "testdata/markdown.txt"), "\n====\n") {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, source string) {
		prose, restore := hideFormulas(source)
		// Restoring changes these, for HTML and for MathJax.
		plain := strings.NewReplacer(`\`, "", "&amp;", "&", "&lt;", "<", "&gt;", ">", "&#34;", `"`, "&#39;", "'")
		if got := restore.Replace(prose); plain.Replace(got) != plain.Replace(source) {
			t.Errorf("%q became %q", source, got)
		}
	})
}
