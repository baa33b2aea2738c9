package tableview

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/display"
)

// column is how the cells of one column are laid out.
type column struct {
	values  []any
	width   int  // in a terminal
	textual bool // aligned left
}

// Output is the table as HTML, which leaves colours to the notebook's theme, and lined up for a terminal.
func (t Table) Output() display.Output {
	rows, columns := t.cells()
	var page, text strings.Builder
	writeRow := func(tag string, cells []string) {
		var line strings.Builder
		page.WriteString("<tr>")
		for j, cell := range cells {
			gap := strings.Repeat(" ", columns[j].width-width(cell))
			padded, style := gap+cell, "" // Jupyter aligns right
			if columns[j].textual {
				padded, style = cell+gap, ` style="text-align:left"`
			}
			line.WriteString(padded + "  ")
			fmt.Fprintf(&page, "<%s%s>%s</%[1]s>", tag, style, display.Escape(cell))
		}
		page.WriteString("</tr>\n")
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	page.WriteString("<table>")
	if len(t.Header) > 0 {
		page.WriteString("<thead>")
		writeRow("th", t.Header)
		page.WriteString("</thead>")
	}
	page.WriteString("<tbody>")
	for _, cells := range rows {
		writeRow("td", cells)
	}
	page.WriteString("</tbody></table>")
	if t.Footer != "" {
		page.WriteString("<p>" + t.Footer + "</p>")
	}
	return display.Output{Text: strings.TrimSuffix(text.String()+t.Footer, "\n"), HTML: page.String()}
}

// cells formats the rows.
func (t Table) cells() (rows [][]string, columns []column) {
	for _, name := range t.Header {
		columns = append(columns, column{width: width(name)})
	}
	for _, values := range t.Rows {
		for j, value := range values {
			if j == len(columns) {
				columns = append(columns, column{})
			}
			columns[j].values = append(columns[j].values, value)
		}
	}
	for _, values := range t.Rows {
		cells := make([]string, len(columns))
		for j := range cells {
			if values == nil {
				cells[j] = "⋮"
			} else if j < len(values) && values[j] != nil {
				cells[j] = format(values[j], columns[j].values)
				_, err := strconv.ParseFloat(strings.ReplaceAll(cells[j], ",", ""), 64)
				columns[j].textual = columns[j].textual || err != nil && cells[j] != ""
			}
			columns[j].width = max(columns[j].width, width(cells[j]))
		}
		rows = append(rows, cells)
	}
	return rows, columns
}

// width is that of text in a terminal, where East Asian characters take two places.
func width(text string) (places int) {
	for _, r := range text {
		places++
		if r >= 0x2e80 {
			places++
		}
	}
	return places
}
