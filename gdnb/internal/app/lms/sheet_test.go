package lms

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/dev/jupytertest"
)

const (
	headings = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n"
	monday   = `"Monday, 5 October 2020, 5:00 PM"`
)

func TestMoodleGroups(t *testing.T) {
	c, sheet := newCourse(t), headings
	for i, member := range [][2]string{{"ann", "Red_team"}, {"bob", "Red_team"}, {"eve", "Default group"}} {
		sheet += fmt.Sprintf("Participant %d,%s,%[2]s@example.org,Submitted for grading,%s,,6,%s,-\n", i+1, member[0], member[1], monday)
	}
	// A group's number may also be a participant's.
	download := files{"Red team_3_assignsubmission_file/hw1.ipynb": "r", "Default group_assignsubmission_file/hw1.ipynb": "d"}
	jupytertest.Holds(t, newCourse(t).collect("hw1", download, ""), "a group's work: give the grading worksheet")
	jupytertest.Holds(t, c.collect("hw1", download, sheet), "New (3)")
	c.has("submitted/", files{
		"ann@example.org/hw1/hw1.ipynb": "r", "bob@example.org/hw1/hw1.ipynb": "r", "eve@example.org/hw1/hw1.ipynb": "d",
	})
	c.equal(c.student("bob@example.org", "hw1").receipt.Members, []string{"ann", "bob"})

	// The teacher has marked the work of one member.
	marks := Marks{Grades: map[string]Grade{
		"ann@example.org": {Score: 3, Waits: true}, "bob@example.org": {Score: 5}, "eve@example.org": {Score: 1},
	}}
	said, grades, names := c.giveBack("hw1", marks, sheet, "")
	jupytertest.Holds(t, grades, "ann@example.org,5.00", "bob@example.org,5.00", "eve@example.org,1.00")
	jupytertest.Holds(t, said, "Feedback to send by hand, since Moodle gave the work no number (1): eve@")
	c.equal(names, []string{"Red team_3_assignsubmission_file/hw1-feedback.html", "eve@example.org/hw1-feedback.html"})
	_, grades, _ = c.giveBack("hw1", marks, strings.Replace(sheet, "Red_team", "Blue", 1), "")
	jupytertest.Holds(t, grades, "ann@example.org,,", "bob@example.org,5.00")
}

func TestOnlyGdnbsLastGradeIsReplaced(t *testing.T) {
	c := newCourse(t)
	sheet := func(grade string) string {
		return headings + "Participant 1,Ann,ann@example.org,Submitted for grading,," + grade + ",10.0," + monday + ",-\n"
	}
	c.collect("hw1", files{"Ann_1_assignsubmission_file/hw1.ipynb": "a"}, sheet(""))
	for _, step := range []struct {
		found string
		score float64
		want  string
	}{
		{"", 5, "8.33"}, {"8.3", 4, "6.67"}, {"8.3", 4, "6.67"}, // the same command again
		{"6.7", 6, "10.00"}, {"8.3", 6, "8.3"}, {"9.0", 6, "9.0"},
	} {
		marks := Marks{Grades: map[string]Grade{"ann@example.org": {Score: step.score}}}
		_, grades, _ := c.giveBack("hw1", marks, sheet(step.found), "")
		jupytertest.Holds(t, grades, "ann@example.org,"+step.want+",-")
	}
}

func TestNewerWorkNeedsANewDownload(t *testing.T) {
	c, download := newCourse(t), files{"Ann_1_assignsubmission_file/hw1.ipynb": "a"}
	first := headings + "Participant 1,Ann,ann@example.org,Submitted for grading,,,6," + monday + ",-\n"
	second := strings.NewReplacer("5:00", "9:00", "grading", "grading - 3 hours late").Replace(first)
	marks := Marks{Grades: map[string]Grade{"ann@example.org": {Score: 6}}}
	archive := c.temp("work.zip", zipOf(download))
	c.collectFrom("hw1", archive, first)
	jupytertest.Holds(t, c.collectFrom("hw1", archive, second), isStale)
	said, _, _ := c.giveBack("hw1", marks, second, "")
	jupytertest.Holds(t, said, "0 of 1 row", "newer work")

	// The new download has the same work, which was on time.
	c.must(os.Chtimes(archive, time.Time{}, time.Now().Add(time.Hour)))
	jupytertest.Holds(t, c.collectFrom("hw1", archive, second), "Unchanged")
	said, _, _ = c.giveBack("hw1", marks, second, "")
	jupytertest.Holds(t, said, "1 of 1 row")
	c.equal(c.student("ann@example.org", "hw1").receipt.timing, timing{Time: "2020-10-05 17:00", OnTime: true})
}

func TestCanvasGetsBackAZipForAZip(t *testing.T) {
	c := newCourse(t)
	c.collect("hw1", files{"leeann_11_501_all.zip": zipOf(files{"hw1.ipynb": "a"}), "leeann_11_502_data.csv": "1"}, gradebook)
	returned := c.student("ann", "hw1").feedbackFiles(disk.Tree{"hw1": []byte("page")})
	content := returned["leeann_11_501_all.zip"]
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	c.must(err)
	c.equal(archive.File[0].Name, "hw1-feedback.html")
}

func TestTheLastMarkOfANumberIsItsDecimalMark(t *testing.T) {
	for text, want := range map[string]float64{"10": 10, "10.000": 10, "10,00000": 10, "1,000.50": 1000.5, "1 000,5": 1000.5} {
		if got, err := number(text); got != want || err != nil {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
}
