package lms

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

const twoAnns = "id,name\nann1,Ann Lee\nann2,Ann Lee\nbob,Bob Ray\n"

func TestWorkThatMayBeAnothersIsNotPlaced(t *testing.T) {
	c := newCourse(t)
	download := files{"ann1.ipynb": "1", "Ann Lee.ipynb": "?", "bob.ipynb": "b", "Bob Ray.ipynb": "B", "eve.ipynb": "e"}
	jupytertest.Holds(t, c.collect("hw1", download, twoAnns),
		`"Ann Lee": several students have this name`, `"bob": the download has work for this student under several`,
		`"eve": nobody in`)
	c.has("submitted/", files{"ann1/hw1/ann1.ipynb": "1"})

	marks := Marks{Grades: map[string]Grade{"ann1": {Score: 6}}, MissingZero: true}
	said, _, _ := c.giveBack("hw1", marks, twoAnns, "")
	jupytertest.Holds(t, said, "0 of 3 rows", "could not place something that may be theirs")
}

func TestAStudentWithTwoRowsGetsNoGradeInEither(t *testing.T) {
	c := newCourse(t)
	c.collect("hw1", files{"ann.ipynb": "a", "bob.ipynb": "b"}, "")
	marks := Marks{Grades: map[string]Grade{"ann": {Score: 6}, "bob": {Score: 3}}, MissingZero: true}
	said, grades, _ := c.giveBack("hw1", marks, "email\nann@a.org\nbob@a.org\nbob@a.org\nnew@a.org\n", "")
	c.equal(grades, "email,score,max_score\nann@a.org,6.00,6\nbob@a.org,,6\nbob@a.org,,6\nnew@a.org,,6\n")
	jupytertest.Holds(t, said, "no row that is surely theirs (1): bob", "may belong to work that has none (1): new@")

	said, _, _ = c.giveBack("hw1", marks, "name\nDan Fox\n", "")
	jupytertest.Holds(t, said, "lists nobody who handed in hw1")
}

func TestWorkThatWasReplacedDoesNotComeBack(t *testing.T) {
	c := newCourse(t)
	for _, content := range []string{"first", "second", "first"} {
		c.collect("hw1", files{"ann.ipynb": content}, "")
	}
	c.has("submitted/", files{"ann/hw1/ann.ipynb": "second"})
}

func TestTheTeacherMustNameOneStudent(t *testing.T) {
	c := newCourse(t)
	c.collect("hw1", files{"bob.ipynb": "b"}, twoAnns)
	class, err := OpenClass(c.dir, "hw1", nil)
	c.must(err)
	for text, want := range map[string]string{
		"ann2": "ann2<nil>", "Ray, Bob": "bob<nil>", "Ann Lee": "could be ann1 or ann2", "Bob Rey": "there is no student",
	} {
		id, err := class.Named(text)
		jupytertest.Holds(t, fmt.Sprint(id, err), want)
	}
}

func TestEarlierGradesThatDifferAreKept(t *testing.T) {
	c, out := newCourse(t), t.TempDir()
	c.collect("hw1", files{"ann.ipynb": "a"}, "")
	for _, score := range []float64{1, 2, 2} {
		class, err := OpenClass(c.dir, "hw1", nil)
		c.must(err)
		nobody, err := ReadRoster("")
		c.must(err)
		c.must(class.Return(Marks{Grades: map[string]Grade{"ann": {Score: score, Max: 6}}}, nobody, out, io.Discard))
	}
	kept, _ := filepath.Glob(filepath.Join(out, "grades.old*"))
	jupytertest.Holds(t, jupytertest.Read(t, strings.Join(kept, "")), ",1.00,")
	jupytertest.Holds(t, jupytertest.Read(t, filepath.Join(out, "grades.csv")), ",2.00,")
}
