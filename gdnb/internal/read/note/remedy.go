package note

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// lists are the options that take several values.
var lists = []string{"Text", "Missing", "MissingAsCategory", "Dates", "Drop"}

// spell writes the remedy so that it can be pasted as it stands.
func (r Remedy) spell(audience Audience) string {
	isList, value := slices.Contains(lists, r.Option), r.Values[0]
	switch {
	case audience == Notebook && r.Option == "Sheet":
		return strconv.Quote(value) + " as the second argument of xlsx.Read"
	case audience == Notebook && r.Option == "Drop":
		return "the features by name"
	case audience == Notebook && isList:
		return fmt.Sprintf("frame.Options{%s: %#v}", r.Option, r.Values)
	case audience == Notebook:
		return fmt.Sprintf("frame.Options{%s: %q}", r.Option, value)
	case isList: // pflag reads a list as a line of CSV
		var line strings.Builder
		_ = csv.NewWriter(&line).WriteAll([][]string{r.Values})
		value = strings.TrimSuffix(line.String(), "\n")
	}
	if strings.ContainsFunc(value, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-,.:", r)
	}) {
		value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	}
	flag := "-"
	for _, letter := range r.Option {
		if unicode.IsUpper(letter) {
			flag += "-"
		}
		flag += string(unicode.ToLower(letter))
	}
	return flag + " " + value
}
