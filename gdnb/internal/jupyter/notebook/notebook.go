// Package notebook reads, executes and compares Jupyter notebooks.
package notebook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/disk"
)

// A Notebook is a file in nbformat 4. Fields are in the order that Jupyter writes them.
type Notebook struct {
	Cells    []Cell         `json:"cells"`
	Metadata map[string]any `json:"metadata"`
	Format   int            `json:"nbformat"`
	Minor    int            `json:"nbformat_minor"`
}

// A Cell is one cell of a notebook.
type Cell struct {
	Attachments    json.RawMessage `json:"attachments,omitzero"`
	Type           string          `json:"cell_type"`
	ExecutionCount json.RawMessage `json:"execution_count,omitzero"`
	ID             string          `json:"id,omitzero"`
	Metadata       map[string]any  `json:"metadata"`
	Outputs        []Output        `json:"outputs,omitzero"`
	Source         any             `json:"source"`
}

// An Output is a stream, a display or an error, with the keys that nbformat gives it.
type Output map[string]any

// Text joins nbformat's multi-line text, which is a string or a list of them.
func Text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case []any:
		var text strings.Builder
		for _, line := range value {
			text.WriteString(Text(line))
		}
		return text.String()
	}
	return fmt.Sprint(value)
}

// New returns a notebook of Go cells.
func New(cells ...string) *Notebook {
	nb := &Notebook{Metadata: map[string]any{"kernelspec": kernelSpec()}, Format: 4, Minor: 5}
	for i, code := range cells {
		nb.Cells = append(nb.Cells, Cell{
			Type: "code", ID: fmt.Sprint("cell", i+1), Source: code,
			ExecutionCount: json.RawMessage("null"), Metadata: map[string]any{}, Outputs: []Output{},
		})
	}
	return nb
}

// Read reads a notebook file.
func Read(path string) (*Notebook, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	nb, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return nb, nil
}

// Parse reads a notebook's JSON.
func Parse(text []byte) (*Notebook, error) {
	nb := &Notebook{Metadata: map[string]any{}}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), nb); err != nil {
		return nil, fmt.Errorf("not a Jupyter notebook, or a damaged one: %w", err)
	}
	if nb.Format != 4 || nb.Cells == nil || nb.Metadata == nil {
		return nil, fmt.Errorf("not a Jupyter notebook of format version 4")
	}
	for i := range nb.Cells {
		if nb.Cells[i].Metadata == nil {
			nb.Cells[i].Metadata = map[string]any{}
		}
	}
	return nb, nil
}

// JSON returns the notebook as Jupyter would save it.
func (nb *Notebook) JSON() []byte { return disk.JSON(nb) }

// Results returns the text and the HTML of all that the cell printed or displayed.
func (c Cell) Results() string {
	var text strings.Builder
	for _, output := range c.Outputs {
		text.WriteString(Text(output["text"]))
		if data, ok := output["data"].(map[string]any); ok {
			text.WriteString(Text(data["text/plain"]) + "\n" + Text(data["text/html"]))
		}
	}
	return text.String()
}
