package tabular

import (
	"regexp"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/read/numeral"
)

// The separator and the header are judged by this much of the table,
// which may start this far into the file.
const (
	headLines     = 200
	headBytes     = 1 << 20
	preambleLines = 5000
)

// A preamble finds where rows of numbers begin, so that remarks above them,
// however many, have no say in the table's shape.
type preamble struct {
	lines    int
	run      int // the latest lines of numbers in a row. Once it is long enough, every line adds to it
	runStart int
}

// add takes each line that is not blank, and reports whether the head is complete.
func (p *preamble) add(line int, isNumbers func() bool) (enough bool) {
	const longEnough = 3
	p.lines++
	if p.run < longEnough && !isNumbers() {
		p.run = 0
	} else {
		p.run++
	}
	if p.run == 1 {
		p.runStart = line
	}
	return p.run >= headLines || p.run == 0 && p.lines >= preambleLines
}

// end is the line at which the numbers begin, or 0 if little lies above them or there are none.
func (p *preamble) end() int {
	if p.run < 2 || p.lines-p.run <= 3 {
		return 0
	}
	return p.runStart
}

// isLineOfNumbers is true of a line with two numbers or more, however they are parted.
func isLineOfNumbers(line string) bool {
	numbers := func(fields []string) (n int) {
		for _, field := range fields {
			_, form := numeral.Parse(strings.Trim(field, "\" \r\n"), '.')
			n += count(form&numeral.Number != 0)
		}
		return n
	}
	if commentMark.MatchString(line) {
		return false
	}
	if numbers(strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\t;,|，", r) })) >= 2 {
		return true
	}
	fields := strings.Fields(line)
	return 2*numbers(fields) >= max(len(fields), 4)
}

var commentMark = regexp.MustCompile(`^\s*(#+|%+|//|!|\*+|--)(\s|\pL)`)
