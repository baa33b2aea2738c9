package web

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

// mostBytes limits what is published, all of which a student's browser may have to hold.
const mostBytes = 500e6

const courseFile = "gdnb-course.json"

// contents are the teacher's files in a site.
type contents struct {
	site      disk.Tree
	dir, out  string   // with no links in them
	notebooks []string // the shallowest first
	others    int
	bytes     int64
}

// readContents takes all that is in dir but hidden files and sites, and adds the listings that JupyterLite reads.
func readContents(dir, out string) (*contents, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder %s", dir)
	} else if err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name the folder that holds the notebooks and their data", dir)
	}
	c := &contents{site: disk.Tree{}, dir: resolved(dir), out: resolved(out)}
	if isWithin(c.dir, c.out) {
		return nil, fmt.Errorf("the site cannot be written over %s: name another folder with -o", dir)
	}
	if err := c.addFolder("."); err != nil {
		return nil, err
	}
	if len(c.notebooks) == 0 {
		return nil, fmt.Errorf("there is no notebook in %s", dir)
	}
	slices.SortStableFunc(c.notebooks, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	return c, nil
}

// resolved returns the whole path, with no links in it if it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

func isWithin(path, folder string) bool {
	below, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(below)
}

// An entry is a file or folder as Jupyter's contents API describes it.
type entry struct {
	Name     string    `json:"name"`
	Path     string    `json:"path"`
	Type     string    `json:"type"`
	Size     int64     `json:"size"`
	Created  time.Time `json:"created"`
	Modified time.Time `json:"last_modified"`
	Writable bool      `json:"writable"`
}

func (c *contents) addFolder(folder string) error {
	dir := filepath.Join(c.dir, folder)
	if err := refuseCourse(dir); err != nil {
		return err
	}
	found, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	listing := []entry{}
	for _, file := range found {
		name, whole := path.Join(folder, file.Name()), filepath.Join(dir, file.Name())
		if strings.HasPrefix(file.Name(), ".") || whole == c.out || disk.Exists(whole, recordFile) {
			continue
		}
		info, err := file.Info()
		if err != nil {
			return err
		}
		e := entry{file.Name(), name, "file", info.Size(), info.ModTime().UTC(), info.ModTime().UTC(), true}
		switch {
		case strings.ContainsAny(e.Name, `%#?:\`):
			err = fmt.Errorf(`JupyterLite cannot open %s, as its name has one of %% # ? : \ in it: rename it`, whole)
		case info.IsDir():
			e.Type, err = "directory", c.addFolder(name)
		case !info.Mode().IsRegular():
			err = fmt.Errorf("%s is a link or a device, which could publish other files: put a copy there", whole)
		default:
			err = c.addFile(&e, whole)
		}
		if err != nil {
			return err
		}
		listing = append(listing, e)
	}
	c.site[path.Join("api/contents", folder, "all.json")] = disk.JSON(object{"content": listing})
	return nil
}

func (c *contents) addFile(e *entry, whole string) error {
	c.bytes += e.Size
	if c.bytes > mostBytes {
		const advice = "name a folder with just the notebooks and their data"
		return fmt.Errorf("%s holds more than %.0f MB: %s", c.dir, mostBytes/1e6, advice)
	}
	content, err := os.ReadFile(whole)
	if err != nil {
		return err
	}
	c.site["files/"+e.Path] = content
	if !strings.EqualFold(path.Ext(e.Name), ".ipynb") {
		c.others++
		return nil
	}
	nb, err := notebook.Parse(content)
	if err != nil {
		return fmt.Errorf("%s: %w", whole, err)
	}
	if slices.ContainsFunc(nb.Cells, holdsSolution) {
		const advice = "publish what gdnb course release makes of it"
		return fmt.Errorf("%s holds solutions or hidden tests, which a site would give away: %s", whole, advice)
	}
	e.Type, c.notebooks = "notebook", append(c.notebooks, e.Path)
	return nil
}

// refuseCourse refuses all of a course but its release: the rest is solutions, grades and students' work.
func refuseCourse(dir string) error {
	for course := dir; ; course = filepath.Dir(course) {
		if release := filepath.Join(course, "release"); disk.Exists(course, courseFile) && !isWithin(dir, release) {
			return fmt.Errorf("%s would give away a course's solutions or students' work: "+
				"publish %s, which gdnb course release writes", dir, release)
		}
		if course == filepath.Dir(course) {
			return nil
		}
	}
}

var solutionMark = regexp.MustCompile(`BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)`)

// holdsSolution knows a teacher's version of an exercise by nbgrader's marks, wherever it has been copied to.
func holdsSolution(c notebook.Cell) bool {
	return (c.Type == "code" || c.Metadata["nbgrader"] != nil) && solutionMark.MatchString(notebook.Text(c.Source))
}
