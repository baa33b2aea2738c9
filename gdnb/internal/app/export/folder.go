package export

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

var (
	//go:embed index.html
	indexSource   string
	indexTemplate = template.Must(template.New("index").Parse(indexSource))

	indexEntry = regexp.MustCompile(`<li><a href="([^"]+)"`)
	titleTag   = regexp.MustCompile(`(?s)<title>(.*?)</title>`)
	navigation = regexp.MustCompile(`(?s)<nav class="gdnb-nav .*?</nav>`)
)

const (
	indexFile = "index.html"
	indexMark = `<meta name="generator" content="gdnb export index">`
)

// A published page is one that this export or an earlier one wrote.
type published struct {
	File, Title string
	content     []byte
}

func (p published) Name() string { return strings.TrimSuffix(p.File, ".html") }
func (p published) Link() string { return address(p.File) }

// readMarked returns a file's content if it holds the mark, and otherwise nil.
func readMarked(path, mark string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	if content, err := os.ReadFile(path); err == nil && bytes.Contains(content, []byte(mark)) {
		return content
	}
	return nil
}

// linkFolder links all the folder's pages to their neighbours and to the index, which it returns
// if it wrote it. A page that was exported alone, to a folder with no index, is for handing in and stays alone.
func linkFolder(dir string, exported []string, progress io.Writer) (written []string, err error) {
	path := filepath.Join(dir, indexFile)
	if len(exported) == 1 && !disk.Exists(path) {
		return nil, nil
	}
	oldIndex := readMarked(path, indexMark)
	pages := publishedPages(dir, oldIndex, exported)
	for i, p := range pages {
		if err := disk.Write(filepath.Join(dir, p.File), withNavigation(pages, i)); err != nil {
			return nil, err
		}
	}
	if oldIndex == nil && disk.Exists(path) {
		fmt.Fprintf(progress, "No index was written, because %s is a page of your own\n", path)
		return nil, nil
	}
	var index bytes.Buffer
	if err := indexTemplate.Execute(&index, pages); err != nil {
		return nil, err
	}
	if err := disk.Write(path, index.Bytes()); err != nil {
		return nil, err
	}
	return []string{path}, nil
}

// publishedPages keeps the old index's order, and the exported pages' order among themselves.
func publishedPages(dir string, oldIndex []byte, exported []string) (pages []published) {
	var listed []string
	for _, entry := range indexEntry.FindAllSubmatch(oldIndex, -1) {
		listed = append(listed, unescaped(html.UnescapeString(string(entry[1]))))
	}
	if slices.IsSorted(listed) { // then a new lesson 4 goes between 3 and 5
		listed = nil
	}
	files, _ := fs.Glob(os.DirFS(dir), "*.html")
	for _, file := range files {
		content := readMarked(filepath.Join(dir, file), pageMark)
		if title := titleTag.FindSubmatch(content); title != nil && file != indexFile {
			pages = append(pages, published{file, html.UnescapeString(string(title[1])), content})
		}
	}
	byPlaceIn := func(order []string) func(a, b published) int {
		return func(a, b published) int { return slices.Index(order, a.File) - slices.Index(order, b.File) }
	}
	slices.SortFunc(pages, byPlaceIn(append(listed, files...)))
	isOther := func(p published) bool { return !slices.Contains(exported, p.File) }
	named := slices.DeleteFunc(slices.Clone(pages), isOther)
	slices.SortFunc(named, byPlaceIn(exported))
	for i, p := range pages {
		if !isOther(p) {
			pages[i], named = named[0], named[1:]
		}
	}
	return pages
}

// The links bring their own style, because the page may be from another release.
const navigationFormat = `<nav class="gdnb-nav mathjax_ignore"><style>.gdnb-nav{display:grid;` +
	`grid-template-columns:1fr auto 1fr;gap:1em;margin:1em 0;font:14px/1.4 system-ui,sans-serif}` +
	`.gdnb-nav a{color:#0969da}.gdnb-nav [rel=next]{text-align:right}@media print{.gdnb-nav{display:none}}` +
	`</style>%s<a href="` + indexFile + `">Contents</a>%s</nav>`

// withNavigation is page i with links to its neighbours at its head and its foot, and no other change.
func withNavigation(pages []published, i int) []byte {
	neighbour := func(j int, format string) string {
		if j < 0 || j >= len(pages) {
			return "<span></span>"
		}
		return fmt.Sprintf(format, html.EscapeString(pages[j].Link()), html.EscapeString(pages[j].Title))
	}
	previous := neighbour(i-1, `<a rel="prev" href="%s">← %s</a>`)
	next := neighbour(i+1, `<a rel="next" href="%s">%s →</a>`)
	nav := fmt.Appendf(nil, navigationFormat, previous, next)
	content := navigation.ReplaceAll(pages[i].content, nil)
	start := bytes.Index(content, []byte("<main>")) + len("<main>")
	end := bytes.LastIndex(content, []byte("</main>"))
	if start < len("<main>") || end < start {
		return pages[i].content
	}
	return slices.Concat(content[:start], nav, content[start:end], nav, content[end:])
}
