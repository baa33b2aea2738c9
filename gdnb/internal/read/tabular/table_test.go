package tabular

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
)

func open(t *testing.T, text string, options Options) (*Table, error) {
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	table, err := Open(t.Context(), path, options)
	if err == nil {
		t.Cleanup(func() { table.Close() })
	}
	return table, err
}

func collect(t *testing.T, text string, options Options) ([]Series, []note.Note, error) {
	table, err := open(t, text, options)
	if err != nil {
		return nil, nil, err
	}
	return table.Collect()
}

func repeat(n int, line func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// In these tables | ends a line, and * marks a summary.
func TestWhichRowsAreSummaries(t *testing.T) {
	const houses = "name,area,rooms,price|Elm,1000,2,270|Oak,1500,3,380|Ash,2000,3,480|Yew,2500,5,600|Fir,1200,1,300|Bay,1800,4,450"
	const north, south = "|a,1000,2,270|b,1500,3,380|c,2000,3,480", "|d,2500,5,600|e,1200,1,300|f,1800,4,450"
	long := "x,y|" + strings.ReplaceAll(repeat(3000, func(i int) string { return fmt.Sprint(i*i%97, ",", i*7%89) }), "\n", "|")
	var x, y int
	for i := range 3000 {
		x, y = x+i*i%97, y+i*7%89
	}
	for name, text := range map[string]string{
		"a mean among sums":         houses + "|*Total,10000,3,2480",
		"one column summed":         houses + "|*Total,,,2480",
		"rounded means":             houses + "|*Average,1667,3,413",
		"extremes":                  houses + "||*Min,1000,1,270|*Max,2500,5,600",
		"a median alone":            houses + "|*Median,1650,3,415",
		"a median after the total":  houses + "|*Σ,10000,18,2480|*Median,1650,3,415",
		"a footer":                  houses + "|*mean,1666.67,3,413.33|*std,550.15,1.41,122.58|*count,6,6,6",
		"full-width letters":        houses + "|*Ｔｏｔａｌ,,,2480",
		"subtotals counted twice":   "name,area,rooms,price" + north + "|*N total,4500,8,1130" + south + "|*Total,14500,26,3610",
		"a person among the summed": strings.Replace(houses, "Ash", "Max", 1) + "|*Average,1667,3,413|*Total,10000,18,2480",
		"two above the rows":        "name,area,rooms,price|*Total,10000,18,2480|*Mean,1666.67,3,413.33" + north + south,
		"Chinese":                   "name,area,rooms,price" + north + "|*华北小计,4500,8,1130" + south + "|*华南 平均,1833,3.3,450",
		"labels above blocks":       "name,area,rooms,price|*Total N,4500,8,1130" + north + "|*Total_S,5500,10,1350" + south,
		"named groups, mixed":       "r,x,y|*N total,11,107|S,700,90|N,5,60|S,900,40|N,6,47|*Median (S),800,65",
		"a group in its own cell":   "r,shop,x,y|N,a,5,60|S,b,7,90|N,c,6,47|S,d,9,40|*N,Total,11,107|*S,Total,16,130",
		"quarters":                  "name,area,rooms,price" + north + "|*Q1,4500,8,1130" + south + "|*Q2,5500,10,1350|*Year,10000,18,2480",
		"a pivot table":             "name,area,rooms,price|*North,4500,8,1130" + north + "|*South,5500,10,1350" + south + "|*Kaikki,10000,18,2480",
		"a country and its regions": "name,area,rooms,price|*全国,10000,18,2480|*华北,4500,8,1130" + north + "|*华南,5500,10,1350" + south,
		"no names at all":           "area,price|1003,251|1500,350|2000,450|*4503,1051|2501,550|1200,293|1800,310|*5501,1153",
		"blocks of two and of one":  "name,x,y|N,1003,251|N,1500,350|*,2503,601|E,2000,450|*,2000,450|S,2501,550|S,1200,293|*,3701,843",
		"three levels": "name,x,y|a,114,141|b,27,250|*1,141,391|c,132,377|d,19,164|*2,151,541|*H1,292,932|" +
			"e,122,205|f,17,193|*3,139,398|g,135,318|h,11,126|*4,146,444|*H2,285,842|*Y,577,1774",
		"after a long block": long + fmt.Sprintf("*%d,%d|", x, y) + long[4:] + fmt.Sprintf("*%d,%d", x, y),
		"above a long table": fmt.Sprintf("x,y|*%d,%d|", x, y) + long[4:],
		"above far blocks":   "name,x,y" + strings.Repeat("|*N,4501,1131|a,1001,271|b,1500,380|c,2000,480", 9000),

		"a film":             strings.Replace(houses, "Bay", "Total Recall", 1),
		"the biggest film":   houses + "|Total Recall,6000,9,1340",
		"a mansion":          houses + "|Hall,9500,16,2110",
		"counting":           "x,y|1,2|2,4|3,6",
		"counting down":      "x,y|3,6|2,4|1,2",
		"tens":               "x,y|10,100|20,200|30,300|40,400|50,500",
		"from zero":          "x,y|0,0|1,1|2,4|3,9|4,16",
		"doubling":           "n,cells|" + strings.ReplaceAll(repeat(40, func(i int) string { return fmt.Sprint(i, ",", 1<<i) }), "\n", "|"),
		"Fibonacci":          "n,f|1,1|2,1|3,2|4,3|5,5|6,8|7,13|8,21|9,34|10,55|11,89",
		"a centre point":     "a,b,y|-1,-1,10|1,-1,14|-1,1,16|1,1,20|0,0,15",
		"the middle is last": "x,y|10,25|30,65|40,85|0,5|20,45",
		"in proportion":      "hours,pay|33,4207.5|35,4462.5|68,8670|20,2550",
		"evenly spaced":      "t,x,y|0,0,1.3|0.0204082,0.0408164,0.9|0.0408164,0.0816328,1.7|0.0612246,0.1224492,1.2|0.0816328,0.1632656,1.9",
		"a grade by chance":  "grade,x,y|Good,15,50|Poor,11,20|Average,13,35|Average,12,31|Good,16,58|Average,14,37|Poor,9,11",
		"a repeated row":     houses + "|Yew,2500,5,600",
		"a running total":    "day,sales,so_far|1,120,120|2,80,200|3,200,400|4,150,550|5,90,640",
		"grades":             "grade,x,y|Good,5,50|Average,3,32|Poor,1,9|Good,6,58|Average,4,37",
	} {
		var want []int
		for i, line := range strings.Split(text, "|") {
			if strings.HasPrefix(line, "*") {
				want = append(want, i+1)
			}
		}
		table, err := open(t, strings.NewReplacer("|", "\n", "*", "").Replace(text), Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		if got, asked := judged(t, table); !slices.Equal(got, want) || asked {
			t.Errorf("%s: left out %v, want %v; asked is %v", name, got, want, asked)
		}
	}
}

func TestNotesCarryTheirRemedies(t *testing.T) {
	const pay, houses = "hours,pay\n1,15\n2,30\n3,45\n4,60\n10,150\n", "area,price\n1000,250\n1500,350\n2000,450\n2500,550\n1200,290\n"
	for _, c := range []struct {
		text     string
		options  Options
		rows     int
		kind     note.Kind
		remedies string
	}{
		{pay, Options{}, 5, note.Questioned, "Keep[6] Skip[6] "},
		{pay, Options{Keep: "6"}, 5, 0, ""},
		{pay, Options{Skip: "2, 5-99"}, 2, 0, ""},
		{houses + "8200,1890\n", Options{}, 6, note.Questioned, "Keep[7] Skip[7] "},
		{houses + "11,23\n8211,1913\n", Options{}, 6, note.LeftOutRows, "Keep[8] Skip[8] "},
		{houses + "11,23\n8211,1913\n", Options{Keep: "2-8"}, 7, 0, ""},
		{"n,x,y\na,1,20\nb,2,30\nN Total,9,70\nc,4,10\n", Options{}, 4, note.Questioned, "Keep[4] Skip[4] "},
		{houses + "1,2,3\n", Options{}, 0, note.Refused, "Skip[7] "},
		{houses + "1,2,3\n", Options{Skip: "7"}, 5, 0, ""},
		{"a,b,c\n" + houses, Options{Skip: "1"}, 5, 0, ""},
		{"Title\n" + houses, Options{Keep: "1"}, 0, note.Refused, "Header[1] "},
		{houses + "k.A.,1\n", Options{}, 0, note.Refused, "Missing[k.A.] Skip[7] "},
		{houses + "K.A.,1\n?!,2\n", Options{Missing: []string{"k.a."}}, 0, note.Refused, "Missing[k.a. ?!] Skip[8] "},
		{houses + "-999.0,1\n", Options{}, 6, note.Questioned, "Missing[-999] "},
		{houses + "-999.0,1\n", Options{Missing: []string{"-999"}}, 6, 0, ""},
		{"x,y\n***,***\n***,1\n2,3\n4,9\n", Options{Missing: []string{"***"}}, 4, 0, ""},
		{"co,t,,\n2,6,13,6\n2,13,3,\n", Options{}, 0, note.Refused, "Separator[,] "},
		{"co,t,,\n2,6,13,6\n2,13,3,\n", Options{Separator: ","}, 2, note.Questioned, ""},
		{"price,town,\n900,Ames,\n$1,250,Boone\n", Options{}, 0, note.Refused, "Separator[,] "},
		{"rooms,price\n1,1,200\n2,1,400\n", Options{}, 2, note.Questioned, "Separator[,] "},
		{"rooms,price\n1,1,200\n2,1,050\n", Options{}, 0, note.Refused, "Separator[;] "},
		{"name,area\nElm,1,200\nOak,1,400\n", Options{}, 0, note.Refused, "Separator[;] "},
		{"\"mpg\" \"wt\"\n\"Mazda RX4\" 21 2.62\n\"Valiant\" 18.1 3.46\n", Options{}, 2, 0, ""},
		{"x;y;;Tax\n1;2;;0,19\n2;5;;\n4;6;;\n", Options{}, 3, note.LeftOutColumns, ""},
		{"d,y\n01/02/2024,1\n03/04/2024,2\n", Options{Dates: []string{"d"}}, 0, note.Refused, "Dates[d:dmy] Dates[d:mdy] "},
		{houses, Options{MissingAsCategory: []string{"area"}}, 0, note.Refused, "Text[area] "},
	} {
		columns, notes, err := collect(t, c.text, c.options)
		rows, first := 0, note.Note{}
		if refusal, ok := errors.AsType[note.Note](err); ok {
			first = refusal
		} else if err != nil {
			t.Fatal(c.text, err)
		} else if rows = len(columns[1].Numbers); len(notes) > 0 {
			first = notes[0]
		}
		remedies := ""
		for _, remedy := range first.Remedies {
			remedies += fmt.Sprint(remedy.Option, remedy.Values, " ")
		}
		if rows != c.rows || first.Kind != c.kind || remedies != c.remedies {
			t.Errorf("%q with %+v: %d rows and %v (kind %d, %s), want %+v", c.text, c.options, rows, first, first.Kind, remedies, c)
		}
	}
}

func TestLinesThatCannotBeMeant(t *testing.T) {
	for want, options := range map[string]Options{
		`not "x"`: {Skip: "2,x"}, `not "5-3"`: {Keep: "5-3"}, `not "0"`: {Skip: "0"},
		"line 3 cannot be both": {Skip: "2-3", Keep: "3-4"}, "no line 40 to skip or keep: the last is 4": {Skip: "40"},
	} {
		if _, _, err := collect(t, "x,y\n1,2\n2,5\n4,3\n", options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %s", options, err, want)
		}
	}
}

func TestTheTableIsFoundUnderAnyPreamble(t *testing.T) {
	for _, separator := range []string{",", ";", "\t", "  "} {
		table := strings.ReplaceAll("area,rooms,price\n1000,2,270\n1500,3,380\n2000,3,480\n2500,5,600\n", ",", separator)
		for _, remark := range []string{"# remark %d, of the supplier", "%% one, two, and %d", "// a;b;%d;7", "Remark %d of many", "Sensor %d,0.5", "Hinweis %d; vom Lieferanten; ohne Gewähr", "first%d, second, third"} {
			for _, n := range []int{12, 150, 900} {
				columns, _, err := collect(t, repeat(n, func(i int) string { return fmt.Sprintf(remark, i) })+table, Options{})
				if got := fmt.Sprint(columns); got != "[{area [1000 1500 2000 2500] []} {rooms [2 3 3 5] []} {price [270 380 480 600] []}]" {
					t.Errorf("%d of %q above %q: %.200s, %v", n, remark, separator, got, err)
				}
			}
		}
	}
}

func TestATabDoesNotHideSpaces(t *testing.T) {
	for row, want := range map[string]int{"1%d.0   8   ?\t\"ford torino\"": 4, "1%d 8\t270": 3, "Elm\t1%d  8  270": 4, "1%d 8 270 \"Smith, J\"": 4} {
		table, err := open(t, repeat(6, func(i int) string { return fmt.Sprintf(row, i) }), Options{})
		if err != nil || len(table.Names) != want {
			t.Errorf("%q has the columns %v (%v), want %d", row, table.Names, err, want)
		}
	}
	table, err := open(t, "phone\tprice\n"+repeat(6, func(i int) string { return fmt.Sprintf("555 123%d\t270", i) }), Options{})
	if err != nil || len(table.Names) != 2 {
		t.Errorf("telephone numbers give the columns %v (%v)", table.Names, err)
	}
}

func TestAColumnSettlesTheOrderOfItsDates(t *testing.T) {
	for cells, want := range map[string]string{
		"d 01/02/1970 13/01/1970":    "[31 12]",
		"d 01/02/1970 01/13/1970":    "[1 12]",
		"d 01.02.1970 03.01.1970":    "[31 2]",
		"d:mdy 01/02/70 NA":          "[1 NaN]",
		"d 1970-01-02 19700103":      "[1 2]",
		"d 13/01/1970 01/14/1970":    `line 3, column "d": "01/14/1970" is not a date`,
		"d 1970-01-02 01/02/1970":    "ambiguous",
		"d 24/01/31 24/02/15":        "ambiguous",
		"d:ymd 70/01/31 70/02/01":    "[30 31]",
		"d 1970-01-02 soon tomorrow": `"soon" is not a date`,
	} {
		fields := strings.Fields(cells)
		columns, _, err := collect(t, "d,y\n"+strings.Join(fields[1:], ",1\n")+",1\n", Options{Dates: fields[:1]})
		if got := fmt.Sprint(columns, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", cells, got, want)
		}
	}
}

func TestAWrongPathSaysWhereItLooked(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("data", 0o700), os.WriteFile("data/houses.csv", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"data/house.csv": `/data has no "house.csv"; did you mean "houses.csv"?`, "dta/x/y.csv": `did you mean "data"?`, "data": "it is a folder"} {
		if _, err := Open(t.Context(), path, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", path, err, want)
		}
	}
}

func TestRowsThatWaitForAProofAreNotHeldWhole(t *testing.T) {
	const rows, width = 600, 1000
	header := "film" + strings.ReplaceAll(repeat(width, func(i int) string { return fmt.Sprint(",c", i) }), "\n", "")
	body := repeat(rows, func(i int) string { return fmt.Sprint("Total Recall ", i, strings.Repeat(",7", width)) })
	table, err := open(t, header+"\n"+body, Options{})
	if err != nil {
		t.Fatal(err)
	}
	inUse := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc >> 20)
	}
	before, atLastRow := inUse(), 0
	_, err = table.Scan(func(row *Row) error {
		if row.Line == rows+1 {
			atLastRow = inUse()
		}
		return nil
	})
	if err != nil || atLastRow == 0 || atLastRow-before > 12 {
		t.Errorf("the pass went from %d MB to %d MB, with the error %v", before, atLastRow, err)
	}
}
