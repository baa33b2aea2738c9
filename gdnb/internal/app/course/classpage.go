package course

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/atomicfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const classPageFile = "class.html"

//go:embed class.html.tmpl
var classSource string

var classTemplate = template.Must(template.New("").Funcs(template.FuncMap{"counted": words.Count}).Parse(classSource))

// A result is one student's graded notebook.
type result struct {
	Assignment, Notebook, Student string
	Score, Max                    float64
	Tests                         []struct{ Name, Reason string } // a test that passed has no reason
	Notes                         []string
	Waits                         bool // for marks by hand
}

func (r result) page() string {
	return path.Join("feedback", r.Student, r.Assignment, r.Notebook+".html")
}

func (r result) Link() string { return strings.ReplaceAll(url.PathEscape(r.page()), "%2F", "/") }

// An exercise gathers the class's results for one notebook.
type exercise struct {
	Title     string
	Results   []result
	Mean      float64
	Questions []*question
	Absent    []string
}

type question struct {
	Name     string
	Passed   int
	Mistakes []*mistake // the most common first
}

type mistake struct {
	Name    string
	Results []result
	Percent int
}

func (c *Course) writeClassPage(class outcome, students, warnings []string) error {
	order := func(r result) []string { return []string{r.Assignment, r.Notebook, r.Student} }
	slices.SortFunc(class.Results, func(a, b result) int { return slices.Compare(order(a), order(b)) })
	var all []*exercise
	for _, r := range class.Results {
		title := path.Join(slices.Compact([]string{r.Assignment, r.Notebook})...)
		e := find(&all, func(e *exercise) bool { return e.Title == title }, exercise{Title: title})
		e.Results = append(e.Results, r)
	}
	for _, e := range all {
		e.tally(students, class.ungraded[e.Results[0].Assignment])
	}
	style, _ := plugin.ReadFile(pluginPackage + "/page.css")
	var page bytes.Buffer
	err := classTemplate.Execute(&page, map[string]any{
		"Style": template.CSS(style), "Students": len(students), "Warnings": warnings, "Exercises": all,
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(c.path(classPageFile), page.Bytes())
}

func (e *exercise) tally(students, ungraded []string) {
	handedIn := slices.Clone(ungraded)
	for _, r := range e.Results {
		handedIn = append(handedIn, r.Student)
		e.Mean += r.Score / float64(len(e.Results))
		for _, test := range r.Tests {
			q := find(&e.Questions, func(q *question) bool { return q.Name == test.Name }, question{Name: test.Name})
			if test.Reason == "" {
				q.Passed++
				continue
			}
			m := find(&q.Mistakes, func(m *mistake) bool { return m.Name == test.Reason }, mistake{Name: test.Reason})
			m.Results = append(m.Results, r)
			m.Percent = 100 * len(m.Results) / len(e.Results)
		}
	}
	for _, q := range e.Questions {
		slices.SortFunc(q.Mistakes, func(a, b *mistake) int {
			return cmp.Or(len(b.Results)-len(a.Results), cmp.Compare(a.Name, b.Name))
		})
	}
	e.Absent = slices.DeleteFunc(slices.Clone(students), func(id string) bool { return slices.Contains(handedIn, id) })
}

// find returns the item that matches, which is a new one at the end if there was none.
func find[T any](items *[]*T, matches func(*T) bool, fresh T) *T {
	if i := slices.IndexFunc(*items, matches); i >= 0 {
		return (*items)[i]
	}
	*items = append(*items, &fresh)
	return &fresh
}
