package lms

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

var (
	participantCell = regexp.MustCompile(`^\D+(\d+)$`)
	maximumCell     = regexp.MustCompile(`^\d+([.,]\d+)?$`)
	timeCell        = regexp.MustCompile(`^-$|\d{4}.*\d[:.]\d\d`)
	emailCell       = regexp.MustCompile(`^\S+@\S+$`)

	clock  = regexp.MustCompile(`(?i)(\d\d?):(\d\d)(?::\d\d)?\s*(?:([ap])\.?\s?m\b)?`)
	digits = regexp.MustCompile(`\d+`)
	lateBy = regexp.MustCompile(`((?:\d+ [a-z]+ )+)late\b`)
)

const (
	wallLayout = "2006-01-02 15:04"
	// A worksheet names no zone, so its times may be behind UTC by this much.
	farthestWest = 12 * time.Hour
)

// readMoodle finds each column by its heading, or else by its shape and place.
func (r *Roster) readMoodle() {
	r.system = moodle
	either := func(heading string, shaped int) int {
		if headed := r.headed(heading); headed >= 0 {
			return headed
		}
		return shaped
	}
	status := r.headed("Status", "Statut", "Estado", "Estatus", "Stato")
	group := r.headed("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep")
	last := r.shaped(max(2, status), maximumCell)
	if last >= 0 && r.shaped(last+1, maximumCell) == last+1 { // every grade is filled in
		last++
	}
	maximum := either("Maximum Grade", last)
	name, email := either("Full name", 1), either("Email address", r.shaped(1, emailCell))
	modified := either("Last modified (submission)", r.shaped(maximum+1, timeCell))
	graded := either("Last modified (grade)", r.shaped(max(maximum, modified)+1, timeCell))
	r.grade, r.maximum = either("Grade", maximum-1), r.all[0].cell(maximum)
	// Moodle would also import the feedback comments, which the worksheet has without their formatting.
	r.keep = slices.DeleteFunc(columnsBefore(len(r.headings)), func(column int) bool {
		return !slices.Contains([]int{0, name, email, r.grade, graded}, column)
	})
	r.rows = r.all
	for _, row := range r.rows {
		row.who = Person{Name: row.cell(name), Email: row.cell(email), Number: row.cell(r.headed("ID number"))}
		if name == status { // marking is anonymous
			row.who.Name = row.cell(0)
		}
		row.participant = participantCell.FindStringSubmatch(row.cell(0))[1]
		row.status, row.group = row.cell(status), row.cell(group)
		row.due = wallTime(row.cell(r.headed("Due date")))
		if text := row.cell(modified); hasDigit(text) && !strings.HasPrefix(row.status, "No submission") {
			row.modified = cmp.Or(wallTime(text), text)
		}
	}
}

// group returns the rows and the members of the one group whose folder would have this name.
func (r *Roster) group(folder string) (rows []*row, members []string) {
	for _, row := range r.rows {
		if same(letters(folder), letters(row.group)) {
			rows, members = append(rows, row), append(members, row.who.Name)
		}
	}
	if slices.ContainsFunc(rows, func(row *row) bool { return row.group != rows[0].group }) {
		return nil, nil
	}
	return rows, members
}

// shows reports whether the row is surely about the work that was collected.
func (r *row) shows(collected receipt) bool {
	if collected.Group != "" && collected.Group != r.group {
		return false
	}
	if then := cmp.Or(collected.Modified, collected.Time); then != "" {
		return r.modified == then
	}
	when, err := time.Parse(time.RFC3339, collected.Collected)
	if err != nil || r.modified == "" {
		return true // the teacher put it there, or it came by another route
	}
	modified, err := time.Parse(wallLayout, r.modified)
	return err == nil && modified.Add(farthestWest).Before(when)
}

// A status is like "Submitted for grading - 2 days late - Extension granted until: Monday, 5 October 2026, 1:00 PM".
// In any language, a part that has a date is an extension, and any other that has a number says how late the work is.
func (r *row) readStatus() (extension string, isLate bool) {
	for part := range strings.SplitSeq(r.status, " - ") {
		if timeCell.MatchString(part) {
			extension = part
		} else if hasDigit(part) {
			isLate = true
		}
	}
	return extension, isLate
}

// isDraft knows "Draft (not submitted)" and its translations by the brackets.
func (r *row) isDraft() bool {
	state, _, _ := strings.Cut(r.status, " - ")
	return strings.ContainsAny(state, "(（") || strings.HasPrefix(state, "Draft")
}

// deadline is the student's own, or "".
func (r *row) deadline() string {
	if extension, _ := r.readStatus(); extension != "" {
		return wallTime(extension)
	}
	return r.due
}

// hasTimeLeft reports whether the student's own deadline may be yet to come.
func (r *row) hasTimeLeft() bool {
	extension, _ := r.readStatus()
	deadline, err := time.Parse(wallLayout, r.deadline())
	if err != nil {
		return extension != ""
	}
	return deadline.Add(farthestWest).After(time.Now())
}

func (r *row) timing() timing {
	t := timing{Extended: r.deadline()}
	modified, err := time.Parse(wallLayout, r.modified)
	if err == nil {
		t.Time = r.modified
	}
	_, t.Late = r.readStatus()
	if deadline, other := time.Parse(wallLayout, t.Extended); err == nil && other == nil {
		// Both are in the worksheet's zone, whatever that is.
		over := int(modified.Sub(deadline).Seconds())
		t.Late = over > 0 || over == 0 && t.Late
		t.OnTime, t.LateBy = !t.Late, max(over, 0)
		return t
	}
	t.OnTime = !t.Late && r.status != ""
	if late := lateBy.FindStringSubmatch(r.status); late != nil {
		seconds := map[string]int{"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
		for pair := range slices.Chunk(strings.Fields(late[1]), 2) {
			t.LateBy += whole(pair[0]) * seconds[strings.TrimSuffix(pair[1], "s")]
		}
	}
	return t
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// wallTime reads a time such as "Monday, 5 October 2026, 11:58 PM", which names no zone, or returns "".
func wallTime(text string) string {
	at := clock.FindStringSubmatch(text)
	if at == nil {
		return ""
	}
	hour, minute := whole(at[1]), whole(at[2])
	if half := strings.ToLower(at[3]); half != "" {
		hour = hour%12 + 12*strings.Count(half, "p")
	} else if strings.ContainsAny(text, "午오") {
		return "" // a half of the day that is not read
	}
	numbers := digits.FindAllString(strings.Replace(text, at[0], " ", 1), -1)
	month := 0
	for _, word := range wordsOf(text) {
		month = cmp.Or(month, numeral.Month(word))
	}
	var year, day int
	switch {
	case month > 0 && len(numbers) == 2 && len(numbers[1]) == 4:
		day, year = whole(numbers[0]), whole(numbers[1])
	case month == 0 && len(numbers) == 3 && len(numbers[0]) == 4:
		year, month, day = whole(numbers[0]), whole(numbers[1]), whole(numbers[2])
	}
	t := time.Date(year, time.Month(month), day, hour, minute, 0, 0, time.UTC)
	if year == 0 || t.Day() != day || int(t.Month()) != month {
		return ""
	}
	return t.Format(wallLayout)
}

func whole(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
