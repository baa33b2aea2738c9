package tabular

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"unicode/utf8"
)

// A dialect is a way of parting a line into fields.
type dialect struct {
	separator rune
	// spaces, if not 0, makes a separator of every run of that many spaces or more.
	spaces int
}

// appendText appends whole lines, with aligned text rewritten as tab-separated.
func (d dialect) appendText(to, lines []byte) []byte {
	if d.spaces == 0 {
		return append(to, lines...)
	}
	for line := range bytes.Lines(lines) {
		quoted, gap, last := false, 0, byte('\t')
		for _, c := range bytes.TrimSpace(line) {
			switch {
			case !quoted && c == ' ':
				gap++
				continue
			case !quoted && c == '\t':
				gap += d.spaces
				continue
			case gap >= d.spaces:
				to, last = append(to, '\t'), '\t'
			case gap > 0:
				to, last = append(to, ' '), ' '
			}
			if c == '"' && (quoted || last == '\t' || last == '"') {
				quoted = !quoted
			}
			to, gap, last = append(to, c), 0, c
		}
		to = append(to, '\n')
	}
	return to
}

// wholeRows returns the length of the rows in text whose quotes are closed,
// so that each stretch of a file can have an encoding/csv reader of its own.
// Those readers are lenient, to let in 5" nails; the faults that they would
// then swallow rows for are reported here. Spaces around a quoted field are
// moved inside its quotes.
func (d dialect) wholeRows(text []byte, line int, last bool) (int, error) {
	separator := utf8.AppendRune(nil, d.separator)
	lineOf := func(at int) int { return line + bytes.Count(text[:at], newline) }
	rowStart := 0
	for at := 0; ; {
		open := bytes.IndexByte(text[at:], '"')
		if open < 0 {
			return len(text), nil
		}
		if end := bytes.LastIndexByte(text[at:at+open], '\n'); end >= 0 {
			rowStart = at + end + 1
		}
		open += at
		before := bytes.TrimRight(text[rowStart:open], " ")
		if len(before) > 0 && !bytes.HasSuffix(before, separator) {
			at = open + 1
			continue
		}
		text[open], text[rowStart+len(before)] = ' ', '"'

		shut := closingQuote(text, open+1)
		if shut < 0 {
			if last || len(text)-rowStart > maxLine {
				return rowStart, fmt.Errorf("line %d opens a quote that is never closed", lineOf(open))
			}
			return rowStart, nil
		}
		after := bytes.TrimLeft(text[shut+1:], " ")
		if len(after) > 0 && after[0] != '\n' && after[0] != '\r' && !bytes.HasPrefix(after, separator) {
			const rule = `a field that starts with " must end with one, and a " inside it is written ""`
			return rowStart, fmt.Errorf("line %d has a stray quote: %s", lineOf(open), rule)
		}
		at = len(text) - len(after)
		text[shut], text[at-1] = ' ', '"'
	}
}

func closingQuote(text []byte, at int) int {
	for {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		at += next
		if at+1 == len(text) || text[at+1] != '"' {
			return at
		}
		at += 2
	}
}

// rowsOf returns the rows of a chunk, as far as its first fault.
func (d dialect) rowsOf(c chunk) ([]Row, error) {
	text, parsed := d.appendText(nil, c.text), newBlock('.')
	end, quoteErr := d.wholeRows(text, c.line, c.last)
	err := d.parse(text[:end], c.line, parsed)
	return parsed.rows, cmp.Or(quoteErr, err)
}

// parse adds the records of text, which starts at line, to a block.
func (d dialect) parse(text []byte, line int, into *block) error {
	into.reserve(bytes.Count(text, []byte(string(d.separator))) + bytes.Count(text, newline))
	records := csv.NewReader(bytes.NewReader(text))
	records.Comma, records.FieldsPerRecord = d.separator, -1
	records.LazyQuotes, records.ReuseRecord = true, true
	for {
		next := text[records.InputOffset():]
		cells, err := records.Read()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		within, _ := records.FieldPos(0)
		into.add(line+within-1, cells, nil)
		into.rows[len(into.rows)-1].afterBlank = next[0] == '\n' || next[0] == '\r'
	}
}
