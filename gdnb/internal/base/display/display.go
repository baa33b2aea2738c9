// Package display sends output to the notebook cell that started the program, in order and
// without loss. Outside a notebook it prints text. It imports no plotting code.
package display

import (
	"fmt"
	"html"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// Output is one block of a cell's output.
type Output struct {
	Text  string // always set: it is what a terminal shows
	HTML  string // shown in place of Text by a notebook
	LaTeX string // likewise, typeset; with its $$ marks
}

// InNotebook reports whether a notebook kernel started the program.
func InNotebook() bool { return gonbui.IsNotebook }

// Show displays the output, and returns once the kernel has published it.
func Show(out Output) { Slot("").Update(out) }

// Slot is a place in a cell's output whose content can be replaced. The empty one is always a new place.
type Slot string

// NewSlot returns a slot, which takes its place at its first Update.
func NewSlot() Slot { return Slot(gonbui.UniqueId()) }

// Update replaces what the slot shows. Outside a notebook it prints the text.
func (s Slot) Update(out Output) {
	if !InNotebook() {
		fmt.Println(strings.TrimSuffix(out.Text, "\n"))
		return
	}
	data := map[protocol.MIMEType]any{protocol.MIMETextPlain: out.Text}
	if out.HTML != "" {
		data[protocol.MIMETextHTML] = out.HTML
	}
	if out.LaTeX != "" {
		data["text/latex"] = out.LaTeX
	}
	message := &protocol.DisplayData{Data: data, DisplayID: string(s)}
	// Printed text and displays reach the kernel by separate pipes. The first Sync lets it
	// publish the text that it has just read; without the second, an exit loses the display.
	awaitPrintedText()
	gonbui.Sync()
	gonbui.SendData(message)
	gonbui.Sync()
}

// Escape makes text safe as HTML content. MathJax looks for a formula's two delimiters within
// one element, so each $ and \ gets an element of its own and "$45 and $50" stays text.
// For an attribute, use html.EscapeString.
func Escape(text string) string {
	return strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`).Replace(html.EscapeString(text))
}
