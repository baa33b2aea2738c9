package notebook

import (
	"fmt"
	"regexp"
	"strings"
)

// describe names a cell by its place among all cells, by the number that Jupyter shows, and by its first line.
func (nb *Notebook) describe(index int) string {
	count := 0
	for _, cell := range nb.Cells[:index+1] {
		if cell.Type == "code" && strings.TrimSpace(Text(cell.Source)) != "" {
			count++
		}
	}
	first := ""
	for line := range strings.Lines(Text(nb.Cells[index].Source)) {
		first = strings.TrimSpace(line)
		if first != "" && first != "%%" {
			break
		}
	}
	return fmt.Sprintf("cell %d (In [%d]: %.60s)", index+1, count, first)
}

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Failure returns, indented, what a failed cell wrote to stderr, and then the kernel's explanation.
func (c Cell) Failure() string {
	var stderr, explanation strings.Builder
	for _, output := range c.Outputs {
		if output["name"] == "stderr" {
			stderr.WriteString(Text(output["text"]))
		}
		entries, _ := output["traceback"].([]any)
		for _, entry := range entries {
			explanation.WriteString(Text(entry) + "\n")
		}
	}
	text := strings.TrimSpace(clip(stderr.String(), 20) + "\n" + clip(explanation.String(), 40))
	return "    " + strings.ReplaceAll(withoutCellFolder(colours.ReplaceAllString(text, "")), "\n", "\n    ")
}

// clip keeps the first and last of too many lines, and the start of each.
func clip(text string, limit int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > limit {
		lines = append(append(lines[:limit/2:limit/2], "…"), lines[len(lines)-limit/2:]...)
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.500s", line)
	}
	return strings.Join(lines, "\n")
}
