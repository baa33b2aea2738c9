// Package lms moves work into a course from Canvas, Moodle or a plain folder, and grades back out.
//
// nbgrader's collector unpacks without limits and knows a student only by a pattern in a file's name,
// which in Moodle changes each week. So who a student is stays in a file in the student's own folder.
package lms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// The systems that work comes from.
const (
	canvas = "Canvas"
	moodle = "Moodle"
	plain  = "a plain list"
)

// A Class is the students of a course, with what is known of their work for one assignment.
type Class struct {
	dir, assignment string
	students        []*student
}

// OpenClass reads the students of the course in dir. Recorded is what the gradebook says of them.
func OpenClass(dir, assignment string, recorded map[string]Person) (*Class, error) {
	c := &Class{dir: dir, assignment: assignment}
	folders, _, err := disk.List(c.submitted())
	if err != nil {
		return nil, err
	}
	for _, id := range folders {
		s := &student{id: id}
		if err := c.load(s); err != nil {
			return nil, err
		}
		s.Person = s.or(recorded[id])
		c.students = append(c.students, s)
	}
	for id, p := range recorded {
		// One whose folder was renamed is in the gradebook under the old name until the next grading.
		if !slices.Contains(folders, id) && len(c.sharing(p)) == 0 {
			c.students = append(c.students, &student{Person: p, id: id})
		}
	}
	return c, nil
}

func ids(students []*student) (all []string) {
	for _, s := range students {
		all = append(all, s.id)
	}
	slices.Sort(all)
	return all
}

// Named returns the student whom the teacher means by a folder, a name, a login or an address.
func (c *Class) Named(text string) (string, error) {
	all, found := ids(c.students), ids(c.find(Person{Name: text}, true))
	switch {
	case slices.Contains(all, text):
		return text, nil
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return "", fmt.Errorf("%s could be %s: name one of these", words.Quote(text), words.List(found, "or"))
	}
	return "", fmt.Errorf("there is no student %s: the course has %s. For a new one, make the folder %s",
		words.Quote(text), cmp.Or(words.Names(all, 10), "none"), c.submitted("NAME"))
}

// those returns the students who match, less those who are known to be someone other than p.
func (c *Class) those(p Person, match func(*student) bool) []*student {
	differ := func(a, b string) bool { return a != "" && b != "" && !same(a, b) }
	return slices.DeleteFunc(slices.Clone(c.students), func(s *student) bool {
		return differ(p.CanvasID, s.CanvasID) || differ(p.Email, s.Email) || !match(s)
	})
}

// sharing returns the students who have p's Canvas number or address.
func (c *Class) sharing(p Person) []*student {
	if found := c.those(Person{}, func(s *student) bool { return same(p.CanvasID, s.CanvasID) }); len(found) > 0 {
		return found
	}
	return c.those(p, func(s *student) bool { return same(p.Email, s.Email) })
}

// find returns the students whom p could be, by a label or else by name.
// A name counts only if byName is set, as it is when nobody else in p's list has the same.
func (c *Class) find(p Person, byName bool) []*student {
	user, _, _ := strings.Cut(cmp.Or(p.Email, p.Login), "@")
	labels := []string{p.Login, p.Email, p.Number, p.CanvasID, user}
	if byName {
		labels = append(labels, p.Name)
	}
	isLabel := func(sign string) bool {
		return slices.ContainsFunc(labels, func(label string) bool { return same(sign, label) })
	}
	found := c.those(p, func(s *student) bool {
		return slices.ContainsFunc([]string{s.id, s.Login, s.Email, s.Number, s.CanvasID}, isLabel)
	})
	if len(found) > 0 || !byName {
		return found
	}
	return c.those(p, func(s *student) bool { return sameName(p.Name, s.Name) || sameName(p.Name, s.id) })
}

// similar returns the students who might have a name.
func (c *Class) similar(name string) []*student {
	return c.those(Person{}, func(s *student) bool { return similarName(name, s.Name) || similarName(name, s.id) })
}

// numbered returns the students whose work came with a participant's number in Moodle.
func (c *Class) numbered(participant string) []*student {
	return c.those(Person{}, func(s *student) bool { return same(participant, s.receipt.Participant) })
}

// identify returns the student whom p is, who may be a new one, or nil if nothing tells p from another.
// Among is the list that p is in, and participant is p's number in Moodle, if any.
func (c *Class) identify(p Person, among []Person, participant string) *student {
	isAlone := namesakes(p.Name, among) <= 1
	found := c.sharing(p)
	if len(found) == 0 {
		found = slices.DeleteFunc(c.numbered(participant), func(s *student) bool { return !overlap(p.Name, s.Name) })
	}
	if len(found) == 0 && !isAlone && p == (Person{Name: p.Name}) {
		return nil
	}
	if len(found) == 0 {
		found = c.find(p, isAlone)
	}
	if len(found) > 1 {
		return nil
	}
	if len(found) == 0 {
		return c.enrol(p)
	}
	s := found[0]
	if p.Email == "" && p.Login == "" {
		p.Name = cmp.Or(s.Name, p.Name) // a file's name spells it less well than a roster did
	}
	s.Person = p.or(s.Person)
	return s
}

func (c *Class) enrol(p Person) *student {
	base := folderName(cmp.Or(p.Login, p.Email, strings.Trim(p.Name+"-"+p.CanvasID, "-"), p.Number))
	s := &student{Person: p, id: base, isNew: true}
	for n := 2; slices.ContainsFunc(c.students, func(other *student) bool { return same(s.id, other.id) }); n++ {
		s.id = fmt.Sprint(base, "-", n)
	}
	c.students = append(c.students, s)
	return s
}

// match gives each row its student, where that is sure.
func (c *Class) match(r *Roster) error {
	var listed []Person
	for _, row := range r.rows {
		listed = append(listed, row.who)
	}
	count := map[*student]int{}
	for _, row := range r.rows {
		row.student = c.identify(row.who, listed, row.participant)
		count[row.student]++
	}
	for _, row := range r.rows {
		if row.student == nil || count[row.student] > 1 {
			row.student = nil
			continue
		}
		had := row.student.receipt.Participant
		if r.system == moodle && had != "" && had != row.participant {
			return fmt.Errorf("%s is the worksheet of another assignment: it has %s as participant %s, and %s had %s",
				r.path, row.student.id, row.participant, c.assignment, had)
		}
	}
	return nil
}
