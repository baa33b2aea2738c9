package lms

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const timestampFile = "timestamp.txt"

// A Download is the work of a class, in a zip or a folder.
type Download struct {
	*os.File
	listing
	system      string
	made        time.Time
	room        limit
	assignments []string
}

// A handIn is one student's part of a download.
type handIn struct {
	key     string // the student's, within the download
	who     Person
	student *student // once it is known
	files   []file
	fault   error // why it cannot be taken
	receipt
}

// OpenDownload lists a zip or a folder, and tells which system made it.
func OpenDownload(archive string, assignments []string) (d *Download, err error) {
	d = &Download{room: downloadLimit, assignments: assignments}
	if d.File, err = os.Open(archive); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", archive, errors.Unwrap(err))
	}
	info, err := d.Stat()
	if err == nil && info.IsDir() {
		d.listing, err = listFolder(archive)
	} else if err == nil {
		d.listing, err = listZip(d.File, info.Size())
	}
	if err == nil {
		err = d.room.take(d.files)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", archive, err), d.Close())
	}
	d.system, d.made = recognise(d.files), info.ModTime()
	return d, nil
}

var (
	canvasFile  = regexp.MustCompile(`^(?:(.*?)_)??(LATE_)?(\d+|anon_[0-9A-Za-z]{5})_(?:(\d+)_(.+)|(text|link)\.html)$`)
	moodlePath  = regexp.MustCompile(`(?:^|/)(([^/]*?)(?:_(\d+))?_assignsubmission_([a-z]+)(_?/|_))(.+)$`)
	browserCopy = regexp.MustCompile(`\s*\(\d+\)$`)
)

func recognise(files []file) string {
	fromCanvas, names := 0, map[string]string{}
	for _, f := range files {
		if moodlePath.MatchString(f.name) {
			return moodle
		}
		if parts := canvasFile.FindStringSubmatch(path.Base(f.name)); parts != nil {
			if name, seen := names[parts[3]]; seen && name != parts[1] {
				return plain // as with ann_2026_10_a.ipynb and bob_2026_10_a.ipynb, the number is not a student's
			}
			names[parts[3]] = parts[1]
			fromCanvas++
		}
	}
	if fromCanvas > 0 && 2*fromCanvas >= len(files) {
		return canvas
	}
	return plain
}

// MostlyNamedAfter reports whether most of the notebooks have in their names that of one of the teacher's,
// which are given without their extension.
func (d *Download) MostlyNamedAfter(teachers []string) bool {
	var stems []string
	for _, name := range teachers {
		stems = append(stems, regexp.QuoteMeta(name))
	}
	named := regexp.MustCompile(`(^|[^\pL\pN])(` + strings.Join(stems, "|") + `)([^\pL\pN]|$)`)
	notebooks := slices.DeleteFunc(slices.Clone(d.files), func(f file) bool { return !isNotebook(f.name) })
	others := slices.DeleteFunc(slices.Clone(notebooks), func(f file) bool { return named.MatchString(f.name) })
	return 2*len(others) < len(notebooks)
}

// handIns sorts the files by student, and lists those that belong to none.
func (d *Download) handIns(assignment string) (all []*handIn) {
	files := d.files
	if d.system == plain {
		files = d.withoutWrapping()
	}
	var pieces []*handIn
	for _, f := range files {
		if h, err := d.place(f, assignment); err != nil {
			d.leave(f.name, err.Error())
		} else {
			pieces = append(pieces, &h)
		}
	}
	// The latest comes first, and counts where two files have one name.
	slices.SortStableFunc(pieces, func(a, b *handIn) int { return cmp.Compare(b.FileID, a.FileID) })
	byKey := map[string]*handIn{}
	for _, h := range pieces {
		first := byKey[h.key]
		if first == nil {
			byKey[h.key] = h
			all = append(all, h)
			continue
		}
		first.files = append(first.files, h.files...)
		if first.File == "" && h.File != "" {
			first.Prefix, first.File = h.Prefix, h.File
		}
	}
	return slices.DeleteFunc(all, func(h *handIn) bool {
		stray := d.system == plain && !slices.ContainsFunc(h.files, file.isWork)
		if stray {
			d.leave(h.key, "there is no notebook under this name")
		}
		return stray
	})
}

// withoutWrapping takes off the folders around a plain download, but not that of its only student.
func (d *Download) withoutWrapping() []file {
	bare := withoutCommonFolder(d.files)
	if len(bare) == 0 || bare[0].name == d.files[0].name {
		return bare
	}
	namesStudent := func(f file) bool {
		return f.isWork() && (strings.Contains(f.name, "/") || d.studentIn(f.name) != "")
	}
	folders := strings.Split(strings.TrimSuffix(d.files[0].name, "/"+bare[0].name), "/")
	folders = slices.DeleteFunc(folders, func(name string) bool { return slices.Contains(d.assignments, name) })
	if len(folders) > 0 && !slices.ContainsFunc(bare, namesStudent) {
		for i := range bare {
			bare[i].name = folders[len(folders)-1] + "/" + bare[i].name
		}
	}
	return bare
}

// studentIn returns what is left of a file's name without its extension and an assignment's name.
func (d *Download) studentIn(name string) string {
	stem, _, found := strings.Cut(name, ".ipynb")
	if !found {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	stem = browserCopy.ReplaceAllString(stem, "")
	for _, assignment := range d.assignments {
		named := regexp.MustCompile(`(?i)(^|[ _-]+)` + regexp.QuoteMeta(assignment) + `([ _-]+|$)`)
		stem = named.ReplaceAllString(stem, "")
	}
	return stem
}

func (d *Download) place(f file, assignment string) (h handIn, err error) {
	h.System, h.Downloaded = d.system, d.made.UTC().Format(time.RFC3339Nano)
	switch d.system {
	case canvas:
		parts := canvasFile.FindStringSubmatch(path.Base(f.name))
		if parts == nil {
			return h, errors.New("it is not named as Canvas names a student's file")
		}
		h.key, h.who = parts[3], Person{Name: parts[1], CanvasID: parts[3]}
		h.Late, h.OnTime = parts[2] != "", parts[2] == ""
		if parts[6] != "" {
			h.fault = fmt.Errorf("it is a %s typed into Canvas, and no file", parts[6])
			return h, nil
		}
		h.FileID, _ = strconv.ParseUint(parts[4], 10, 64)
		h.Prefix, f.name = strings.TrimSuffix(path.Base(f.name), parts[5]), parts[5]
		if f.isWork() {
			h.File = f.name
		}
	case moodle:
		parts := moodlePath.FindStringSubmatch(f.name)
		if parts == nil {
			return h, errors.New("it is not named as Moodle names a student's file")
		}
		if parts[4] != "file" {
			return h, errors.New("it is a text typed into Moodle, and no file")
		}
		h.key, h.Participant = cmp.Or(parts[3], parts[2]), parts[3] // the default group has no number
		h.who, f.name = Person{Name: strings.ReplaceAll(parts[2], "_", " ")}, parts[6]
		if h.Participant != "" {
			h.Prefix = h.who.Name + strings.TrimPrefix(parts[1], parts[2])
		}
	default:
		student, inside, isFolder := strings.Cut(f.name, "/")
		if other, rest, ok := strings.Cut(inside, "/"); ok && slices.Contains(d.assignments, other) {
			if other != assignment {
				return h, errors.New("it is work for " + other)
			}
			inside = rest
		}
		if !isFolder {
			student, inside = d.studentIn(f.name), f.name
		}
		if letters(student) == "" {
			return h, errors.New("its name is no student's")
		}
		h.key, h.who, f.name = strings.ToLower(student), Person{Name: student}, inside
	}
	// The first is the student's own word for the time, and the second could pass for a receipt.
	if d.system != plain && f.name == timestampFile || slices.ContainsFunc(strings.Split(f.name, "/"), disk.IsClutter) {
		return h, fmt.Errorf("a file named %s is not taken from a student", words.Quote(f.name))
	}
	h.files = []file{f}
	return h, nil
}
