package notebook

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Differences lists the cells whose stored results are not those of a fresh run.
//
// It overlooks what differs between machines or runs of the same code: relative errors below
// roundOff, the last digit of a drawing's coordinates, ids, and the pixels of raster images,
// which depend on the installed fonts. Any other number, and any text, must be the same.
func Differences(stored, fresh *Notebook, roundOff float64) []string {
	if len(stored.Cells) != len(fresh.Cells) {
		return []string{"the number of cells differs"}
	}
	var differences []string
	for i := range stored.Cells {
		difference := firstDifference(stored.Cells[i].comparable(), fresh.Cells[i].comparable(), roundOff)
		if difference != "" {
			differences = append(differences, stored.describe(i)+": "+difference)
		}
	}
	return differences
}

var (
	svgURI    = regexp.MustCompile(`data:image/svg\+xml;base64,([A-Za-z0-9+/=]+)`)
	rasterURI = regexp.MustCompile(`(data:image/(?:png|gif|jpeg);base64,)[A-Za-z0-9+/=]+`)
	longID    = regexp.MustCompile(`\bid="([^"]{8,})"`)
	// A token is a number, or some of the text between numbers.
	token = regexp.MustCompile(`^(?:-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[-.]|[^-.\d]{1,40})`)
	// The attributes that place things in an SVG, up to the number in hand.
	inGeometry = regexp.MustCompile(`^(?:d|points|transform|values|[cdr]?[xy][12]?|r|width|height)="[^"]*$`)
)

// comparable writes out all of a cell's outputs as one text, with drawings decoded.
func (c Cell) comparable() string {
	var all strings.Builder
	for _, output := range joinStreams(c.Outputs) {
		fmt.Fprintf(&all, "\n[%s %s]\n", Text(output["output_type"]), Text(output["name"]))
		all.WriteString(Text(output["text"]) + Text(output["evalue"]))
		data, _ := output["data"].(map[string]any)
		for _, mime := range slices.Sorted(maps.Keys(data)) {
			fmt.Fprintf(&all, "\n[%s]\n", mime)
			if !strings.HasPrefix(mime, "image/") || mime == "image/svg+xml" {
				all.WriteString(Text(data[mime]))
			}
		}
	}
	text := svgURI.ReplaceAllStringFunc(all.String(), func(uri string) string {
		drawing, err := base64.StdEncoding.DecodeString(uri[strings.IndexByte(uri, ',')+1:])
		if err != nil {
			return uri
		}
		return string(drawing)
	})
	text = rasterURI.ReplaceAllString(text, "$1")
	for _, id := range longID.FindAllStringSubmatch(text, -1) {
		text = strings.ReplaceAll(text, id[1], "id")
	}
	return text
}

// firstDifference quotes both texts where they first differ, or returns "".
func firstDifference(stored, fresh string, roundOff float64) string {
	for i, j := 0, 0; i < len(stored) || j < len(fresh); {
		x, y := token.FindString(stored[i:]), token.FindString(fresh[j:])
		if x != y && !sameNumber(x, y, stored[:i], roundOff) {
			return fmt.Sprintf("stored %q, but a fresh run gives %q", around(stored, i), around(fresh, j))
		}
		i, j = i+len(x), j+len(y)
	}
	return ""
}

func around(text string, at int) string {
	return strings.ToValidUTF8(text[max(0, at-50):min(len(text), at+50)], "")
}

func sameNumber(stored, fresh, textBefore string, roundOff float64) bool {
	x, errX := strconv.ParseFloat(stored, 64)
	y, errY := strconv.ParseFloat(fresh, 64)
	if errX != nil || errY != nil {
		return false
	}
	const nearZero = 1e-10
	size := max(math.Abs(x), math.Abs(y))
	if size < nearZero || math.Abs(x-y) < roundOff*size {
		return true
	}
	equals := max(0, strings.LastIndex(textBefore, `="`))
	attribute := textBefore[strings.LastIndexAny(textBefore[:equals], " \n")+1:]
	const unseen = 0.11 // pixels
	return math.Abs(x-y) < unseen && inGeometry.MatchString(attribute)
}
