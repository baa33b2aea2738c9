package excel

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

// A workbook is an open archive, and what its sheets share. The names in the
// tags are those of ECMA-376, part 1.
type workbook struct {
	Tabs       []tab `xml:"sheets>sheet"`
	Properties struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		IsDue bool `xml:"fullCalcOnLoad,attr"` // the writer says that its results are not to be trusted
	} `xml:"calcPr"`

	path  string
	parts map[string]*zip.File // by their paths in lower case
	texts []string
	dates dates
}

// A tab is a sheet of cells, or a chart.
type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`

	part string // empty unless it has cells
}

// A link leads from one part of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Kind   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// openWorkbook refuses a workbook by its directory, before anything is unpacked.
func openWorkbook(file *os.File) (*workbook, error) {
	size, _ := file.Seek(0, io.SeekEnd) // a fault shows in reading
	archive, err := zip.NewReader(file, size)
	start := make([]byte, 4)
	_, _ = file.ReadAt(start, 0)
	switch {
	case string(start) == "\xd0\xcf\x11\xe0":
		return nil, errors.New("this workbook has a password or is in the old .xls format: " +
			"save it as .xlsx with no password")
	case errors.Is(err, zip.ErrFormat):
		return nil, errors.New("this is not an xlsx workbook, or it is cut short; if it is text, end its name in .csv")
	case err != nil:
		return nil, err
	}
	b := &workbook{path: file.Name(), parts: map[string]*zip.File{}}
	var unpacked float64
	for _, part := range archive.File {
		b.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		unpacked += float64(part.UncompressedSize64)
	}
	if unpacked > maxUnpacked {
		return nil, fmt.Errorf("the workbook unpacks to %.0f MB, and the limit is %d MB: save the sheet as CSV",
			math.Ceil(unpacked/(1<<20)), maxUnpacked>>20)
	}
	if err := b.readIndex(); err != nil {
		return nil, damaged(err)
	}
	if len(b.Tabs) == 0 {
		return nil, errors.New("this is not an xlsx workbook: it has no sheets")
	}
	return b, nil
}

func (b *workbook) readIndex() error {
	if !b.has("_rels/.rels") {
		return nil
	}
	top, err := b.linksOf("")
	at := slices.IndexFunc(top, func(l link) bool { return l.Kind == "officeDocument" && path.Ext(l.Target) == ".xml" })
	if err != nil || at < 0 {
		return err
	}
	links, err := b.linksOf(top[at].Target)
	err = errors.Join(err, b.decode(top[at].Target, b))
	var shared struct {
		Items []richText `xml:"si"`
	}
	sheets := map[string]string{}
	for _, l := range links {
		switch {
		case l.Kind == "worksheet":
			sheets[l.ID] = l.Target
		case !b.has(l.Target): // some writers link to parts that they had no need to write
		case l.Kind == "styles":
			err = errors.Join(err, b.decode(l.Target, &b.dates))
		case l.Kind == "sharedStrings":
			err = errors.Join(err, b.decode(l.Target, &shared))
		}
	}
	for _, item := range shared.Items {
		b.texts = append(b.texts, item.String())
	}
	for i := range b.Tabs {
		b.Tabs[i].part = sheets[b.Tabs[i].Link]
	}
	b.dates.from1904 = b.Properties.From1904
	b.dates.findStyles()
	return err
}

// linksOf gives each link of a part a short kind, and a target from the top of the archive.
func (b *workbook) linksOf(part string) ([]link, error) {
	folder, name := path.Split(part)
	var list struct {
		Links []link `xml:"Relationship"`
	}
	err := b.decode(folder+"_rels/"+name+".rels", &list)
	for i, l := range list.Links {
		target := strings.ReplaceAll(l.Target, `\`, "/")
		if !path.IsAbs(target) {
			target = path.Join("/", folder, target)
		}
		list.Links[i] = link{l.ID, path.Base(l.Kind), target[1:]}
	}
	return list.Links, err
}

func (b *workbook) has(part string) bool { return b.parts[strings.ToLower(part)] != nil }

func (b *workbook) decode(part string, into any) error {
	if !b.has(part) {
		return fmt.Errorf("it has no %s", words.Quote(part))
	}
	content, err := b.parts[strings.ToLower(part)].Open()
	if err != nil {
		return err
	}
	defer content.Close()
	decoder := xml.NewDecoder(content)
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder.Decode(into)
}

// tabsToTry lists the sheet that was asked for or, if none was, the visible ones. It is never empty.
func (b *workbook) tabsToTry(name string) ([]tab, error) {
	if name == "" {
		sheets := slices.DeleteFunc(slices.Clone(b.Tabs), func(t tab) bool { return t.part == "" })
		isHidden := func(t tab) bool { return t.State != "" && t.State != "visible" }
		visible := slices.DeleteFunc(slices.Clone(sheets), isHidden)
		switch {
		case len(visible) > 0:
			return visible, nil
		case len(sheets) > 0:
			return sheets, nil
		}
		return nil, errors.New("it has charts, but no sheet of cells")
	}
	var names []string
	for _, t := range b.Tabs {
		names = append(names, t.Name)
	}
	at := slices.Index(names, name)
	if at < 0 {
		at = slices.IndexFunc(names, func(other string) bool { return tabular.Fold(other) == tabular.Fold(name) })
	}
	if position, err := strconv.Atoi(name); at < 0 && err == nil && position <= len(names) {
		at = position - 1
	}
	all := words.Names(names, mostNames)
	switch {
	case at < 0:
		return nil, fmt.Errorf("there is no sheet %s; the sheets are %s", words.Quote(name), all)
	case b.Tabs[at].part == "":
		chart := words.Quote(names[at])
		return nil, fmt.Errorf("the sheet %s is a chart, and has no cells; the sheets are %s", chart, all)
	}
	return b.Tabs[at : at+1], nil
}
