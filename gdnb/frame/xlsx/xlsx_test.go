package xlsx_test

import (
	"archive/zip"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
	"github.com/gdnb/gdnb/gdnb/frame/xlsx"
)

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
	want(t, path, "Costs", plain, `no sheet "Costs"; the sheets are "Sheet1", "Hidden", "Sales" and "1"`)
	want(t, path, first, plain, "nothing in it")
	want(t, path, "", frame.Options{Text: []string{"n"}}, `to choose another, give "1" as the second argument of xlsx.Read)`)
}

func TestAChartIsNoSheetOfCells(t *testing.T) {
	want(t, "testdata/chart-sheet-first.xlsx", "Chart1", plain, `"Chart1" is a chart`, `"Data"`)
	want(t, "testdata/chart-sheet-first.xlsx", "2", plain, "map[area:1000 price:270 rooms:2]")
}

func TestNamesThatExcelWouldRefuse(t *testing.T) {
	for _, name := range []string{"Sales of houses in the year 2024, revised", "2024/25"} {
		b := newBook(t, []any{"a"}, []any{1})
		b.fill("Other", []any{"b"}, []any{2})
		b.WorkBook.Sheets.Sheet[0].Name = name
		path := b.save()
		want(t, path, "", plain, "[map[a:1]]", `and not "Other"`)
		want(t, path, name, plain, "[map[a:1]]")
	}
}

func TestTheHousesAsUsersBringThem(t *testing.T) {
	for _, name := range []string{"chart-sheet-first", "formula-gives-empty", "formulas-never-calculated", "stray-cell"} {
		houses := gdnb.Must(frame.Data(gdnb.Must(xlsx.Read("testdata/"+name+".xlsx", "")), "price"))
		model := gdnb.Exact(houses)
		if got := fmt.Sprintf("%d %.6f %.6f", houses.Len(), model.Intercept(), model.Coefficients()); got != "6 50.000000 [0.200000 10.000000]" {
			t.Errorf("%s: got %s", name, got)
		}
	}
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

// Format 32 is a time of day in the Chinese, Japanese and Korean editions of Excel.
func TestATimeInTheFormatOfOneCountryIsText(t *testing.T) {
	b := newBook(t, []any{"time", "n"}, []any{0.5, 1})
	b.do(b.SetCellStyle(first, "A2", "A2", gdnb.Must(b.NewStyle(&excelize.Style{NumFmt: 32}))))
	want(t, b.save(), "", plain, "[map[n:1 time:12:00:00]]")
}

func TestAColumnsStyleIsNotItsCells(t *testing.T) {
	path := written(t, "", `<cols><col min="1" max="1" style="1"/></cols>`, "", header,
		`<row s="1" customFormat="1"><c><v>45306</v></c><c s="1"><v>45306</v></c></row>`)
	want(t, path, "", plain, "[map[a:45306 b:2024-01-15]]")
}

func TestTextAsItIsStored(t *testing.T) {
	path := written(t, "", "", "", header,
		`<row><c t="inlineStr"><is><r><t>東</t></r><r><rPr/><t>京</t></r><rPh><t>トウキョウ</t></rPh></is></c><c><v>1</v></c></row>`,
		`<row><c t="str"><v>x_x005F_x0041__x0042_</v></c><c><v>5</v></c></row>`,
		`<row><c t="d"><v>2024-01-31T00:00:00Z</v></c><c><v>2</v></c></row>`)
	want(t, path, "", plain, "[map[a:東京 b:1] map[a:x_x0041_B b:5] map[a:2024-01-31 b:2]]")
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

func TestRowsMergedWholeCountOnce(t *testing.T) {
	b := newBook(t, []any{"a", "b"}, []any{1, 2}, nil, []any{5, 7})
	b.do(b.MergeCell(first, "A2", "A3"), b.MergeCell(first, "B2", "B3"))
	want(t, b.save(), "", plain, "[map[a:1 b:2] map[a:5 b:7]]")
}

func TestCellsFarFromTheTable(t *testing.T) {
	with := func(cells map[string]any) string {
		rows := []string{header, `<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>5</v></c><c><v>7</v></c></row>`}
		for _, address := range slices.Sorted(maps.Keys(cells)) {
			rows = append(rows, fmt.Sprintf(`<row><c r="%s"><v>%v</v></c></row>`, address, cells[address]))
		}
		return written(t, "", "", "", rows...)
	}
	for _, address := range []string{"XFD1048576", "XFD2", "A1048576", "BZ3"} {
		path := with(map[string]any{address: 9})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		want(t, path, "", plain, "[map[a:1 b:2] map[a:5 b:7]]", "left out 1 cell far from the table, in "+address)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 20<<20 {
			t.Errorf("a cell in %s took %d MB", address, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
	want(t, with(map[string]any{"A5000": 8, "B5000": 3}), "", plain, "[map[a:1 b:2] map[a:5 b:7] map[a:8 b:3]]")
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

func TestDamageIsNotReadAsFewerRows(t *testing.T) {
	for _, row := range []string{`<row><c><v>3</c></row>`, `<row><c t="s"><v>7</v></c></row>`, `<row r="9999999"><c><v>3</v></c></row>`, `<row><c r="7"/></row>`} {
		want(t, written(t, "", "", "", header, `<row><c><v>1</v></c><c><v>2</v></c></row>`, row), "", plain, "the workbook is damaged")
	}
}

func TestLimits(t *testing.T) {
	b := newBook(t, []any{"a"}, []any{1})
	b.do(b.SetCellValue(first, "XFD1", "b"), b.SetCellValue(first, "XFD2", 1))
	want(t, b.save(), "", plain, "column 16384", "5000 columns")

	// The directory alone must decide, for the content is not there to unpack.
	file := gdnb.Must(os.Create(filepath.Join(t.TempDir(), "huge.xlsx")))
	archive := zip.NewWriter(file)
	gdnb.Must(archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 30}))
	b.do(archive.Close(), file.Close())
	want(t, file.Name(), "", plain, "unpacks to 1024 MB, and the limit is 250 MB")
}
