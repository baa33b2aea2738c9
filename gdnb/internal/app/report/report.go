// Package report writes a fit as one HTML page that needs no script, no network and no Jupyter.
package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/app/fitfile"
	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

//go:embed *.html report.css
var files embed.FS

// page is what the template sees.
type page struct {
	*fitfile.Result
	Target                      string
	Classes, Percentages, Dates []string
	coefficients
	charts
}

// HasMomentum reports whether the loss may ripple.
func (p page) HasMomentum() bool {
	switch p.Run.Settings.Rule.(type) {
	case gdnb.Momentum, gdnb.Nesterov:
		return true
	}
	return false
}

// HTML is the report on a result that was made with Request.ForReport.
func HTML(r *fitfile.Result) (_ []byte, err error) {
	defer misuse.Recover(&err)
	layout, err := template.New("report.html").Funcs(template.FuncMap{
		"number": number, "abs": math.Abs, "factor": factor, "percent": words.Percent,
		"grouped": words.Whole, "counted": words.Count, "r2": fitfile.R2Text, "sentence": sentence,
	}).ParseFS(files, "*")
	if err != nil {
		return nil, err
	}
	p := page{Result: r, Target: r.Model.Target(), Classes: r.Score.Names, charts: draw(r)}
	p.Percentages, p.Dates = specialColumns(r)
	if r.Fitted().IsLine() {
		p.coefficients = newCoefficients(r)
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, p); err != nil {
		return nil, err
	}
	return append(html.Bytes(), seal(html.Bytes())...), nil
}

// seal is a report's last line, by which IsUnedited knows it.
func seal(page []byte) []byte {
	return fmt.Appendf(nil, "<!-- gdnb fit %x -->\n", sha256.Sum256(page))
}

// IsUnedited reports whether content is a report as HTML made it.
func IsUnedited(content []byte) bool {
	end := len(content) - len(seal(nil))
	return end > 0 && bytes.Equal(content[end:], seal(content[:end]))
}

func number(digits int, x float64) string {
	if math.IsNaN(x) {
		return "–"
	}
	return words.Signs(words.Number(x, digits))
}

// factor writes eˣ, with the digits that tell it from 1.
func factor(x float64) string {
	return number(4+int(max(0, min(-math.Log10(math.Abs(x)), 12))), math.Exp(x))
}

// sentence makes one of a note, which is worded to follow "warning:".
func sentence(note string) string {
	first, size := utf8.DecodeRuneInString(note)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(note[size:], ".") + "."
}
