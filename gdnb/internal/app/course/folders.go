package course

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// notebooks names those in a folder below source/, without their extension.
func (c *Course) notebooks(folder string) (names []string, err error) {
	_, files, err := disk.List(c.path("source", folder))
	for _, file := range files {
		if name, ok := strings.CutSuffix(file, ".ipynb"); ok {
			names = append(names, name)
		}
	}
	return names, err
}

func (c *Course) assignments() (names []string, err error) {
	folders, _, err := disk.List(c.path("source"))
	if err != nil {
		return nil, err
	}
	strays, _ := c.notebooks(".")
	for _, name := range strays {
		if name != "header" && name != "footer" {
			c.warn(fmt.Sprintf("source/%s.ipynb is in no assignment: move it to source/%[1]s/%[1]s.ipynb", name))
		}
	}
	for _, folder := range folders {
		switch notebooks, err := c.notebooks(folder); {
		case err != nil:
			return nil, err
		case len(notebooks) == 0:
			c.warn("source/" + folder + " holds no notebook, so it is no assignment")
		default:
			names = append(names, folder)
		}
	}
	if names == nil {
		return nil, fmt.Errorf("%s holds no assignment: put a notebook in source/NAME/", c.path("source"))
	}
	return names, nil
}

type submission struct{ student, assignment string }

func (s submission) String() string { return "submitted/" + s.student + "/" + s.assignment }

// A submitted is what there is to grade.
type submitted struct {
	assignments []string // all that the course has
	submissions []submission
	sums        map[string]map[string]string // of the work, by student and assignment; it has every student
	warnings    []string                     // of what else lies in the folder
}

func (c *Course) submitted() (found submitted, err error) {
	if found.assignments, err = c.assignments(); err != nil {
		return found, err
	}
	leave := func(path, why string) {
		found.warnings = append(found.warnings, fmt.Sprintf("%q is not graded: %s", "submitted/"+path, why))
	}
	students, files, err := disk.List(c.path("submitted"))
	for _, file := range files {
		leave(file, "it belongs in submitted/STUDENT/ASSIGNMENT/")
	}
	found.sums = map[string]map[string]string{}
	for _, student := range students {
		if !utf8.ValidString(student) || strings.ContainsFunc(student, unicode.IsControl) {
			leave(student, "rename it, for its name is not plain UTF-8 text")
			continue
		}
		found.sums[student] = map[string]string{}
		folders, files, err := disk.List(c.path("submitted", student))
		if err != nil {
			leave(student, err.Error())
		}
		for _, name := range slices.Concat(folders, files) {
			if slices.Contains(folders, name) && slices.Contains(found.assignments, name) {
				found.submissions = append(found.submissions, submission{student, name})
				found.sums[student][name] = c.fingerprint("submitted", student, name)
			} else {
				example := submission{student, found.assignments[0]}.String()
				leave(student+"/"+name, "it belongs in a folder named after an assignment, such as "+example+"/")
			}
		}
	}
	return found, err
}

// handedIn returns the assignments for which there is work.
func (found submitted) handedIn() []string {
	return slices.DeleteFunc(slices.Clone(found.assignments), func(assignment string) bool {
		return !slices.ContainsFunc(found.submissions, func(s submission) bool { return s.assignment == assignment })
	})
}

// leftBehind warns of the grades whose assignment or submission has been deleted.
func (found submitted) leftBehind(book survey) (warnings []string) {
	for _, assignment := range slices.Sorted(maps.Keys(book.Origins)) {
		if !slices.Contains(found.assignments, assignment) {
			warnings = append(warnings, fmt.Sprintf("source/%s is gone, but grades.csv keeps its rows until you run: "+
				"gdnb course nbgrader DIR -- db assignment remove NAME --force", assignment))
			continue
		}
		for _, student := range slices.Sorted(maps.Keys(book.Origins[assignment])) {
			if s := (submission{student, assignment}); !slices.Contains(found.submissions, s) {
				warnings = append(warnings, fmt.Sprintf("%v is gone, and its last grade stands; to drop the student, "+
					"run: gdnb course nbgrader DIR -- db student remove NAME --force", s))
			}
		}
	}
	return warnings
}
