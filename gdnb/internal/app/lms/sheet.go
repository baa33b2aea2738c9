package lms

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// A sheet is a roster whose grades are being filled in. This file decides what each row gets.
type sheet struct {
	Marks
	class    *Class
	roster   *Roster
	maximum  float64
	unlisted []string // the students who have work and no row

	filled   []*student
	feedback disk.Tree
	notes    notes
}

func (s *sheet) fill() (err error) {
	r, most := s.roster, 0.0
	for id, grade := range s.Grades {
		most = max(most, grade.Max)
		if !slices.ContainsFunc(r.rows, func(row *row) bool { return row.student != nil && row.student.id == id }) {
			s.unlisted = append(s.unlisted, id)
			s.notes.add("No grade returned, since "+r.path+" has no row that is surely theirs", id)
		}
	}
	if r.system == plain {
		r.addScoreColumns(most)
	}
	s.maximum, err = number(r.maximum)
	if r.system != plain && (err != nil || s.maximum == 0) {
		return fmt.Errorf("%s gives no points for the assignment: have %s grade it in points, then download it again",
			r.path, r.system)
	}
	if len(s.unlisted) == len(s.Grades) {
		return fmt.Errorf("%s lists nobody who handed in %s: is it from the same course? If so, collect again with it",
			r.path, s.class.assignment)
	}
	s.shareInGroups()
	for _, row := range r.rows {
		if row.student == nil {
			s.notes.add("Left as it was, since the row could be that of several students", row.who.String())
		} else if why := s.doubt(row); why != "" {
			s.notes.add("Left as it was, since "+why, row.student.id)
		} else {
			s.enter(row)
		}
	}
	return nil
}

// shareInGroups lets the teacher mark a Moodle group's work once: a member who waits gets a marked member's grade.
func (s *sheet) shareInGroups() {
	s.Grades = maps.Clone(s.Grades)
	for _, member := range s.class.students {
		if member.receipt.Group == "" || !s.Grades[member.id].Waits {
			continue
		}
		marked := ids(s.class.those(Person{}, func(other *student) bool {
			grade, handedIn := s.Grades[other.id]
			mine, theirs := member.receipt, other.receipt
			isSameWork := mine.Group == theirs.Group && slices.Equal(mine.Versions, theirs.Versions)
			return handedIn && isSameWork && !grade.Waits && grade.Withheld == ""
		}))
		if len(marked) > 0 {
			s.Grades[member.id] = s.Grades[marked[0]]
			s.notes.add("Given the grade of "+marked[0]+", whose group's work you marked", member.id)
		}
	}
}

// doubt says why a row cannot be given a grade, or returns "".
func (s *sheet) doubt(row *row) string {
	owner := row.student
	grade, handedIn := s.Grades[owner.id]
	similar := slices.DeleteFunc(ids(s.class.similar(row.who.Name)), func(id string) bool {
		return !slices.Contains(s.unlisted, id)
	})
	switch {
	case len(similar) > 0:
		return "the work of " + words.List(similar, "or") + " may be by the same person"
	case row.isDraft():
		return "the work is a draft, and was not submitted"
	case !handedIn && row.modified != "":
		return "Moodle has work that is not collected"
	case owner.past.Unplaced && (!handedIn || owner.receipt.Collected != ""):
		return "collect could not place something that may be theirs, such as a typed entry"
	case handedIn && s.roster.system == moodle && !row.shows(owner.receipt):
		return "the worksheet may show other work than was collected, such as newer work: download and collect again"
	case grade.Waits:
		return "the work waits for your marks in Formgrader"
	case handedIn:
		return grade.Withheld
	case row.cell(s.roster.grade) != "":
		return "there is a grade and no work"
	case s.roster.system == canvas && slices.ContainsFunc(s.roster.rows, s.hasGroupsFile):
		return "there is no work of their own: Canvas copies one member's grade to the rest of a group"
	case row.hasTimeLeft() || slices.Contains(s.StillOpen, "") || slices.Contains(s.StillOpen, owner.id):
		return "there is no work and the deadline is yet to come"
	case len(s.unlisted) > 0 && owner.isNew:
		return "the row may belong to work that has none"
	case !s.MissingZero:
		return "there is no work; --missing-zero writes 0"
	}
	return ""
}

// hasGroupsFile reports whether a row's file has another name than its student's, as Canvas names a group's.
func (s *sheet) hasGroupsFile(row *row) bool {
	if row.student == nil {
		return false
	}
	// Older versions of Canvas drop a letter that has an accent.
	ascii := func(name string) string {
		return only(letters(name), func(r rune) bool { return r <= unicode.MaxASCII })
	}
	parts := canvasFile.FindStringSubmatch(row.student.receipt.Prefix + "file")
	return parts != nil && ascii(parts[1]) != ascii(row.who.Name) && !similarName(parts[1], row.who.Name)
}

// enter writes the student's grade and adds the feedback, unless the teacher's grade is there.
func (s *sheet) enter(row *row) {
	r, owner := s.roster, row.student
	grade, handedIn := s.Grades[owner.id]
	scaled := grade.Score * s.maximum / cmp.Or(grade.Max, 1)
	if scaled > s.maximum+0.005 && r.system == moodle {
		scaled = s.maximum
		s.notes.add("Extra credit cut to the maximum, since Moodle takes no more", owner.id)
	}
	old, text := row.cell(r.grade), r.format(scaled)
	both := fmt.Sprintf("%s (yours %s, gdnb's %s)", owner.id, old, text)
	switch {
	case old == "" || r.displays(old, text) || r.displays(old, owner.past.Returned) || owner.past.Roster == r.sum:
		owner.past.Roster = r.sum
	case s.Overwrite:
		s.notes.add("Overwritten", both)
	default:
		s.notes.add("Left as it was, since you entered a grade; --overwrite replaces it", both)
		return
	}
	row.cells[r.grade] = text
	owner.past.Returned = text
	s.filled = append(s.filled, owner)
	if !handedIn {
		s.notes.add("Given 0, since there is no work", owner.id)
		return
	}
	if owner.receipt.Prefix == "" && r.system != plain {
		s.notes.add("Feedback to send by hand, since "+r.system+" gave the work no number", owner.id)
	}
	maps.Copy(s.feedback, owner.feedbackFiles(grade.Feedback))
}

// displays reports whether a cell is a grade that gdnb wrote, as the system would show it.
func (r *Roster) displays(cell, written string) bool {
	shown, err := number(cell)
	value, other := number(written)
	if err != nil || other != nil {
		return false
	}
	rounding := 0.005
	if r.system == moodle { // it shows a grade with as many decimals as the maximum
		_, decimals, _ := strings.Cut(strings.ReplaceAll(r.maximum, ",", "."), ".")
		rounding = []float64{0.5, 0.05, 0.005}[min(len(decimals), 2)]
	}
	return shown-rounding <= value && value < shown+rounding
}
