package notebook

import (
	"fmt"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

// joinStreams joins neighbouring pieces of one stream, because where printed text is cut is a matter of timing.
// nbclient's own option for this would also move text above the figures that came before it.
func joinStreams(outputs []Output) []Output {
	joined := outputs[:0:0]
	for len(outputs) > 0 {
		first, count := outputs[0], 1
		for first["output_type"] == "stream" && count < len(outputs) && outputs[count]["name"] == first["name"] {
			count++
		}
		if count > 1 {
			var text strings.Builder
			for _, piece := range outputs[:count] {
				text.WriteString(Text(piece["text"]))
			}
			var lines []any
			for line := range strings.Lines(text.String()) {
				lines = append(lines, line)
			}
			first = Output{"output_type": "stream", "name": first["name"], "text": lines}
		}
		joined, outputs = append(joined, first), outputs[count:]
	}
	return joined
}

// ShortenPrinted cuts the middle out of what a cell printed, where that is more than so many
// bytes, and names those cells. Figures and errors stay.
func (nb *Notebook) ShortenPrinted(most int) (shortened []string) {
	for i := range nb.Cells {
		total := 0
		for _, output := range nb.Cells[i].Outputs {
			total += len(Text(output["text"]))
		}
		if total <= most {
			continue
		}
		shortened = append(shortened, nb.describe(i))
		note := fmt.Sprintf("\n… %s left out …\n", words.Count(total-most, "byte"))
		from, to := most/2, total-most/2 // the middle, counted from the start of the output in hand
		var kept []Output
		for _, output := range nb.Cells[i].Outputs {
			text := Text(output["text"])
			start, end := max(from, 0), min(to, len(text))
			from, to = from-len(text), to-len(text)
			if start < end {
				output["text"] = strings.ToValidUTF8(text[:start]+note+text[end:], "")
				note = ""
			}
			if output["text"] != "" {
				kept = append(kept, output)
			}
		}
		nb.Cells[i].Outputs = kept
	}
	return shortened
}
