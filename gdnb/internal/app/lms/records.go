package lms

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// The hidden files below submitted/. They move with a folder that the teacher renames.
const (
	cardFile    = ".student.json"   // a Person
	historyFile = ".history.json"   // a history for each assignment
	receiptFile = ".collected.json" // a receipt, beside the work
)

// A student is all that the course remembers of one.
type student struct {
	Person
	id      string             // the name of the folder
	isNew   bool               // whether the course did not know the student when it was opened
	receipt receipt            // of the assignment in hand
	past    history            // of that assignment
	pasts   map[string]history // by assignment, as they are on disk
}

// A Person is who a student is.
type Person struct {
	Name     string `json:"name,omitempty"`
	Email    string `json:"email,omitempty"`
	Login    string `json:"login,omitempty"`
	Number   string `json:"number,omitempty"` // the school's own
	CanvasID string `json:"canvas_id,omitempty"`
}

// or fills in what p lacks.
func (p Person) or(q Person) Person {
	return Person{
		Name: cmp.Or(p.Name, q.Name), Email: cmp.Or(p.Email, q.Email), Login: cmp.Or(p.Login, q.Login),
		Number: cmp.Or(p.Number, q.Number), CanvasID: cmp.Or(p.CanvasID, q.CanvasID),
	}
}

func (p Person) String() string { return cmp.Or(p.Name, p.Login, p.Email, p.CanvasID, p.Number) }

// A receipt says how a student's work came in. Grading reads its timing and its members.
type receipt struct {
	System      string   `json:"system"`
	Prefix      string   `json:"prefix,omitempty"` // what the name of a file must begin with to be taken back
	File        string   `json:"file,omitempty"`   // the student's file, whose name Canvas gives to the feedback
	Participant string   `json:"participant,omitempty"`
	Group       string   `json:"group,omitempty"`
	Members     []string `json:"members,omitempty"`
	FileID      uint64   `json:"file_id,omitempty"`    // Canvas's, which grows with time
	Modified    string   `json:"modified,omitempty"`   // when Moodle last saw the work change
	Repeated    bool     `json:"repeated,omitempty"`   // whether the same work was handed in again later
	Downloaded  string   `json:"downloaded,omitempty"` // the time of the download's file
	timing
	Collected string   `json:"collected"`
	Versions  []string `json:"versions"` // a sum of each that was collected, the present one last
}

// A timing is what the system says of when work came. It may say neither that it was on time nor that it was late.
type timing struct {
	Time     string `json:"time,omitempty"`     // this and the next name no zone
	Extended string `json:"extended,omitempty"` // the student's own deadline
	OnTime   bool   `json:"on_time,omitempty"`
	Late     bool   `json:"late,omitempty"`
	LateBy   int    `json:"late_by,omitempty"` // seconds
}

// retime takes the system's present word. But handing in the same work again does not make it late.
func (r *receipt) retime(now timing) {
	if now.OnTime || !r.Repeated {
		r.timing = now
	}
}

// A history is what collect and return remember of one student and assignment, with or without work.
type history struct {
	Unplaced bool   `json:"unplaced,omitempty"` // whether the last download had something that may be theirs
	Returned string `json:"returned,omitempty"` // the grade that gdnb last wrote
	Roster   string `json:"roster,omitempty"`   // the sum of the file in which it found no grade of the teacher's
}

func (c *Class) submitted(parts ...string) string {
	return filepath.Join(c.dir, "submitted", filepath.Join(parts...))
}

func (c *Class) hasWork(s *student) bool { return disk.Exists(c.submitted(s.id, c.assignment)) }

// load reads the records in a student's folder, which may have none.
func (c *Class) load(s *student) error {
	records := map[string]any{cardFile: &s.Person, historyFile: &s.pasts, c.assignment + "/" + receiptFile: &s.receipt}
	for name, value := range records {
		path := c.submitted(s.id, name)
		if err := disk.ReadJSON(path, value); err != nil {
			return fmt.Errorf("%s is damaged or cannot be read (%w): delete it, and collect again", path, err)
		}
	}
	s.past = s.pasts[c.assignment]
	return nil
}

// save makes the students' folders, and brings their records up to date.
func (c *Class) save(students ...*student) error {
	for _, s := range students {
		records := map[string]any{cardFile: s.Person}
		if s.past != s.pasts[c.assignment] {
			if s.pasts == nil {
				s.pasts = map[string]history{}
			}
			s.pasts[c.assignment] = s.past
			records[historyFile] = s.pasts
		}
		if s.receipt.System != "" {
			records[c.assignment+"/"+receiptFile] = s.receipt
		}
		for name, value := range records {
			if err := disk.Write(c.submitted(s.id, name), disk.JSON(value)); err != nil {
				return err
			}
		}
	}
	return nil
}
