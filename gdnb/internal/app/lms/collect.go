package lms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// What became of a student's work, and what else the teacher should know.
const (
	isNew      = "New"
	isReplaced = "Handed in again"
	isSame     = "Unchanged"
	isOlder    = "Older than what the course has, so not taken"
	isStale    = "Changed since this download was made, so download the work again"
	isUntimed  = "Time not known, because no worksheet with readable dates was given"
	areSimilar = "Kept apart, though they may be one person"
	isAbsent   = "Nothing from"
)

// Notes are the students of whom each sentence is true.
type notes map[string][]string

func (n notes) add(what, student string) { n[what] = append(n[what], student) }

func (n notes) print(out io.Writer, sentences ...string) {
	for _, what := range sentences {
		if names := slices.Sorted(slices.Values(n[what])); len(names) > 0 {
			fmt.Fprintf(out, "  %s (%d): %s\n", what, len(names), strings.Join(names, "; "))
		}
	}
}

// Collect puts each student's work in submitted/STUDENT/ASSIGNMENT, and prints what it did.
// Work that it replaces goes to replaced/STUDENT/ASSIGNMENT/TIME.
func (c *Class) Collect(ctx context.Context, d *Download, roster *Roster, out io.Writer) error {
	handIns, err := roster.complete(d.handIns(c.assignment))
	if err != nil {
		return err
	}
	if err := c.match(roster); err != nil {
		return err
	}
	handIns, unplaced := c.assign(d, handIns, roster)
	if err := c.save(c.students...); err != nil {
		return err
	}
	said, placed := notes{}, 0
	isLate := "Late, says " + d.system
	for _, h := range handIns {
		if err := ctx.Err(); err != nil {
			return err
		}
		s := h.student
		contents, err := d.unpack(h)
		if err != nil {
			d.leave(s.id, err.Error())
			unplaced = append(unplaced, s)
			continue
		}
		what, err := c.store(s, h.receipt, contents)
		if err != nil {
			return fmt.Errorf("the work of %s cannot be put in the course: %w", s.id, err)
		}
		placed++
		said.add(what, s.id)
		if what == isSame { // the course may know more of its time than this download does
			h.timing, h.System = s.receipt.timing, s.receipt.System
		}
		if h.Late {
			said.add(isLate, s.id)
		}
		if h.System == moodle && h.Time == "" && !h.OnTime {
			said.add(isUntimed, s.id)
		}
		similar := ids(c.similar(h.who.Name))
		if len(similar) > 1 && s.isNew && !roster.isGiven() {
			said.add(areSimilar, words.List(similar, "and"))
		}
	}
	for _, s := range c.students {
		if slices.Contains(unplaced, s) {
			s.past.Unplaced = true
		} else if !c.hasWork(s) {
			said.add(isAbsent, s.id)
		}
	}
	if err := c.save(unplaced...); err != nil {
		return err
	}

	if placed > 0 {
		fmt.Fprintf(out, "Collected %s from %s\n", c.assignment, d.system)
	}
	said[areSimilar] = slices.Compact(slices.Sorted(slices.Values(said[areSimilar])))
	said.print(out, isNew, isReplaced, isSame, isOlder, isStale, isLate, isUntimed, areSimilar, isAbsent)
	for _, line := range d.leftOut {
		fmt.Fprintln(out, "  Not placed:", line)
	}
	if len(said[isReplaced]) > 0 {
		fmt.Fprintln(out, "Earlier versions are kept in", filepath.Join(c.dir, "replaced"))
	}
	if placed == 0 {
		return fmt.Errorf("%s holds no work that can be placed: it should be a download from Canvas or Moodle, "+
			"or hold notebooks or folders named by student", d.Name())
	}
	return nil
}

// complete adds to each hand-in what its row says. A Moodle group's becomes one for each member.
func (r *Roster) complete(handIns []*handIn) (all []*handIn, err error) {
	if r.system == plain || len(handIns) == 0 || handIns[0].System == plain {
		return handIns, nil
	}
	matched := false
	for _, h := range handIns {
		rows, members := r.group(h.who.Name)
		if len(rows) > 0 {
			h.Group, h.Members = rows[0].group, members
		} else if rows, err = r.rowsOf(h); err != nil {
			return nil, err
		}
		if len(rows) == 0 {
			all = append(all, h)
		}
		for _, row := range rows {
			own := *h
			own.who, own.Participant = row.who, row.participant
			if h.System == moodle {
				own.Modified, own.timing = row.modified, row.timing()
			}
			all = append(all, &own)
			matched = true
		}
	}
	if !matched && !strings.HasPrefix(handIns[0].who.CanvasID, "anon") {
		return nil, fmt.Errorf("%s lists nobody in the download: take both from the same course and assignment in %s",
			r.path, handIns[0].System)
	}
	return all, nil
}

func (r *Roster) rowsOf(h *handIn) (rows []*row, err error) {
	for _, row := range r.rows {
		numbered := same(h.Participant, row.participant)
		if same(h.who.CanvasID, row.who.CanvasID) || numbered && overlap(h.who.Name, row.who.Name) {
			rows = append(rows, row)
		} else if numbered && row.group == "" {
			return nil, fmt.Errorf("participant %s is %s in the download and %s in %s: "+
				"take the worksheet of the same assignment",
				h.Participant, words.Quote(h.who.Name), words.Quote(row.who.Name), r.path)
		}
	}
	return rows, nil
}

// assign returns the hand-ins that are surely one student's, and the students whom the others may belong to.
func (c *Class) assign(d *Download, handIns []*handIn, roster *Roster) (sure []*handIn, unsure []*student) {
	var everyone, known []Person
	for _, h := range handIns {
		everyone = append(everyone, h.who)
	}
	for _, s := range c.students {
		known = append(known, s.Person)
	}
	for _, h := range handIns {
		why := "several students have this name: tell them apart with --roster, or by login or address"
		hasOnlyName := h.System == moodle && !roster.isGiven() && len(c.numbered(h.Participant)) == 0
		switch {
		case h.System == moodle && h.Participant == "":
			why = "it is a group's work: give the grading worksheet with --roster"
		case hasOnlyName && namesakes(h.who.Name, known) > 1: // so it is left for the reason above
		case h.System == plain && roster.isGiven() && len(c.find(h.who, true)) == 0:
			why = "nobody in " + roster.path + " has this name, login or address"
		default:
			h.student = c.identify(h.who, everyone, h.Participant)
		}
		if h.student == nil {
			d.leave(strings.TrimSpace(h.who.String()+" "+h.Participant), why)
			unsure = append(unsure, c.similar(h.who.Name)...)
			continue
		}
		if i := slices.IndexFunc(sure, func(other *handIn) bool { return other.student == h.student }); i >= 0 {
			h.fault = errors.New("the download has work for this student under several names")
			sure[i].fault = h.fault
		}
		sure = append(sure, h)
	}
	return sure, unsure
}

// store compares work with what was collected before, and not with the folder, where the teacher may have mended it.
func (c *Class) store(s *student, now receipt, contents disk.Tree) (what string, err error) {
	old, sum := s.receipt, contents.Sum()
	isLast := len(old.Versions) > 0 && sum == old.Versions[len(old.Versions)-1]
	isTimed := now.Time != "" && old.Time != ""
	isLater := now.FileID > old.FileID || isTimed && now.Time > old.Time
	modified := cmp.Or(old.Modified, old.Time)
	hasChangedInMoodle := modified != "" && now.Modified != "" && now.Modified != modified
	switch {
	case now.FileID > 0 && now.FileID < old.FileID:
		return isOlder, nil
	case isLast && now.Downloaded == old.Downloaded && hasChangedInMoodle:
		what = isStale
	case isLast && (now.System == plain || now.Modified == "" && modified != ""): // this tells less than is known
		what = isSame
	case isLast:
		what = isSame
		s.receipt = now
		s.receipt.timing, s.receipt.Collected, s.receipt.Versions = old.timing, old.Collected, old.Versions
		s.receipt.Repeated = old.Repeated || isLater && old.System == now.System
		s.receipt.retime(now.timing)
	case isTimed && now.Time < old.Time, !isLater && slices.Contains(old.Versions, sum):
		return isOlder, nil
	default:
		now.Collected = time.Now().UTC().Format(time.RFC3339)
		now.Versions = append(old.Versions, sum)
		if now.System == plain { // such as work sent by e-mail, whose feedback still goes back through the system
			now.Prefix, now.File, now.Participant, now.FileID = old.Prefix, old.File, old.Participant, old.FileID
		}
		s.receipt = now
		contents[receiptFile] = disk.JSON(now)
		if what, err = c.replace(s, contents); err != nil {
			return "", err
		}
	}
	s.past.Unplaced = false
	return what, c.save(s)
}

// replace puts the work in its place only when it is whole.
func (c *Class) replace(s *student, contents disk.Tree) (what string, err error) {
	staged, target := filepath.Join(c.dir, ".gdnb", "staged", "collected"), c.submitted(s.id, c.assignment)
	defer os.RemoveAll(staged)
	if err := errors.Join(os.RemoveAll(staged), contents.Write(staged)); err != nil {
		return "", err
	}
	if !c.hasWork(s) {
		return isNew, os.Rename(staged, target)
	}
	aside := filepath.Join(c.dir, "replaced", s.id, c.assignment, time.Now().UTC().Format("20060102-150405.000"))
	if err := disk.Move(target, aside); err != nil {
		return "", err
	}
	return isReplaced, os.Rename(staged, target)
}
