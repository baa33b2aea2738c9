package lms

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

type files = map[string]string

var assignments = []string{"hw1", "hw2"}

// A course is a folder that work is collected into.
type course struct {
	*testing.T
	dir      string
	recorded map[string]Person
}

func newCourse(t *testing.T) course { return course{T: t, dir: filepath.Join(t.TempDir(), "course")} }

func (c course) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c course) temp(name, content string) string {
	if content == "" {
		return ""
	}
	path := filepath.Join(c.TempDir(), name)
	jupytertest.Write(c, path, []byte(content))
	return path
}

func zipOf(contents files) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		entry, _ := w.Create(name)
		_, _ = entry.Write([]byte(contents[name]))
	}
	_ = w.Close()
	return archive.String()
}

// collect returns all that the teacher is told, with any error.
func (c course) collect(assignment string, contents files, roster string) string {
	return c.collectFrom(assignment, c.temp("work.zip", zipOf(contents)), roster)
}

func (c course) collectFrom(assignment, archive, roster string) string {
	r, err := ReadRoster(c.temp("roster.csv", roster))
	if err != nil {
		return err.Error()
	}
	d, err := OpenDownload(archive, assignments)
	if err != nil {
		return err.Error()
	}
	defer d.Close()
	class, err := OpenClass(c.dir, assignment, c.recorded)
	c.must(err)
	var said strings.Builder
	err = class.Collect(c.Context(), d, r, &said)
	return fmt.Sprint(&said, err)
}

// giveBack returns what the teacher is told, the grades file and the names in the feedback zip.
func (c course) giveBack(assignment string, marks Marks, roster, column string) (said, grades string, names []string) {
	for student, grade := range marks.Grades {
		grade.Max, grade.Feedback = 6, disk.Tree{assignment: []byte("for " + student)}
		marks.Grades[student] = grade
	}
	r, err := ReadRoster(c.temp("roster.csv", roster))
	c.must(err)
	class, err := OpenClass(c.dir, assignment, c.recorded)
	c.must(err)
	var told strings.Builder
	out := c.TempDir()
	if err = r.ChooseColumn(column, assignment, assignments); err == nil {
		err = class.Update(r)
	}
	if err == nil {
		class, _ = OpenClass(c.dir, assignment, c.recorded)
		err = class.Return(marks, r, out, &told)
	}
	if err != nil {
		return err.Error(), "", nil
	}
	archive, err := zip.OpenReader(filepath.Join(out, "feedback.zip"))
	c.must(err)
	defer archive.Close()
	for _, f := range archive.File {
		names = append(names, f.Name)
	}
	return told.String(), jupytertest.Read(c, filepath.Join(out, "grades.csv")), names
}

// has checks all the files that match, less gdnb's own.
func (c course) has(pattern string, want files) {
	c.Helper()
	got := files{}
	c.must(fs.WalkDir(os.DirFS(c.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !disk.IsClutter(entry.Name()) && strings.HasPrefix(name, pattern) {
			got[strings.TrimPrefix(name, pattern)] = jupytertest.Read(c, filepath.Join(c.dir, name))
		}
		return err
	}))
	if !maps.Equal(got, want) {
		c.Errorf("%s holds %q, not %q", pattern, got, want)
	}
}

func (c course) equal(got, want any) {
	c.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		c.Errorf("got\n%v\nnot\n%v", got, want)
	}
}

func (c course) student(id, assignment string) *student {
	s := &student{id: id}
	c.must((&Class{dir: c.dir, assignment: assignment}).load(s))
	return s
}

const gradebook = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Homework: hw1 (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,"1,000.00",(read only)
"Lee, Ann",11,n1,ann,A,5,,
"Lee, Ann",12,n2,ann2,A,4,,
"=Ray, Bob",13,n3,bob,A,3,7,
"Fox, Dan",14,n4,dan,A,2,,
"Ng, Eve",15,n5,eve,A,1,EX,
`

func TestCanvas(t *testing.T) {
	c := newCourse(t)
	first := files{
		"leeann_11_501_hw1.ipynb": "a", "leeann_11_502_my_data_2.csv": "1", "leeann_LATE_12_503_hw1-1.ipynb": "b",
		"raybob_13_504_all.zip": zipOf(files{"hw/hw1.ipynb": "c", "hw/timestamp.txt": "2001-01-01", "__MACOSX/hw/._hw1.ipynb": "x", "../up": "x"}),
		"foxdan_14_link.html":   "url", "leeann_11_500_timestamp.txt": "2001-01-01", "notes.txt": "x",
	}
	jupytertest.Holds(t, c.collect("hw1", first, gradebook), "from Canvas", "New (3): ann; ann2; bob", "Late, says Canvas (1): ann2",
		"Nothing from (1): eve", "link typed into Canvas", `"notes.txt"`, `"../up"`, "<nil>")
	c.has("submitted/", files{"ann/hw1/hw1.ipynb": "a", "ann/hw1/my_data_2.csv": "1", "ann2/hw1/hw1-1.ipynb": "b", "bob/hw1/hw1.ipynb": "c"})

	// The teacher's own mending outlives the same download, and so does a folder's new name.
	jupytertest.Write(t, filepath.Join(c.dir, "submitted/bob/hw1/hw1.ipynb"), []byte("mended"))
	c.must(os.Rename(filepath.Join(c.dir, "submitted/bob"), filepath.Join(c.dir, "submitted/rob")))
	jupytertest.Holds(t, c.collect("hw1", first, ""), "Unchanged (3): ann; ann2; rob")
	again := files{"leeann_LATE_11_601_hw1.ipynb": "new", "leeann_12_503_hw1-1.ipynb": "b"}
	jupytertest.Holds(t, c.collect("hw1", again, ""), "Handed in again (1): ann\n", "Late, says Canvas (1): ann\n")
	jupytertest.Holds(t, c.collect("hw1", files{"leeann_11_501_hw1.ipynb": "a"}, ""), isOlder+" (1): ann")
	c.has("submitted/", files{"ann/hw1/hw1.ipynb": "new", "ann2/hw1/hw1-1.ipynb": "b", "rob/hw1/hw1.ipynb": "mended"})
	kept, _ := filepath.Glob(filepath.Join(c.dir, "replaced/ann/hw1/*/hw1.ipynb"))
	c.equal(jupytertest.Read(t, strings.Join(kept, "")), "a")

	marks := Marks{Grades: map[string]Grade{"ann": {Score: 4}, "ann2": {Score: 6}, "rob": {Score: 1, Withheld: "it waits"}}, MissingZero: true}
	said, grades, names := c.giveBack("hw1", marks, gradebook, "")
	jupytertest.Holds(t, said, "since it waits (1): rob", "a typed entry (1): dan", "a grade and no work (1): eve")
	c.equal(grades, `Student,ID,SIS User ID,SIS Login ID,Section,Homework: hw1 (71)
,,,,,Manual Posting
"    Points Possible",,,,,"1,000.00"
"Lee, Ann",11,n1,ann,A,666.67
"Lee, Ann",12,n2,ann2,A,1000.00
"'=Ray, Bob",13,n3,bob,A,7
"Fox, Dan",14,n4,dan,A,
"Ng, Eve",15,n5,eve,A,EX
`)
	c.equal(names, []string{"leeann_12_503_hw1-1.ipynb", "leeann_LATE_11_601_hw1.ipynb"})

	said, _, _ = c.giveBack("hw2", marks, gradebook, "")
	jupytertest.Holds(t, said, "--column", `"Quiz (70)"`)
	marks.Overwrite = true
	_, grades, _ = c.giveBack("hw2", marks, gradebook, "quiz")
	jupytertest.Holds(t, grades, "ann,A,3.33\n")
}

func worksheet(first int) string {
	return fmt.Sprintf("\ufeffID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)\n"+
		"Teilnehmer/in%d;Zoë Ng;zoe@example.org;Abgegeben;;50,00;Ja;Montag, 5. Oktober 2026, 23:58;-\n"+
		"Teilnehmer/in%d;Li Wei;li1@example.org;Abgegeben;;50,00;Ja;Dienstag, 6. Oktober 2026, 00:10;-\n"+
		"Teilnehmer/in%d;Li Wei;li2@example.org;Abgegeben;;50,00;Ja;Montag, 5. Oktober 2026, 10:00;-\n"+
		"Teilnehmer/in%d;Dan Fox;dan@example.org;Keine Abgabe;;50,00;Ja;-;-\n", first, first+1, first+2, first+3)
}

func TestMoodle(t *testing.T) {
	c := newCourse(t)
	first := files{
		"Zoe\u0308 Ng_301_assignsubmission_file_/hw1.ipynb": "z", "Li Wei_302_assignsubmission_file/sub/hw1.ipynb": "1",
		"Li Wei_303_assignsubmission_file_my_hw1.ipynb": "2", "Zoë Ng_301_assignsubmission_onlinetext/onlinetext.html": "hi",
	}
	jupytertest.Holds(t, c.collect("hw1", first, ""), "from Moodle", "New (1): Zoë Ng", `"Li Wei 302": several students have this name`, "Time not known")
	jupytertest.Holds(t, c.collect("hw1", first, worksheet(301)), "New (2): li1@example.org; li2@example.org", "Unchanged (1): Zoë Ng", "Nothing from (1): dan@")
	c.equal(c.student("Zoë Ng", "hw1").receipt.Time, "2026-10-05 23:58")
	jupytertest.Holds(t, c.collect("hw1", first, ""), "Unchanged (3)")
	c.equal(c.student("li1@example.org", "hw1").receipt.Time, "2026-10-06 00:10")

	second := files{"Zoë Ng_302_assignsubmission_file/hw2.ipynb": "zz", "Li Wei_303_assignsubmission_file/hw2.ipynb": "11"}
	jupytertest.Holds(t, c.collect("hw2", second, worksheet(301)), "the worksheet of the same assignment")
	jupytertest.Holds(t, c.collect("hw2", second, worksheet(401)), "lists nobody in the download")
	jupytertest.Holds(t, c.collect("hw2", second, ""), "New (1): Zoë Ng", "several students have this name")
	c.collect("hw2", second, worksheet(302))
	c.has("submitted/", files{
		"Zoë Ng/hw1/hw1.ipynb": "z", "li1@example.org/hw1/sub/hw1.ipynb": "1", "li2@example.org/hw1/my_hw1.ipynb": "2",
		"Zoë Ng/hw2/hw2.ipynb": "zz", "li1@example.org/hw2/hw2.ipynb": "11",
	})

	marks := Marks{Grades: map[string]Grade{"Zoë Ng": {Score: 7}, "li1@example.org": {Score: 1}}, StillOpen: []string{"dan@example.org"}}
	said, _, _ := c.giveBack("hw2", marks, worksheet(301), "")
	jupytertest.Holds(t, said, "the worksheet of another assignment")
	said, grades, names := c.giveBack("hw2", marks, worksheet(302), "")
	jupytertest.Holds(t, said, "Extra credit cut", "work that is not collected (1): li2@", "yet to come (1): dan@")
	c.equal(grades, "\ufeff"+`ID;Vollständiger Name;E-Mail-Adresse;Bewertung;Zuletzt geändert (Bewertung)
Teilnehmer/in302;Zoë Ng;zoe@example.org;50,00;-
Teilnehmer/in303;Li Wei;li1@example.org;8,33;-
Teilnehmer/in304;Li Wei;li2@example.org;;-
Teilnehmer/in305;Dan Fox;dan@example.org;;-
`)
	c.equal(names, []string{"Li Wei_303_assignsubmission_file/hw2-feedback.html", "Zoë Ng_302_assignsubmission_file/hw2-feedback.html"})
}

func TestMoodlesTimes(t *testing.T) {
	for text, want := range map[string]string{
		"Monday, 5 October 2026, 11:58 PM": "2026-10-05 23:58", "Monday, October 5, 2026, 12:05 AM": "2026-10-05 00:05",
		"mardi 3 mars 2026, 09:00": "2026-03-03 09:00", "martes, 6 de octubre de 2026, 14:30": "2026-10-06 14:30",
		"2026年10月5日 星期一 23:58": "2026-10-05 23:58", "-": "", "5/10/26, 23:58": "", "5 lokakuuta 2026, 23:58": "", "31 June 2026, 10:00": "",
	} {
		if got := wallTime(text); got != want {
			t.Errorf("%q is read as %q, not %q", text, got, want)
		}
	}
	const noon = "2026-10-06 12:00"
	for given, want := range map[*row]timing{
		{status: "Submitted for grading - Graded"}: {OnTime: true},
		{status: ""}: {},
		{status: "Submitted for grading - 2 days 3 hours late"}:                  {Late: true, LateBy: 51 * 3600},
		{status: "Zur Bewertung abgegeben - 2 Tage zu spät"}:                     {Late: true},
		{status: "Submitted for grading - 1 day late", due: "2026-10-06 13:00"}:  {Extended: "2026-10-06 13:00", OnTime: true},
		{status: "Abgegeben - Verlängert bis: Dienstag, 6. Oktober 2026, 11:00"}: {Extended: "2026-10-06 11:00", Late: true, LateBy: 3600},
	} {
		given.modified, want.Time = noon, noon
		if got := given.timing(); got != want {
			t.Errorf("%+v is read as %+v", given, got)
		}
	}
}

func TestPlainDownloads(t *testing.T) {
	for name, c := range map[string]struct{ download, want files }{
		"notebooks": {files{"week/ann.ipynb": "a", "week/bob_hw1 (1).ipynb": "b", "week/hw1.ipynb": "x", "week/list.txt": "x"}, files{"ann/hw1/ann.ipynb": "a", "bob/hw1/bob_hw1 (1).ipynb": "b"}},
		"folders":   {files{"ann/hw1.ipynb": "a", "ann/timestamp.txt": "t", `bob\hw1\hw1.ipynb`: "b", "bob/hw2/hw2.ipynb": "x"}, files{"ann/hw1/hw1.ipynb": "a", "ann/hw1/timestamp.txt": "t", "bob/hw1/hw1.ipynb": "b"}},
		"one":       {files{"late/ann/hw1.ipynb": "a"}, files{"ann/hw1/hw1.ipynb": "a"}},
		"zips":      {files{"ann.zip": zipOf(files{"hw1.ipynb": "a", "d": "x", "d/e": "e"})}, files{"ann/hw1/hw1.ipynb": "a", "ann/hw1/d/e": "e"}},
		"dated":     {files{"a_26_10_x.ipynb": "a", "b_26_10_x.ipynb": "b"}, files{"a_26_10_x/hw1/a_26_10_x.ipynb": "a", "b_26_10_x/hw1/b_26_10_x.ipynb": "b"}},
		"outside":   {files{"ann.ipynb": "a", "../../out.ipynb": "x", "/abs.ipynb": "x", `..\out.ipynb`: "x", "Ren\x82.ipynb": "r"}, files{"ann/hw1/ann.ipynb": "a", "René/hw1/René.ipynb": "r"}},
	} {
		t.Run(name, func(t *testing.T) {
			course := newCourse(t)
			course.collect("hw1", c.download, "")
			course.has("submitted/", c.want)
		})
	}
}

func TestAFolderAndStudentsWhomTheCourseKnows(t *testing.T) {
	c := newCourse(t)
	c.recorded = map[string]Person{"s02": {Name: "Bob Ray", Email: "bob@example.org"}}
	folder := filepath.Dir(c.temp("Ray, Bob.ipynb", "b"))
	c.must(os.Symlink(c.temp("solutions", "secret"), filepath.Join(folder, "link.ipynb")))
	jupytertest.Holds(t, c.collectFrom("hw1", folder, ""), "New (1): s02", `"link.ipynb": it is a link`)
	c.collect("hw2", files{"Robert Ray_7_assignsubmission_file/hw2.ipynb": "bb"}, "Identifier,Full name,Email address,Grade,Maximum Grade\nParticipant 7,Robert Ray,Bob@example.org,,10\n")
	c.has("submitted/", files{"s02/hw1/Ray, Bob.ipynb": "b", "s02/hw2/hw2.ipynb": "bb"})
	_, grades, names := c.giveBack("hw1", Marks{Grades: map[string]Grade{"s02": {Score: 4.5}}}, "", "")
	c.equal(grades, "id,name,email,score,max_score\ns02,Robert Ray,Bob@example.org,4.50,6\n")
	c.equal(names, []string{"s02/hw1-feedback.html"})
}

func TestWhatCannotBeCollectedIsRefused(t *testing.T) {
	c := newCourse(t)
	declaring := func(size uint64) string {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		entry, _ := w.CreateRaw(&zip.FileHeader{Name: "ann.ipynb", UncompressedSize64: size, CompressedSize64: 3})
		_, _ = entry.Write([]byte("abc"))
		_ = w.Close()
		return archive.String()
	}
	for archive, says := range map[string]string{
		declaring(3 << 30): "over the limit of 20,000 files or 2,000 MB", declaring(101 << 20): "over the limit of 500 files or 100 MB",
		zipOf(files{"ann.zip": declaring(101 << 20)}): "over the limit of 500 files", declaring(2): "cannot be read",
		zipOf(files{"ann.ipynb": "a"})[:40]: "no zip, or only a part of one", zipOf(files{}): "holds no work",
	} {
		jupytertest.Holds(t, c.collectFrom("hw1", c.temp("work.zip", archive), ""), says)
	}
	for roster, says := range map[string]string{"a,b\n1,2\n": "is not Canvas's", "name\nRen\xe9\n": "not UTF-8", "name\n": "lists no student"} {
		jupytertest.Holds(t, c.collect("hw1", files{"ann.ipynb": "a"}, roster), says)
	}
	if kept, _ := filepath.Glob(filepath.Join(c.dir, "submitted/*/*/*")); len(kept) > 0 {
		t.Errorf("the course holds %v", kept)
	}
}
