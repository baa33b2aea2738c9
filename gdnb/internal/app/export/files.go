package export

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"mime"
	"net/url"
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

// largestFile is the most bytes of one picture or data file that go into a page.
const largestFile = 20_000_000

// A page is made to be passed on, so a link puts only these kinds of file in it.
var downloads = []string{".csv", ".tsv", ".txt", ".json", ".xlsx", ".pdf", ".html"}

// embedPicture replaces a picture's address with its content, or warns that it cannot.
func (p *page) embedPicture(src *string) {
	if *src == "" {
		return
	}
	path, _, local := p.localFile(*src)
	kind := mime.TypeByExtension(filepath.Ext(path))
	var err error
	switch {
	case strings.HasPrefix(*src, "attachment:"): // which embedPasted has left
		err = errors.New("its cell has no such attachment, so paste it again")
	case !local:
		err = errors.New("a page asks nothing of the web, so save it beside the notebook")
	case !strings.HasPrefix(kind, "image/"):
		err = errors.New("its name does not end as a picture's does, such as in .png")
	default:
		err = embedFile(src, path, kind)
	}
	if err != nil {
		p.warn("the picture %s is not in the page: %v", words.Quote(unescaped(*src)), err)
	}
}

// embedPasted replaces the address of a picture that was pasted into the cell with its content.
func embedPasted(src *string, cell notebook.Cell) {
	var pasted map[string]map[string]any
	_ = json.Unmarshal(cell.Attachments, &pasted) // a cell may have none
	for name, forms := range pasted {
		if "attachment:"+unescaped(name) == unescaped(*src) && len(forms) > 0 {
			kind := slices.Sorted(maps.Keys(forms))[0]
			*src = "data:" + kind + ";base64," + notebook.Text(forms[kind])
		}
	}
}

// relink makes a link work from the pages' folder, and reports whether it could.
func (p *page) relink(link *html.Token) bool {
	href := attribute(link.Attr, "href")
	path, fragment, local := p.localFile(*href)
	extension := strings.ToLower(filepath.Ext(path))
	name, _ := filepath.Rel(p.dir(), path)
	inOutput := disk.Exists(p.Dir, name)
	isExported := slices.ContainsFunc(p.pages, func(other *page) bool { return pageFile(other.path) == name })
	var err error
	switch {
	case !local, strings.HasPrefix(*href, "/"): // the second was written for the published folder
		return true
	case extension == ".ipynb" && p.hasPage(path):
		*href = address(pageFile(path)) + fragment
		return true
	case inOutput && (filepath.IsLocal(name) || extension == ".html"), isExported, name == indexFile:
		return true
	case extension == ".html" && !disk.Exists(path):
		p.warn("the link to %s will work only when %s exists", words.Quote(name), filepath.Join(p.Dir, name))
		return true
	case extension == ".ipynb", extension == ".md": // lessons link to many, so no warning
		return false
	case slices.Contains(downloads, extension), strings.HasPrefix(mime.TypeByExtension(extension), "image/"):
		err = embedFile(href, path, "application/octet-stream")
	default:
		err = fmt.Errorf("a page carries only pictures and %s files", words.List(downloads, "and"))
	}
	if err != nil {
		p.warn("the link to %s became plain text: %v", words.Quote(unescaped(*href)), err)
		return false
	}
	fmt.Fprintf(p.progress, "  The page carries %s, to which it links\n", path)
	link.Attr = append(link.Attr, html.Attribute{Key: "download", Val: filepath.Base(path)})
	return true
}

// hasPage reports whether a notebook is being exported, or has been. A page does not record its
// notebook, so of two with its name it is taken for the one beside the notebook in hand.
func (p *page) hasPage(path string) bool {
	for _, other := range p.pages {
		if pageFile(other.path) == pageFile(path) {
			return disk.Same(other.path, path)
		}
	}
	beside := filepath.Join(p.dir(), filepath.Base(path))
	isAnother := disk.Exists(beside) && !disk.Same(beside, path)
	return !isAnother && readMarked(filepath.Join(p.Dir, pageFile(path)), pageMark) != nil
}

// localFile resolves an address as JupyterLab does, from the notebook's folder.
func (p *page) localFile(address string) (path, fragment string, local bool) {
	if scheme.MatchString(address) {
		return "", "", false
	}
	if at := strings.IndexByte(address, '#'); at >= 0 {
		address, fragment = address[:at], address[at:]
	}
	address, _, _ = strings.Cut(address, "?")
	path = unescaped(address)
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.dir(), path)
	}
	return path, fragment, address != ""
}

var scheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|//)`)

// unescaped leaves alone a name such as 100%.png, which was never escaped.
func unescaped(address string) string {
	name, _ := url.PathUnescape(address)
	return cmp.Or(name, address)
}

// address is that of a file from its own folder.
func address(file string) string { return strings.ReplaceAll(url.PathEscape(file), ":", "%3A") }

// embedFile replaces an address with the content of a file.
func embedFile(address *string, path, kind string) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("there is no file %s", path)
	case err == nil && info.Size() > largestFile:
		return fmt.Errorf("it is larger than %d MB", largestFile/1_000_000)
	}
	content, err := os.ReadFile(path)
	if err == nil {
		*address = "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
	}
	return err
}
