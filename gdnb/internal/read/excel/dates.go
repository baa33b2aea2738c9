package excel

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

const midnight = " 00:00:00"

// dates knows from a workbook's styles which numbers are dates and times.
type dates struct {
	Formats []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`

	from1904 bool
	scratch  *excelize.File
	twins    map[int]int // for each style: the same style in scratch, or 0 if it shows no date or time
}

// literals matches the parts of a number format that are not codes.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general|standard)`)

func (d *dates) findStyles() {
	d.scratch, d.twins = excelize.NewFile(), map[int]int{}
	byFormat := map[int]int{} // an old workbook may have many thousands of styles, but few formats
	for i, style := range d.Styles {
		if _, isKnown := byFormat[style.Format]; !isKnown {
			byFormat[style.Format] = d.newTwin(style.Format)
		}
		d.twins[i] = byFormat[style.Format]
	}
}

// newTwin returns a style in scratch with the format number n, or 0 if that shows no date or time.
func (d *dates) newTwin(n int) int {
	// The built-in formats of ECMA-376 apply, unless the workbook defines the number itself.
	isDate, twin := 14 <= n && n <= 22 || 45 <= n && n <= 47, excelize.Style{NumFmt: n}
	// excelize shows the formats of one country only when told which, so h:mm:ss stands for them.
	if 27 <= n && n <= 36 || 50 <= n && n <= 58 || 71 <= n && n <= 81 {
		isDate, twin.NumFmt = true, 21
	}
	for _, format := range d.Formats {
		if format.ID == n {
			isDate = strings.ContainsAny(literals.ReplaceAllString(format.Code, ""), "ymdhsYMDHS")
			twin = excelize.Style{CustomNumFmt: &format.Code}
		}
	}
	if !isDate {
		return 0
	}
	style, _ := d.scratch.NewStyle(&twin) // it fails only for an empty format, which is no date
	return style
}

// text writes a date as 2024-01-31 01:30:00, and a time of day or a duration as its style shows it.
func (d *dates) text(days float64, style int) string {
	if moment, err := excelize.ExcelDateToTime(days, d.from1904); err == nil && days >= 366 {
		return strings.TrimSuffix(moment.Round(time.Second).Format(time.DateTime), midnight)
	}
	const sheet, address = "Sheet1", "A1" // at which nothing can fail
	_ = d.scratch.SetCellDefault(sheet, address, strconv.FormatFloat(days, 'f', -1, 64))
	_ = d.scratch.SetCellStyle(sheet, address, address, d.twins[style])
	shown, _ := d.scratch.GetCellValue(sheet, address)
	return shown
}
