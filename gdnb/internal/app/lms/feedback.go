package lms

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

// feedbackFiles names a student's pages as the system that the work came from needs, to tell whose they are.
func (s *student) feedbackFiles(pages disk.Tree) disk.Tree {
	named := func(prefix string) disk.Tree {
		files := disk.Tree{}
		for name, page := range pages {
			files[prefix+name+"-feedback.html"] = page
		}
		return files
	}
	r := s.receipt
	// Canvas gives a file the name of the student's own, so it must be of the same kind.
	switch {
	case r.FileID == 0:
		return named(cmp.Or(r.Prefix, s.id+"/"))
	case isZip(r.File):
		return disk.Tree{r.Prefix + r.File: zipped(named(""))}
	}
	return disk.Tree{r.Prefix + cmp.Or(r.File, "feedback.ipynb"): asNotebook(named(""))}
}

var (
	pageBody = regexp.MustCompile(`(?s)<h1>.*\n`)
	// Jupyter shows no MathML, and typesets the TeX that the page keeps beside it.
	formula = regexp.MustCompile(`(?s)<span class="math" title="([^"]*)">.*?</span>`)
	// Markdown takes one line of HTML as it is, and Jupyter finds no formula in it.
	oneLine = strings.NewReplacer("\n", "&#10;", "\r", "&#13;", "$", "&#36;", `\`, "&#92;")
)

// asNotebook puts each page in a Markdown cell.
func asNotebook(pages disk.Tree) []byte {
	nb := notebook.New()
	for i, name := range pages.Names() {
		page := strings.TrimSuffix(strings.TrimSpace(string(pages[name])), "</html>")
		body := formula.ReplaceAllString(cmp.Or(pageBody.FindString(page), page), "$1")
		nb.Cells = append(nb.Cells, notebook.Cell{
			Type: "markdown", ID: fmt.Sprint("page", i), Metadata: map[string]any{}, Source: oneLine.Replace(body),
		})
	}
	return nb.JSON()
}

// zipped ignores errors, because a buffer takes all.
func zipped(files disk.Tree) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range files.Names() {
		entry, _ := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		_, _ = entry.Write(files[name])
	}
	_ = w.Close()
	return archive.Bytes()
}
