package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// Limits, all well above real use. Input past one is refused at once.
const (
	MaxColumns = 5000
	maxLine    = 4 << 20 // bytes in a row, line breaks in quotes included
)

// Options settle what a file leaves open. frame.Options describes them.
type Options struct {
	Encoding, Separator, Decimal, Header string
	Text                                 []string
	Skip, Keep                           string
	Missing, MissingAsCategory, Dates    []string
}

// settings are Options with their values parsed.
type settings struct {
	Options
	encoding   encoding.Encoding
	dialects   []dialect
	decimal    byte // 0 if the file is to decide
	headerLine int  // 0 if the file is to decide, or if there is no header
	skip, keep lineRanges
	missing    markers
}

// Check reports an option whose value means nothing.
func (o Options) Check() error {
	_, err := o.parse()
	return err
}

func (o Options) parse() (s settings, err error) {
	s = settings{Options: o, encoding: encoding.Nop, dialects: dialectsFor(o.Separator), missing: newMarkers(o.Missing)}
	if o.Encoding != "" {
		if s.encoding, err = htmlindex.Get(o.Encoding); err != nil {
			const usual = "utf-8, windows-1252, gbk, big5, shift_jis, euc-kr and utf-16le"
			return s, fmt.Errorf("there is no encoding %q; the usual ones are %s", o.Encoding, usual)
		}
	}
	s.decimal = decimalMarks[strings.ToLower(o.Decimal)]
	s.headerLine, err = strconv.Atoi(o.Header)
	switch {
	case s.dialects == nil:
		return s, fmt.Errorf("the separator must be one punctuation mark, tab or space, not %q", o.Separator)
	case o.Decimal != "" && s.decimal == 0:
		return s, fmt.Errorf("the decimal mark must be point or comma, not %q", o.Decimal)
	case o.Header != "" && !strings.EqualFold(o.Header, "none") && (err != nil || s.headerLine < 1):
		return s, fmt.Errorf("the header must be a line number from 1, or none, not %q", o.Header)
	}

	var ofSkip, ofKeep error
	s.skip, ofSkip = parseLines("skip", o.Skip)
	s.keep, ofKeep = parseLines("keep", o.Keep)
	for _, part := range slices.Concat(s.skip, s.keep) {
		if s.skip.has(part.first) && s.keep.has(part.first) {
			return s, fmt.Errorf("line %d cannot be both skipped and kept", part.first)
		}
	}
	return s, cmp.Or(ofSkip, ofKeep)
}

// dialectsFor lists the ways of parting fields that are worth trying, the likeliest first.
// It returns nil for a name that is no separator.
func dialectsFor(name string) []dialect {
	spaced := []dialect{{separator: '\t', spaces: 1}, {separator: '\t', spaces: 2}}
	name = strings.ToLower(name)
	name = cmp.Or(map[string]string{"tab": "\t", `\t`: "\t", "comma": ",", "semicolon": ";"}[name], name)
	separator, size := utf8.DecodeRuneInString(name)
	isMark := unicode.IsPunct(separator) && separator != '"' || unicode.IsSymbol(separator)
	switch {
	case name == "":
		return append([]dialect{{'\t', 0}, {';', 0}, {',', 0}, {'|', 0}, {'，', 0}}, spaced...)
	case name == "space" || name == " ":
		return spaced
	case name == "\t" || size == len(name) && separator != utf8.RuneError && isMark:
		return []dialect{{separator: separator}}
	}
	return nil
}

// lineRanges are lines as a user names them: "6,9-11".
type lineRanges []lineRange

type lineRange struct{ first, last int }

func parseLines(what, text string) (ranges lineRanges, err error) {
	text = strings.NewReplacer("–", "-", "，", ",").Replace(text)
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.Atoi(strings.TrimSpace(from))
		last, err2 := strconv.Atoi(strings.TrimSpace(to))
		if err1 != nil || err2 != nil || first < 1 || last < first {
			return nil, fmt.Errorf("the lines to %s must be numbers from 1 or ranges, such as 6,9-11, not %s",
				what, words.Quote(part))
		}
		ranges = append(ranges, lineRange{first, last})
	}
	return ranges, nil
}

func (r lineRanges) has(line int) bool {
	return slices.ContainsFunc(r, func(part lineRange) bool { return part.first <= line && line <= part.last })
}
