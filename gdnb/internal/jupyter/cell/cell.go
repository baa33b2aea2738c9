// Package cell reads a cell: its commands, its declarations and its statements.
package cell

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A Cell is the source of one cell. Lines and columns count from 0, and columns count bytes.
type Cell struct {
	Number       int // as Jupyter shows it
	Lines        []string
	Code         string // the source with spaces in place of the commands, so that nothing moves
	Commands     []Command
	Declarations Declarations
	Statements   []Statement // those at the top level
	Mentions                 // of all the statements
	SyntaxError  string      // the first
	SyntaxPlace  Place

	bodyFrom int // the byte of the first %% line, or the end
}

// A Command is a line that starts with % or !, with the lines that continue it.
type Command struct {
	Line int
	Text string
}

// Name returns the command's first word, such as "%env".
func (c Command) Name() string { return strings.Fields(c.Text)[0] }

// Arguments returns the words after the first.
func (c Command) Arguments() []string { return strings.Fields(c.Text)[1:] }

// A Place is a spot in a cell. Its zero value is nowhere.
type Place struct {
	Cell         *Cell
	Line, Column int          // Column is -1 if it is not known
	In           *Declaration // nil among the statements
}

// Text returns the place's line, or "" for nowhere.
func (p Place) Text() string {
	if p.Cell == nil {
		return ""
	}
	return p.Cell.Lines[p.Line]
}

// A Span is a range of the bytes of a cell's Code.
type Span struct{ From, To int }

// Parse reads as much of a cell as can be read.
func Parse(number int, source string) *Cell {
	c := &Cell{Number: number, Lines: strings.Split(source, "\n"), bodyFrom: len(source)}
	if c.IsGo() {
		c.setCommandsApart()
		declarations, statements := c.Files()
		c.parse(declarations, declarationsStart).readDeclarations()
		c.parse(statements, statementsStart).readStatements()
	}
	return c
}

// IsGo reports whether the cell is not a script or the content of a file.
func (c *Cell) IsGo() bool {
	first, _, _ := strings.Cut(withoutCommentMark(c.Lines[0]), " ")
	return !slices.Contains([]string{"%%writefile", "%%script", "%%bash", "%%sh", "%%gx"}, strings.TrimSpace(first))
}

func withoutCommentMark(line string) string { return strings.TrimPrefix(line, "//gonb:") }

// setCommandsApart finds the lines that start with % or !, outside strings and comments.
func (c *Cell) setCommandsApart() {
	code := slices.Clone(c.Lines)
	continued, offset := false, 0
	for at, typed := range c.Lines {
		line := withoutCommentMark(typed)
		startsCommand := !continued && len(line) > 1 && (line[0] == '%' || line[0] == '!')
		if startsCommand && !endsInsideText(strings.Join(code[:at], "\n")) {
			c.Commands = append(c.Commands, Command{Line: at})
			if name := strings.Fields(line)[0]; name == "%%" || name == "%main" {
				c.bodyFrom = min(c.bodyFrom, offset)
			}
			continued = true
		}
		if continued {
			line, continued = strings.CutSuffix(line, `\`)
			if continued {
				line += " "
			}
			c.Commands[len(c.Commands)-1].Text += line
			code[at] = strings.Repeat(" ", len(typed))
		}
		offset += len(typed) + 1
	}
	c.Code = strings.Join(code, "\n")
}

// endsInsideText reports whether some code ends within a `raw string` or a /* comment */.
func endsInsideText(code string) (inside bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), func(_ token.Position, message string) {
		inside = inside || message == "raw string literal not terminated" || message == "comment not terminated"
	}, 0)
	for kind := token.ILLEGAL; kind != token.EOF; {
		_, kind, _ = s.Scan()
	}
	return inside
}

// Command returns the cell's last command of a name, or nil.
func (c *Cell) Command(name string) *Command {
	for _, command := range slices.Backward(c.Commands) {
		if command.Name() == name {
			return &command
		}
	}
	return nil
}

// Place returns the place of a byte.
func (c *Cell) Place(offset int) Place {
	before := c.Code[:offset]
	return Place{Cell: c, Line: strings.Count(before, "\n"), Column: offset - strings.LastIndex(before, "\n") - 1}
}

// Line returns the place of a whole line.
func (c *Cell) Line(line int) Place { return Place{Cell: c, Line: line, Column: -1} }
