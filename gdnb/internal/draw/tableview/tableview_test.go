package tableview

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/gdnb/gdnb/gdnb"
)

func TestEachKindOfRows(t *testing.T) {
	frame := dataframe.New(
		series.New([]float64{4e-7, 1234567.891}, series.Float, "x"),
		series.New([]any{"面积", nil}, series.String, "name"))
	for want, rows := range map[string]any{
		"            x  name\n        4e-07  面积\n1,234,567.891": frame,
		"x  y\n1  3\n2  4":          gdnb.XY([]float64{1, 2}, []float64{3, 4}),
		" 0.333333  NaN\n1,234,568": [][]float64{{1.0 / 3, math.NaN()}, {1234567.891}},
		"Step  Rows  Theta     Loss\n   1     6  (0.5, 2)     3": []gdnb.Point{{Step: 1, Rows: 6, Theta: []float64{0.5, 2}, Loss: 3}},
		"9007199254740991\n       0.0000004\n               1\n": []string{"9007199254740991", "0.0000004", "1"},
		"217.57000\n  2.07846\n  3.00000":                        []float64{217.57, 2.078464450644907, 3},
		"24,555,070  2010\n    -1,000  1872":                     [][]any{{24555070, 2010}, {-1000.0, 1872.0}},
		"   1e-08\n0.333333":                                     []float64{1e-8, 1.0 / 3},
		"          0\n0.000333333":                               []float64{0, 1e-3 / 3},
		"         0\n0.00333333":                                 []float64{0, 1e-2 / 3},
		"no rows":                                                [][]any{},
	} {
		if got := Of(rows, nil).Output().Text; got != strings.TrimSuffix(want, "\n") {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestLongTableShowsHeadAndTail(t *testing.T) {
	rows := make([]int, 100)
	for i := range rows {
		rows[i] = i
	}
	got := strings.Join(strings.Fields(Of(rows, []string{"i"}).Output().Text), " ")
	if want := "i 0 1 2 3 4 5 6 7 8 9 ⋮ 95 96 97 98 99 100 rows, of which 85 are not shown"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTextStaysText(t *testing.T) {
	page := Of([][]string{{"$45 and $50"}}, []string{"<b>area</b>"}).Output().HTML
	for _, want := range []string{"&lt;b&gt;area", "<span>$</span>45 and <span>$</span>50"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in %s", want, page)
		}
	}
}
