package cell

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

const (
	declarationsStart = "package main\n"
	statementsStart   = "package main; func _() {\n"
)

// Files returns a cell as two Go files: one has its declarations, and the other has its statements as the body of main.
// Each has one line before the cell's own, and spaces in place of what is in the other.
//
// A func or an import is a declaration wherever it stands. So are a type and a const, except below %%.
// A var is one until the first statement or %%, since variables get their values in the order written.
func (c *Cell) Files() (declarations, statements string) {
	declared, stated := []byte(c.Code), []byte(c.Code)
	afterStatement := false
	for _, p := range slices.Concat(c.parts(Span{0, c.bodyFrom}), c.parts(Span{c.bodyFrom, len(c.Code)})) {
		isAbove := p.From < c.bodyFrom
		isMethod := p.starts(token.FUNC, token.LPAREN, token.IDENT, token.LPAREN) // and not a function literal
		switch {
		case p.starts(token.PACKAGE, token.IDENT, token.SEMICOLON):
			p.blank(declared)
			p.blank(stated)
		case p.starts(token.IMPORT), p.starts(token.FUNC, token.IDENT), isMethod,
			isAbove && (p.starts(token.TYPE) || p.starts(token.CONST)),
			isAbove && p.starts(token.VAR) && !afterStatement:
			p.blank(stated)
		default:
			p.blank(declared)
			afterStatement = true
		}
	}
	return declarationsStart + string(declared), statementsStart + string(stated) + "\n}"
}

// A part runs to a semicolon that is outside all brackets. Its tokens are those outside them, and the opening brackets.
type part struct {
	Span
	tokens []token.Token
}

func (p part) starts(start ...token.Token) bool {
	return slices.Equal(p.tokens[:min(len(start), len(p.tokens))], start)
}

func (p part) blank(code []byte) {
	for at := p.From; at < p.To; at++ {
		if code[at] != '\n' {
			code[at] = ' '
		}
	}
}

func (c *Cell) parts(within Span) (parts []part) {
	depth, hasEnded := 0, true
	for _, word := range c.words(within) {
		if hasEnded {
			parts = append(parts, part{Span: word.Span})
		}
		p := &parts[len(parts)-1]
		if depth <= 0 {
			p.tokens = append(p.tokens, word.kind)
		}
		switch word.kind {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		hasEnded = word.kind == token.SEMICOLON && depth <= 0
		if word.Text != "\n" { // the semicolon that Go adds at a line's end may be inside a comment
			p.To = word.To
		}
	}
	return parts
}

// A word is one of Go's tokens.
type word struct {
	Name
	kind token.Token
}

// words scans a part of the cell. The parser reports what is wrong with it.
func (c *Cell) words(within Span) (words []word) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, within.To-within.From)
	code := strings.ReplaceAll(c.Code[within.From:within.To], "\r", " ") // which Go would drop from a raw string
	s.Init(file, []byte(code), nil, 0)
	for at, kind, text := s.Scan(); kind != token.EOF; at, kind, text = s.Scan() {
		if kind.IsOperator() && kind != token.SEMICOLON {
			text = kind.String()
		}
		from := within.From + file.Offset(at)
		words = append(words, word{Name{text, Span{from, min(from+len(text), within.To)}}, kind})
	}
	return words
}

// A syntax is one of a cell's two files, parsed.
type syntax struct {
	*ast.File
	cell  *Cell
	start token.Pos // of the cell's first byte
}

func (c *Cell) parse(code, start string) syntax {
	file, err := parser.ParseFile(token.NewFileSet(), "", code, parser.ParseComments)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		end := len(strings.TrimRight(c.Code, " \t\r\n"))
		place := c.Place(min(max(list[0].Pos.Offset-len(start), 0), end))
		if c.SyntaxError == "" || place.Line < c.SyntaxPlace.Line {
			c.SyntaxError, c.SyntaxPlace = list[0].Msg, place
		}
	}
	return syntax{file, c, file.FileStart + token.Pos(len(start))}
}

func (s syntax) offset(at token.Pos) int { return min(max(int(at-s.start), 0), len(s.cell.Code)) }

func (s syntax) span(node ast.Node) Span {
	return Span{s.offset(node.Pos()), max(s.offset(node.Pos()), s.offset(node.End()))}
}

func (s syntax) name(ident *ast.Ident) Name { return Name{ident.Name, s.span(ident)} }
