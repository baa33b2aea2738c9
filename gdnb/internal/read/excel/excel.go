// Package excel opens a sheet of an xlsx workbook as a table. It is apart
// from package tabular because excelize doubles the time to link a cell.
//
// It decodes the cells itself. excelize's row iterator does not say what a cell is,
// and its look-up by address fills in every empty cell, searches every merged range,
// and gives a plain cell its column's style. excelize calculates and formats.
package excel

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/read/note"
	"github.com/gdnb/gdnb/gdnb/internal/read/tabular"
)

const (
	maxUnpacked = 250 << 20
	maxCells    = 50_000_000 // in the rectangle from A1 to the table's last value
	mostNames   = 12         // in a message
)

// Is reports whether a file's name is that of a workbook.
func Is(path string) bool {
	return slices.Contains([]string{".xlsx", ".xlsm", ".xltx", ".xltm"}, strings.ToLower(filepath.Ext(path)))
}

// Open reads the sheet with a name or, failing that, a position from 1.
// With neither it reads the first visible sheet that has anything in it.
func Open(ctx context.Context, path, sheet string, options tabular.Options) (*tabular.Table, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	s, err := load(ctx, path, sheet)
	if _, isPathError := errors.AsType[*fs.PathError](err); isPathError {
		return nil, tabular.CannotRead(path, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	origin := tabular.Origin{Name: fmt.Sprintf("%s, sheet %s", path, words.Quote(s.name)), Line: "row", Notes: s.notes}
	return tabular.FromRecords(ctx, origin, tabular.Records{Len: s.height, Width: s.width, Fill: s.fill}, options)
}

func load(ctx context.Context, path, name string) (s *sheet, err error) {
	defer func() {
		if cause := recover(); cause != nil { // excelize trusts the indices in a workbook
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	book, err := openWorkbook(file)
	if err != nil {
		return nil, err
	}
	if s, err = book.choose(ctx, name); err != nil {
		return nil, err
	}
	if err := s.calculate(ctx); err != nil {
		return nil, err
	}
	return s, s.layOut()
}

// choose reads the sheet that Open describes.
func (b *workbook) choose(ctx context.Context, name string) (s *sheet, err error) {
	candidates, err := b.tabsToTry(name)
	if err != nil {
		return nil, err
	}
	for len(candidates) > 0 && (s == nil || len(s.cells) == 0) {
		if s, err = b.read(ctx, candidates[0], false); err != nil {
			return nil, err
		}
		candidates = candidates[1:]
	}
	var others []string
	for _, tab := range candidates {
		if start, err := b.read(ctx, tab, true); err != nil || len(start.cells) > 0 {
			others = append(others, tab.Name)
		}
	}
	if len(others) > 0 {
		n := note.New(note.Assumed, "read the sheet %v and not %v", s.name, others)
		s.notes = append(s.notes, n.Try("; to choose another, give", "Sheet", others[0]))
	}
	return s, ctx.Err()
}

func damaged(cause error) error { return fmt.Errorf("the workbook is damaged: %w", cause) }
