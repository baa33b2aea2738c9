package tabular

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// head chooses the file's dialect, and returns its first rows as read in it, and the end of its preamble.
func (f *textFile) head() (rows []Row, numbersFrom int, err error) {
	start, numbersFrom, err := f.start()
	if err != nil {
		return nil, 0, err
	}
	dialects := f.options.dialects
	// Excel's own way to name the separator.
	first, rest, _ := bytes.Cut(start.text, newline)
	if stated, ok := strings.CutPrefix(strings.Trim(string(first), "\"\r"), "sep="); ok && stated != "" {
		start.text, start.line = rest, start.line+1
		if named := dialectsFor(stated[:1]); f.options.Separator == "" && named != nil {
			dialects = named
		}
	}

	sample := start.from(numbersFrom - 1)
	best := try(dialects[0], sample, len(dialects) == 1)
	for _, d := range dialects[1:] {
		next := try(d, sample, false)
		// Spaces part words as well as fields, so they outdo tabs that fit only if those leave numbers joined.
		tabsFit := best.dialect == dialect{separator: '\t'} && best.fitting*10 >= best.rows*9
		spacesHelp := best.joined*2 >= best.fitting && next.fitting >= best.fitting
		if next.score > best.score && (d.spaces == 0 || !tabsFit || spacesHelp) {
			best = next
		}
	}
	f.dialect = best.dialect
	rows, err = f.dialect.rowsOf(start)
	if len(rows) < 2 && err != nil {
		return nil, 0, err
	}
	return rows, numbersFrom, nil
}

// start returns the first lines, from the header on if its line is given, and the end of their preamble.
func (f *textFile) start() (start chunk, numbersFrom int, err error) {
	var above preamble
	start.line = max(f.options.headerLine, 1)
	plainEnd := 0 // of a head with no preamble
	err = f.eachChunk(start.line, func(c chunk) error {
		for row := range bytes.Lines(c.text) {
			start.text = append(start.text, row...)
			if above.lines < headLines {
				plainEnd = len(start.text)
			}
			isNumbers := func() bool { return isLineOfNumbers(string(row)) }
			if len(bytes.TrimSpace(row)) > 0 && above.add(c.line, isNumbers) || len(start.text) >= headBytes {
				return errEnough
			}
			c.line++
		}
		start.last = c.last
		return nil
	})
	if above.end() == 0 && above.lines > headLines {
		start.text, start.last = start.text[:plainEnd], false
	}
	return start, above.end(), unlessEnough(err)
}

// A trial is the head of a file as one dialect reads it.
type trial struct {
	dialect dialect
	rows    int
	score   float64
	fitting int // rows of the usual width
	joined  int // rows with a cell that is several numbers
}

var joinedNumbers = regexp.MustCompile(`^\s*[-+]?[\d.]+([eE][-+]?\d+)? +[-+]?[\d.]+([eE][-+]?\d+)?( |$)`)

// try scores a dialect by the rows that it gives one width. Numbers among
// their cells count for it, and other separators left inside them against it.
func try(d dialect, sample chunk, isOnlyChoice bool) trial {
	rows, err := d.rowsOf(sample)
	result := trial{dialect: d, rows: len(rows)}
	// Rows hidden behind a broken quote still speak for their separator.
	if err != nil && d.spaces == 0 {
		rows, _ = d.rowsOf(chunk{text: bytes.ReplaceAll(sample.text, []byte{'"'}, nil)})
	}

	others := strings.ReplaceAll("\t;,|", string(d.separator), "")
	scores, counts := map[int]float64{}, map[int]int{}
	for _, row := range rows {
		width := len(row.Cells)
		if row.isBlank() || width == 1 && d.separator != ',' && !isOnlyChoice {
			continue
		}
		score, penalty, isJoined := 1.0, 0.0, false
		for i, cell := range row.Cells {
			if row.Forms[i]&numeral.Number != 0 {
				score += 1 / float64(width)
			} else if strings.ContainsAny(cell, others) {
				penalty = 0.5
			}
			isJoined = isJoined || row.Forms[i] == numeral.Text && d.spaces == 0 && joinedNumbers.MatchString(cell)
		}
		if isJoined {
			result.joined++
			penalty = 0.6
		}
		if d.spaces > 0 {
			penalty += 0.3
		}
		if width == 1 && !row.has(numeral.Number) {
			penalty += 0.4 // any line of prose is such a row
		}
		scores[width] += score - penalty
		counts[width]++
		if scores[width] > result.score {
			result.score, result.fitting = scores[width], counts[width]
		}
	}
	return result
}
