package excel

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
)

const (
	remedy = "open the workbook in a spreadsheet and save it"
	// noResult stands in the cell, so that an error which quotes the cell gives the remedy.
	noResult = "(not calculated: open and save the workbook)"
)

// A formula is one that may have no true result stored. A script cannot calculate,
// so it stores none (openpyxl, excelize) or 0 (XlsxWriter).
type formula struct {
	cell, style int
	isZero      bool
	fills       string // the range, if it has several results
}

// addFormula reports whether the next cell has such a formula.
func (s *sheet) addFormula(c storedCell) bool {
	if c.Formula == nil {
		return false
	}
	f, isNumber := formula{cell: len(s.cells), style: c.Style}, c.Kind == "" || c.Kind == "n"
	if c.Kind == "inlineStr" || c.Value != nil && (*c.Value != "" || !isNumber) {
		if isNumber {
			number, err := strconv.ParseFloat(*c.Value, 64)
			f.isZero = err == nil && number == 0
		}
		if !f.isZero {
			s.someIsSound = true
			return false
		}
	}
	first, last, isRange := strings.Cut(c.Formula.Range, ":")
	if isRange && first != last && c.Formula.Kind == "array" {
		f.fills = c.Formula.Range
	}
	s.unsure = append(s.unsure, f)
	return true
}

// calculate gives a result to the formulas that have none. A stored 0 is a result, unless the
// writer asks for a calculation or, that wish being lost when a file is converted, all are 0.
func (s *sheet) calculate(ctx context.Context) error {
	isDue := s.book.Calculation.IsDue
	if !isDue && (s.someIsSound || len(s.unsure) == 1) {
		s.unsure = slices.DeleteFunc(s.unsure, func(f formula) bool { return f.isZero })
	}
	if len(s.unsure) == 0 {
		return nil
	}
	resultOf, err := s.calculator()
	if err != nil {
		return damaged(err)
	}
	var calculated, failed []cell
	for _, f := range s.unsure {
		c, lacksResult := &s.cells[f.cell], isDue || !f.isZero
		if f.fills != "" && lacksResult {
			return fmt.Errorf("the formula that fills %s of the sheet %s was never calculated: %s",
				f.fills, words.Quote(s.name), remedy)
		}
		switch result, ok := resultOf(c.address()); {
		case ctx.Err() != nil:
			return ctx.Err()
		case ok && (!f.isZero || result != "0"):
			c.number, c.text = s.book.number(result, f.style)
			calculated = append(calculated, *c)
		case !ok && lacksResult:
			c.number, c.text = math.NaN(), noResult
			failed = append(failed, *c)
		}
	}
	if len(failed) > 0 {
		s.note("could not calculate %s with no stored result, %s: %s",
			words.Count(len(failed), "formula"), whereabouts(failed), remedy)
	}
	if len(calculated) > 0 {
		s.note("calculated %s with no stored result, %s; to be sure of the results, %s",
			words.Count(len(calculated), "formula"), whereabouts(calculated), remedy)
	}
	return nil
}

func whereabouts(cells []cell) string {
	if len(cells) == 1 {
		return "in " + cells[0].address()
	}
	return "from " + cells[0].address() + " to " + cells[len(cells)-1].address()
}

// calculator loads the workbook into excelize, unless the sheet's gaps would make that too costly.
func (s *sheet) calculator() (resultOf func(address string) (string, bool), err error) {
	if s.filledOut > 1_000_000+4*len(s.cells) {
		return func(string) (string, bool) { return "", false }, nil
	}
	options := excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, RawCellValue: true}
	book, err := excelize.OpenFile(s.book.path, options)
	if err != nil {
		return nil, err
	}
	// To a formula the rest of a merged range is empty. excelize would search the ranges for every cell.
	book.Pkg.Range(func(name, content any) bool {
		if part, is := content.([]byte); is && strings.Contains(fmt.Sprint(name), "worksheets/") {
			book.Pkg.Store(name, bytes.ReplaceAll(part, []byte("mergeCells"), []byte("ignored")))
		}
		return true
	})
	mended := map[string]string{}
	for _, f := range s.unsure {
		address := s.cells[f.cell].address()
		if text, _ := book.GetCellFormula(s.name, address); strings.Contains(text, `""`) {
			mended[address] = mendTestsForEmpty(text)
		}
	}
	for address, text := range mended {
		if err := book.SetCellFormula(s.name, address, text); err != nil {
			return nil, err
		}
	}
	return func(address string) (string, bool) {
		result, err := book.CalcCellValue(s.name, address)
		if err != nil && slices.Contains([]string{"#N/A", "#DIV/0!", "#NUM!"}, err.Error()) {
			return err.Error(), true // as a spreadsheet would show; the other errors may be excelize's own
		}
		return result, err == nil
	}, nil
}

var comparedText = regexp.MustCompile(`([<>=]+ *)?("[^"]*")+`)

// mendTestsForEmpty turns A1="" into A1&""="". excelize takes an empty A1 for 0, which is not "".
func mendTestsForEmpty(formula string) string {
	return comparedText.ReplaceAllStringFunc(formula, func(match string) string {
		test := strings.ReplaceAll(match, " ", "")
		if strings.HasSuffix(match, `""`) && (test == `=""` || test == `<>""`) {
			return `&""` + match
		}
		return match
	})
}
