package export

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/notebook"
)

// gitHubMarkdown is the dialect of JupyterLab. nbconvert's own parser has another.
var gitHubMarkdown = goldmark.New(
	goldmark.WithExtensions(extension.GFM),
	goldmark.WithParserOptions(parser.WithInlineParsers(util.Prioritized(dollarSign{}, 0))),
	goldmark.WithRendererOptions(markdownhtml.WithUnsafe()), // a notebook may have HTML in its prose
)

// dollarSign parses \$ and \\$. The sign gets an element of its own, because MathJax looks for
// both ends of a formula within one element.
type dollarSign struct{}

var escapedDollar = regexp.MustCompile(`^\\{1,2}\$`)

func (dollarSign) Trigger() []byte { return []byte{'\\'} }

func (dollarSign) Parse(_ ast.Node, source text.Reader, _ parser.Context) ast.Node {
	line, _ := source.PeekLine()
	escaped := escapedDollar.Find(line)
	if escaped == nil {
		return nil
	}
	source.Advance(len(escaped))
	sign := ast.NewString([]byte("<span>$</span>"))
	sign.SetCode(true) // so that it is written as it is
	return sign
}

// convertMarkdown puts HTML in place of all the Markdown in a notebook.
func (p *page) convertMarkdown(nb *notebook.Notebook) (err error) {
	for i, cell := range nb.Cells {
		if cell.Type == "markdown" {
			if nb.Cells[i].Source, err = p.markdownAsHTML(cell.Source, cell, i+1); err != nil {
				return err
			}
		}
		for _, output := range cell.Outputs {
			data, _ := output["data"].(map[string]any)
			if source, ok := data["text/markdown"]; ok {
				if data["text/markdown"], err = p.markdownAsHTML(source, cell, i+1); err != nil {
					return err
				}
			}
			if data["text/vnd.mermaid"] != nil {
				p.warn(mermaidWarning, i+1)
			}
		}
	}
	return nil
}

const mermaidWarning = "cell %d has a Mermaid diagram, and the page shows only its source: use a picture of it"

// JupyterLab does not let these elements act in Markdown.
var ignoredElements = []atom.Atom{atom.Script, atom.Style, atom.Iframe, atom.Object, atom.Embed, atom.Link, atom.Meta}

var headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}

// markdownAsHTML renders some Markdown of a cell. Parsing the result closes what the cell left open.
func (p *page) markdownAsHTML(source any, cell notebook.Cell, number int) (string, error) {
	prose, restore := hideFormulas(strings.ReplaceAll(notebook.Text(source), "\r\n", "\n"))
	var rendered, finished strings.Builder
	_ = gitHubMarkdown.Convert([]byte(prose), &rendered) // only a writer can fail, and not this one
	box := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(restore.Replace(rendered.String())), box)
	for _, node := range nodes {
		box.AppendChild(node)
	}
	for _, node := range slices.Collect(box.Descendants()) {
		switch {
		case slices.Contains(ignoredElements, node.DataAtom):
			p.warn("cell %d has a <%s>, which is left out, as it is in JupyterLab", number, node.Data)
			node.Parent.RemoveChild(node)
		case node.DataAtom == atom.Video || node.DataAtom == atom.Audio:
			p.warn("cell %d has a <%s>, which a page cannot play: use a link to it", number, node.Data)
		case *attribute(node.Attr, "class") == "language-mermaid":
			p.warn(mermaidWarning, number)
		case node.DataAtom == atom.Img:
			embedPasted(attribute(node.Attr, "src"), cell)
		case slices.Contains(headings, node.DataAtom): // it gets the name that a link to it has in JupyterLab
			node.Attr = append(node.Attr, html.Attribute{Key: "id", Val: strings.ReplaceAll(textOf(node), " ", "-")})
		}
	}
	for node := range box.ChildNodes() {
		err = errors.Join(err, html.Render(&finished, node))
	}
	return finished.String(), err
}

func textOf(element *html.Node) (text string) {
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		}
	}
	return text
}
