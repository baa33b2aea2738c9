package export

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

// Template is what nbconvert needs. Its layout.css and print.js suit a page to a phone and to paper.
//
//go:embed config.py page.html.j2 layout.css print.js
var Template embed.FS

// pageMark is where MathJax goes. Every release's pages have it, so it also tells them from a user's own.
const pageMark = `<script id="gdnb-mathjax">`

// mostPrinted is how many bytes of one cell's printed text a page keeps.
const mostPrinted = 1_000_000

// A page is a notebook on its way to being HTML that stands alone.
type page struct {
	*export
	path     string
	notebook *notebook.Notebook
}

func (p *page) dir() string { return filepath.Dir(p.path) }

func (p *page) warn(format string, args ...any) {
	fmt.Fprintf(p.progress, "warning: %s: %s\n", p.path, fmt.Sprintf(format, args...))
}

func (p *page) render(ctx context.Context) (content []byte, err error) {
	nb := p.notebook
	if !p.NoExecute {
		if nb, err = (notebook.Runner{Env: p.env, Dir: p.dir(), Timeout: p.Timeout}).Execute(ctx, nb); err != nil {
			return nil, err
		}
	}
	for _, cell := range nb.ShortenPrinted(mostPrinted) {
		p.warn("%s printed more than %d MB, so the page shows only the start and the end", cell, mostPrinted/1_000_000)
	}
	if count := notRun(nb); p.NoExecute && count > 0 {
		p.warn("the page has no results for %s that nobody has run: leave out --no-execute", words.Count(count, "cell"))
	}
	if err := p.convertMarkdown(nb); err != nil {
		return nil, err
	}
	args := []string{"--to", "html"}
	if p.NoCode {
		args = append(args, "--no-input")
	}
	content, err = notebook.Runner{Env: p.env}.Convert(ctx, nb, disk.Embedded(Template, "."), args...)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(content, []byte(pageMark)) {
		return nil, errors.New("nbconvert did not use gdnb's template")
	}
	content, hasFormula := p.finish(content)
	if !hasFormula {
		return content, nil
	}
	// MathJax goes in last, because nbconvert is slow to parse two megabytes of script.
	path, err := p.env.MathJax(ctx)
	if err != nil {
		return nil, err
	}
	script, err := os.ReadFile(path)
	return bytes.Replace(content, []byte(pageMark), append([]byte(pageMark), script...), 1), err
}

// notRun counts the cells of code that have no sign of having been run.
func notRun(nb *notebook.Notebook) (count int) {
	for _, cell := range nb.Cells {
		hasCode := cell.Type == "code" && strings.TrimSpace(notebook.Text(cell.Source)) != ""
		if hasCode && len(cell.Outputs) == 0 && string(cell.ExecutionCount) == "null" {
			count++
		}
	}
	return count
}

// What MathJax would act on, and the elements that it skips.
var (
	formula  = regexp.MustCompile(`(?s)\$.*\$|\\[(\[$]|\\begin\s*\{`)
	verbatim = []string{"script", "style", "textarea", "pre", "code", "title"}
)

// finish embeds the pictures and mends the links, in prose and in outputs, and sets the title.
// All else keeps its bytes.
func (p *page) finish(content []byte) (finished []byte, hasFormula bool) {
	var title string
	var inVerbatim int
	var proseBegan, inTitle, inDeadLink bool
	for tokens := html.NewTokenizer(bytes.NewReader(content)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		t := tokens.Token()
		opens := t.Type == html.StartTagToken || t.Type == html.SelfClosingTagToken
		closes := t.Type == html.EndTagToken
		switch {
		case t.Type == html.TextToken:
			hasFormula = hasFormula || inVerbatim == 0 && formula.MatchString(t.Data)
			if inTitle {
				title += withoutTeX(t.Data)
			}
		case opens && slices.Contains(verbatim, t.Data):
			inVerbatim++
		case closes && slices.Contains(verbatim, t.Data):
			inVerbatim--
		case t.Data == "div" && strings.Contains(*attribute(t.Attr, "class"), "jp-MarkdownCell"):
			proseBegan = true
		case slices.Contains(headings, t.DataAtom):
			inTitle = opens && proseBegan && title == ""
		case opens && t.Data == "img" && !strings.HasPrefix(*attribute(t.Attr, "src"), "data:"):
			p.embedPicture(attribute(t.Attr, "src"))
			raw = t.String()
		case opens && t.Data == "a" && p.relink(&t):
			raw, inDeadLink = t.String(), false
		case t.Data == "a" && (opens || closes && inDeadLink):
			raw, inDeadLink = "", opens
		}
		finished = append(finished, raw...)
	}
	title = cmp.Or(strings.Join(strings.Fields(title), " "), nameOf(p.path))
	titled := bytes.Replace(finished, titleTag.Find(finished), []byte("<title>"+html.EscapeString(title)+"</title>"), 1)
	return titled, hasFormula
}

// attribute points to the value of an attribute, or to an empty string if there is none.
func attribute(all []html.Attribute, key string) *string {
	for i := range all {
		if all[i].Key == key {
			return &all[i].Val
		}
	}
	return new("")
}
