package relay

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// keptBytes is how much is shown of the start of a cell's text, and again of its end. Much more freezes JupyterLab.
const keptBytes = 50_000

// A piece is text on stdout or stderr.
type piece struct{ stream, text string }

// A longText passes on the start of what a cell prints, and keeps the end until the cell is over.
type longText struct {
	passed, leftOut int
	tail            []piece
	tailBytes       int
}

// add returns what to show at once.
func (l *longText) add(p piece) (shown []piece) {
	head := p.text[:cutPoint(p.text, keptBytes-l.passed)]
	l.passed += len(head)
	shown = append(shown, piece{p.stream, head})
	if head == p.text {
		return shown
	}
	p.text = p.text[len(head):]
	l.passed = max(l.passed, keptBytes)
	l.tail, l.tailBytes = append(l.tail, p), l.tailBytes+len(p.text)
	wasWhole := l.leftOut == 0
	for l.tailBytes > keptBytes {
		first := &l.tail[0]
		dropped := cutPoint(first.text, l.tailBytes-keptBytes)
		first.text = first.text[dropped:]
		l.tailBytes -= dropped
		l.leftOut += dropped
		if first.text == "" {
			l.tail = l.tail[1:]
		}
	}
	if wasWhole && l.leftOut > 0 {
		shown = append(shown, piece{"stdout", "\n… This cell prints too much to show. "})
	}
	return shown
}

// end returns the rest.
func (l *longText) end() []piece {
	if l.leftOut == 0 {
		return l.tail
	}
	var joined []piece // since a notebook takes far longer over a message than over a line
	for _, p := range l.tail {
		if last := len(joined) - 1; last >= 0 && joined[last].stream == p.stream {
			joined[last].text += p.text
		} else {
			joined = append(joined, p)
		}
	}
	notice := fmt.Sprintf("%s are left out here. …\n\n", words.Count(l.leftOut, "byte"))
	return append([]piece{{"stdout", notice}}, joined...)
}

// cutPoint returns where to cut a text after so many bytes: at a line's end if one is near, or else at a letter's.
func cutPoint(text string, bytes int) int {
	const near = 500
	if bytes <= 0 || bytes >= len(text) {
		return min(max(bytes, 0), len(text))
	}
	if end := strings.IndexByte(text[bytes-1:], '\n'); 0 <= end && end < near {
		return bytes + end
	}
	for bytes < len(text) && !utf8.RuneStart(text[bytes]) {
		bytes++
	}
	return bytes
}
