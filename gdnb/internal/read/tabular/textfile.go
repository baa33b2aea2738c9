package tabular

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gdnb/gdnb/gdnb/internal/base/wrongpath"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
)

// chunkSize is fixed, so that nothing depends on the number of threads, and
// small enough for a chunk to be parsed within a core's cache.
const chunkSize = 128 << 10

// A textFile is a source of separated or aligned text.
type textFile struct {
	file    *os.File
	length  int64 // when it was opened
	options settings
	dialect dialect
}

// Open finds the separator and the header of a text file. The path "-" is
// standard input. ctx interrupts every later pass too.
func Open(ctx context.Context, path string, options Options) (*Table, error) {
	origin := Origin{Name: path, Line: "line"}
	if path == "-" {
		origin.Name, path = "standard input", os.Stdin.Name()
	}
	t, err := newTable(ctx, origin, options)
	if err != nil {
		return nil, err
	}
	file, err := openSeekable(ctx, path)
	if err != nil {
		return nil, CannotRead(origin.Name, err)
	}
	length, _ := file.Seek(0, io.SeekEnd) // it is a regular file
	t.text = &textFile{file: file, length: length, options: t.options}
	t.source = t.text.batches
	head, numbersFrom, err := t.text.head()
	if err != nil {
		err = t.Errorf("%w", err)
	} else {
		err = t.findHeader(head, numbersFrom)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	if t.text.dialect.separator != ',' && t.text.dialect.spaces == 0 {
		t.usual = 0
	}
	return t, nil
}

// CannotRead words a failure to open a file.
func CannotRead(path string, err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		return fmt.Errorf("cannot read %s: it is a folder; name a file in it", path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		working, _ := os.Getwd() // without it the hint is only less useful
		return fmt.Errorf("cannot read %s: %w; %s", path, err, wrongpath.Hint(os.DirFS("/"), working, path))
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// openSeekable copies a pipe to a nameless temporary file, since a table may
// need more than one pass.
func openSeekable(ctx context.Context, path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file, nil
	}
	defer file.Close()
	spool, err := os.CreateTemp("", "gdnb-pipe-")
	if err != nil {
		return nil, err
	}
	os.Remove(spool.Name())
	copied := make(chan error, 1)
	go func() { // a read from a terminal cannot be interrupted, only abandoned
		_, err := io.Copy(spool, file)
		copied <- err
	}()
	select {
	case err = <-copied:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		spool.Close()
	}
	return spool, err
}

// A chunk is whole lines of UTF-8 that end in LF or CRLF.
type chunk struct {
	text []byte
	line int // of its first byte
	done float64
	last bool
}

var newline = []byte{'\n'}

// from leaves out what lies above a line.
func (c chunk) from(line int) chunk {
	for ; c.line < line && len(c.text) > 0; c.line++ {
		_, c.text, _ = bytes.Cut(c.text, newline)
	}
	return c
}

// eachChunk hands over the file's text from a line on. A chunk is valid until the next.
func (f *textFile) eachChunk(fromLine int, use func(chunk) error) error {
	raw, decoder := io.NewSectionReader(f.file, 0, f.length), f.options.encoding.NewDecoder()
	decoded := transform.NewReader(bufio.NewReaderSize(raw, chunkSize/2), unicode.BOMOverride(decoder))
	var buffer bytes.Buffer
	for line := 1; ; {
		_, err := io.CopyN(&buffer, decoded, chunkSize)
		last := err == io.EOF
		if err != nil && !last {
			return err
		}
		text := buffer.Next(wholeLines(buffer.Bytes(), last))
		if buffer.Len() > maxLine {
			return fmt.Errorf("line %d is longer than %d MB, the limit for a row", line, maxLine>>20)
		}
		replaceLoneCR(text)
		if err := cmp.Or(checkIsText(text, line), f.checkEncoding(text, line)); err != nil {
			return err
		}
		offset, _ := raw.Seek(0, io.SeekCurrent)
		c := chunk{text, line, float64(offset) / float64(f.length), last}
		line += bytes.Count(text, newline)
		if err := use(c.from(fromLine)); err != nil || last {
			return err
		}
	}
}

// wholeLines returns the length of the lines that are known to have ended.
func wholeLines(text []byte, isLast bool) int {
	if isLast {
		return len(text)
	}
	text = bytes.TrimSuffix(text, []byte{'\r'}) // it may be half a CRLF
	return bytes.LastIndexAny(text, "\r\n") + 1
}

func replaceLoneCR(text []byte) {
	for at := bytes.IndexByte(text, '\r'); at >= 0; at = bytes.IndexByte(text, '\r') {
		if at+1 == len(text) || text[at+1] != '\n' {
			text[at] = '\n'
		}
		text = text[at+1:]
	}
}

// checkIsText knows other kinds of file by their start.
func checkIsText(text []byte, line int) error {
	switch {
	case line > 1:
	case bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return errors.New("this is a workbook or a zip archive, not text: " +
			"a workbook's name must end in .xlsx, and a cell reads it with xlsx.Read")
	case bytes.HasPrefix(text, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("this is an old .xls workbook: save it as .xlsx or CSV")
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return errors.New("this file is compressed: unpack it with gunzip")
	case bytes.Count(text, []byte{0})*4 > len(text):
		return note.Refuse("this is not UTF-8 text").Try(": if its encoding is UTF-16, give", "Encoding", "utf-16le")
	}
	return nil
}

// checkEncoding reports the first line that did not decode.
func (f *textFile) checkEncoding(text []byte, line int) error {
	stated := f.options.Encoding
	if stated == "" && utf8.Valid(text) {
		return nil
	}
	for row := range bytes.Lines(text) {
		if stated == "" && !utf8.Valid(row) {
			return note.Refuse("line %v is not UTF-8 text", line).Try(": name the file's encoding, "+
				"often gbk for Chinese and windows-1252 for Western European, as in", "Encoding", "gbk")
		}
		if stated != "" && bytes.Contains(row, []byte(string(utf8.RuneError))) {
			return note.Refuse("line %v is not in the encoding %v", line, note.Plain(stated)).
				Try(": name another, as in", "Encoding", "utf-8")
		}
		line++
	}
	return nil
}

var spareTexts = sync.Pool{New: func() any { return new([]byte) }}

func (f *textFile) batches(fromLine int, send func(batch) error) error {
	var open []byte // a row whose quote the last chunk left open
	return f.eachChunk(fromLine, func(c chunk) error {
		line := c.line - bytes.Count(open, newline)
		text := spareTexts.Get().(*[]byte)
		*text = f.dialect.appendText(append((*text)[:0], open...), c.text)
		end, quoteErr := f.dialect.wholeRows(*text, line, c.last)
		open = append(open[:0], (*text)[end:]...)
		decode := func(into *block) error {
			defer spareTexts.Put(text)
			return f.dialect.parse((*text)[:end], line, into)
		}
		return cmp.Or(send(batch{decode, c.done}), quoteErr)
	})
}
