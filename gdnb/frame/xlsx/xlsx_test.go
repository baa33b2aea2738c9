package xlsx_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
	"github.com/gdnb/gdnb/gdnb/frame/xlsx"
)

// A book is a workbook being made for a test.
type book struct {
	*excelize.File
	t *testing.T
}

const first = "Sheet1"

func newBook(t *testing.T, rows ...[]any) book {
	b := book{excelize.NewFile(), t}
	b.fill(first, rows...)
	return b
}

func (b book) do(errs ...error) {
	b.t.Helper()
	if err := errors.Join(errs...); err != nil {
		b.t.Fatal(err)
	}
}

func (b book) fill(sheet string, rows ...[]any) {
	gdnb.Must(b.NewSheet(sheet))
	for i, row := range rows {
		b.do(b.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
	}
}

func (b book) format(cell, code string) {
	b.do(b.SetCellStyle(first, cell, cell, gdnb.Must(b.NewStyle(&excelize.Style{CustomNumFmt: &code}))))
}

func (b book) save() string {
	path := filepath.Join(b.t.TempDir(), "book.xlsx")
	b.do(b.SaveAs(path))
	return path
}

// want checks that the rows read, the notes told or the error hold each phrase.
func want(t *testing.T, path, sheet string, options frame.Options, phrases ...string) {
	t.Helper()
	notes, stderr := gdnb.Must(os.Create(filepath.Join(t.TempDir(), "stderr"))), os.Stderr
	defer notes.Close()
	os.Stderr = notes
	df, err := xlsx.Read(path, sheet, options)
	os.Stderr = stderr
	got := fmt.Sprintln(df.Maps(), string(gdnb.Must(os.ReadFile(notes.Name()))), err)
	for _, phrase := range phrases {
		if !strings.Contains(got, phrase) {
			t.Errorf("got %s, want %s", got, phrase)
		}
	}
}

var plain frame.Options

func TestChoiceOfSheet(t *testing.T) {
	b := newBook(t)
	b.fill("Hidden", []any{"h"}, []any{1})
	b.fill("Sales", []any{"s"}, []any{2})
	b.fill("1", []any{"n"}, []any{3})
	b.do(b.SetSheetVisible("Hidden", false))
	path := b.save()
	want(t, path, "", plain, "[map[s:2]]", `read the sheet "Sales" and not "1"`)
	want(t, path, " sales", plain, "[map[s:2]]")
	want(t, path, "2", plain, "[map[h:1]]")
	want(t, path, "1", plain, "[map[n:3]]")
	want(t, path, "Costs", plain, `no sheet "Costs"; the sheets are "Sheet1", "Hidden", "Sales", "1"`)
	want(t, path, first, plain, "nothing in it")
}

func TestNumbersAreReadAsStored(t *testing.T) {
	b := newBook(t, []any{"share", "money", "exact", "days", "typed"}, []any{0.125, -1234.567, 1.234, 45000, "1,500.5"})
	b.format("A2", "0%")
	b.format("B2", `[Red]"$"#,##0;("$"#,##0)`)
	b.format("D2", `0 "days"`)
	want(t, b.save(), "", frame.Options{Decimal: "point"}, "[map[days:45000 exact:1.234 money:-1234.567 share:0.125 typed:1500.5]]")
	want(t, newBook(t, []any{"a", "b"}, []any{1.234, "1.234"}).save(), "", frame.Options{Decimal: "comma"}, "[map[a:1.234 b:1234]]")
}

func TestDatesAndBooleansAreText(t *testing.T) {
	for _, from1904 := range []bool{false, true} {
		b := newBook(t)
		b.do(b.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}))
		day := time.Date(2024, 1, 31, 0, 0, 0, 0, time.UTC)
		b.fill(first, []any{"day", "moment", "own", "time", "sold", "n"}, []any{day, day.Add(90 * time.Minute), day, 0.5, true, 1})
		b.format("C2", `yyyy"年"m"月"d"日"`)
		b.format("D2", "hh:mm")
		want(t, b.save(), "", plain, "[map[day:2024-01-31 moment:2024-01-31 01:30:00 n:1 own:2024-01-31 sold:TRUE time:12:00]]")
	}
}

func TestFormulas(t *testing.T) {
	with := func(formula string) string {
		b := newBook(t, []any{"a", "b"}, []any{1, 2}, []any{3}, []any{5, 6})
		b.do(b.SetCellFormula(first, "B3", formula))
		return b.save()
	}
	want(t, with("A3/2"), "", plain, "map[a:3 b:1.5]")
	want(t, with("NA()"), "", plain, "map[a:3 b:<nil>]")
	want(t, with(`IF(A3>1,"",0)`), "", plain, "map[a:3 b:<nil>]")
	want(t, "testdata/houses.xlsx", "Stored error", plain, `sheet "Stored error": row 3, column "b": "#DIV/0!" is not a number`)
	want(t, "testdata/houses.xlsx", "Unknown function", plain, `row 3, column "b"`, "is not a number")
}

func TestMergedTitlesAndTotals(t *testing.T) {
	b := newBook(t, []any{nil, "Sales in 2024"}, nil, []any{nil, "House", nil, "Sale"}, []any{nil, "area", "rooms", "price"},
		[]any{nil, 1000, 2, 270}, nil, []any{nil, 1500, 3, 380}, []any{nil, "合计", 5, 650}, []any{nil, "Source: registry"})
	b.do(b.MergeCell(first, "B1", "D1"), b.MergeCell(first, "B3", "C3"), b.MergeCell(first, "B9", "D9"))
	want(t, b.save(), "", plain, "[map[area:1000 price:270 rooms:2] map[area:1500 price:380 rooms:3]]", "rows 1 to 3, above", "row 8, a total", "row 9, a note")
}

func TestCellsMergedDownwardsShareTheirValue(t *testing.T) {
	b := newBook(t, []any{"town", "House", nil}, []any{nil, "area", "price"}, []any{"Ames", 1, 2}, []any{nil, 3, 4}, []any{"Boone", 5, 6})
	b.do(b.MergeCell(first, "A1", "A2"), b.MergeCell(first, "B1", "C1"), b.MergeCell(first, "A3", "A4"))
	want(t, b.save(), "", plain, "[map[area:1 price:2 town:Ames] map[area:3 price:4 town:Ames] map[area:5 price:6 town:Boone]]")
}

func TestWhatIsNoWorkbook(t *testing.T) {
	whole := gdnb.Must(os.ReadFile("testdata/houses.xlsx"))
	path := filepath.Join(t.TempDir(), "book.xlsx")
	want(t, path, "", plain, "cannot read")
	for content, words := range map[string]string{"a,b\n1,2\n": "not an xlsx workbook", string(whole[:len(whole)/2]): "cut short", "\xd0\xcf\x11\xe0": "old .xls"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		want(t, path, "", plain, words)
	}
}

func TestLimits(t *testing.T) {
	b := newBook(t, []any{"a"}, []any{1})
	b.do(b.SetCellValue(first, "XFD2", 1))
	want(t, b.save(), "", plain, "column 16384", "5000 columns")

	// The directory alone must decide, for the content is not there to unpack.
	file := gdnb.Must(os.Create(filepath.Join(t.TempDir(), "huge.xlsx")))
	archive := zip.NewWriter(file)
	gdnb.Must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 30}))
	b.do(archive.Close(), file.Close())
	want(t, file.Name(), "", plain, "unpacks to 1024 MB, and the limit is 250 MB")
}
