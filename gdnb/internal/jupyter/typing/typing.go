// Package typing answers Tab and Shift+Tab, from gopls.
//
// GoNB has answers of its own, but it counts columns in bytes where gopls counts in UTF-16,
// connects to gopls only after twelve seconds, and runs no cell while it waits.
package typing

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gdnb/gdnb/gdnb/internal/jupyter/cell"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/greek"
	"github.com/gdnb/gdnb/gdnb/internal/jupyter/workspace"
)

// A Question is a cell that is being typed, with all that it can use.
type Question struct {
	cursor        int    // in code points, as Jupyter counts
	before, after string // the cursor's line
	file          string // that has the cursor; "" if it is not in Go code
	line          int    // its place there
	inFile        string // and what stands there, which has spaces for what is in the other file
	files         map[string]string
}

const declarationsFile, statementsFile, earlierFile = "main.go", "statements.go", "earlier.go"

// Ask prepares a question about the source at a cursor.
func Ask(w *workspace.Workspace, source string, cursor int) Question {
	runes := []rune(source)
	cursor = min(max(cursor, 0), len(runes))
	head := string(runes[:cursor])
	line := strings.Count(head, "\n")
	q := Question{cursor: cursor, before: head[strings.LastIndex(head, "\n")+1:]}
	q.after, _, _ = strings.Cut(string(runes[cursor:]), "\n")

	c := cell.Parse(0, source)
	imports, earlier := w.Context(c)
	withImports := func(code string) string {
		const clause = "package main"
		code, _ = cell.AddImports(clause + imports + strings.TrimPrefix(code, clause))
		return code
	}
	declarations, statements := c.Files()
	q.files = map[string]string{
		declarationsFile: withImports(declarations),
		statementsFile:   withImports(statements),
		earlierFile:      withImports("package main\n" + earlier),
	}
	if !c.IsGo() || !strings.HasSuffix(c.Code[:len(head)], q.before) {
		return q // the cursor is in a command
	}
	q.file, q.line = statementsFile, line+1
	hasCursor := func(d *cell.Declaration) bool { return d.From <= len(head) && len(head) <= d.To }
	if slices.ContainsFunc(c.Declarations, hasCursor) {
		q.file = declarationsFile
	}
	q.inFile = strings.Split(q.files[q.file], "\n")[q.line]
	return q
}

// Complete answers Tab, with the content of a complete_reply. It offers nothing where gopls cannot.
func (g *Gopls) Complete(ctx context.Context, q Question) map[string]any {
	typed, matches := greek.Complete(q.before)
	if len(matches) == 0 {
		start := strings.TrimRightFunc(q.before, inName)
		typed, matches = q.before[len(start):], []string{}
		var list struct{ Items []struct{ TextEdit textEdit } }
		_ = g.ask(ctx, "textDocument/completion", q, q.before, &list)
		for _, item := range list.Items {
			if item.TextEdit.Range.Start == q.at(start) {
				matches = append(matches, item.TextEdit.NewText)
			}
		}
	}
	from, to := q.cursor-utf8.RuneCountInString(typed), q.cursor
	return object{"status": "ok", "matches": matches, "cursor_start": from, "cursor_end": to, "metadata": object{}}
}

type textEdit struct {
	NewText string
	Range   struct{ Start position }
}

// Inspect answers Shift+Tab, with the content of an inspect_reply.
func (g *Gopls) Inspect(ctx context.Context, q Question) map[string]any {
	text, data := g.describe(ctx, q), object{}
	if text != "" {
		data = object{"text/markdown": text, "text/plain": text}
	}
	return object{"status": "ok", "found": text != "", "data": data, "metadata": object{}}
}

// describe describes the name at the cursor, or else the function that is being called.
func (g *Gopls) describe(ctx context.Context, q Question) string {
	if q.file == "" {
		return "`%help` describes the commands."
	}
	var hover struct{ Contents struct{ Value string } }
	for _, before := range []string{q.before, beforeCall(q.before)} {
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString((q.before + q.after)[len(before):])
		isWanted := hover.Contents.Value == "" && (inName(last) || inName(next))
		if isWanted && g.ask(ctx, "textDocument/hover", q, before, &hover) != nil {
			return "Completion is not set up yet. " +
				"`gdnb lab` builds it during its first minutes; `gdnb setup` does so too."
		}
	}
	return hover.Contents.Value
}

// beforeCall cuts the start of a line at the ( of the call that it ends in, or ends with.
func beforeCall(line string) string {
	line = strings.TrimSuffix(strings.TrimRight(line, " \t"), ")")
	for at, depth := len(line)-1, 0; at >= 0; at-- {
		switch {
		case line[at] == ')':
			depth++
		case line[at] == '(' && depth == 0:
			return line[:at]
		case line[at] == '(':
			depth--
		}
	}
	return line
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// A position is a place in a file as gopls counts: lines from 0, and UTF-16 units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func (q Question) at(before string) position {
	return position{q.line, len(utf16.Encode([]rune(q.inFile[:len(before)])))}
}
