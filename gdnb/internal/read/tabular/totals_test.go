package tabular

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb/internal/read/note"
)

var tables = flag.Int("tables", 100, "how many tables each property test generates")

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// A sheet is a generated table, and which of its lines are summaries.
type sheet struct {
	random     *rand.Rand
	data       [][]float64
	decimals   []int
	isYear     []bool
	name       func(row, group int) string // nil if there is no column of names
	lines      [][]string
	summaries  []int
	isLabelled bool // with words that the reader knows
}

// newSheet makes rows of the kinds of column that spreadsheets have, some of which follow others.
func newSheet(random *rand.Rand, rows int) *sheet {
	s := &sheet{random: random, data: make([][]float64, rows)}
	columns, hasGaps := 2+random.IntN(5), random.IntN(5) == 0
	for c := range columns {
		scale, factor := pick(random, 50.0, 300, 5000, 1e6), float64(2+random.IntN(20))
		kinds := []func(i int) float64{
			func(int) float64 { return scale * math.Exp(0.4*random.NormFloat64()) },
			func(int) float64 { return scale * math.Exp(1.2*random.NormFloat64()) },
			func(i int) float64 { return factor*s.data[i][0] + scale*random.Float64() },
			func(i int) float64 { return factor * s.data[i][0] },
			func(int) float64 { return scale * random.NormFloat64() },
			func(int) float64 { return 50 * float64(10+random.IntN(50)) },
			func(int) float64 { return float64(1 + random.IntN(6)) },
			func(int) float64 { return float64(random.IntN(2)) },
			func(i int) float64 { return float64(i + 1) },
			func(int) float64 { return 2024 },
			func(int) float64 { return float64(2015 + random.IntN(10)) },
		}
		kind := random.IntN(len(kinds))
		switch c {
		case 0:
			kind = pick(random, 0, 1, 5, 6, 8)
		case columns - 1:
			kind = random.IntN(4)
		}
		decimals := pick(random, 0, 0, 1, 2) * count(kind < 5)
		s.decimals, s.isYear = append(s.decimals, decimals), append(s.isYear, kind >= 9)
		for i := range s.data {
			s.data[i] = append(s.data[i], math.Round(kinds[kind](i)*math.Pow10(decimals))/math.Pow10(decimals))
		}
	}
	if random.IntN(4) == 0 {
		sign := pick(random, 1.0, -1)
		slices.SortStableFunc(s.data, func(a, b []float64) int { return cmp.Compare(sign*a[columns-1], sign*b[columns-1]) })
	}
	for i, row := range s.data {
		if hasGaps && random.IntN(6) == 0 {
			row[random.IntN(columns)] = math.NaN()
		}
		if i > 0 && random.IntN(60) == 0 {
			copy(row, s.data[i-1])
		}
	}
	tricky := random.IntN(3 * rows)
	s.name = pick(random, nil, func(_, group int) string { return fmt.Sprint("region ", group) }, func(row, _ int) string {
		if row == tricky {
			return pick(random, "Total Recall", "Max", "Sum 41", "Total Wine", "Count", "Media")
		}
		return fmt.Sprint("item ", row)
	})
	header := []string{"a", "b", "c", "d", "e", "f"}[:columns]
	s.write("name", header)
	return s
}

func (s *sheet) write(name string, cells []string) {
	if s.name != nil {
		cells = append([]string{name}, cells...)
	}
	s.lines = append(s.lines, cells)
}

func (s *sheet) word(known string, unknown ...string) string {
	if s.isLabelled && s.name != nil {
		return known
	}
	return pick(s.random, unknown...)
}

func spell(value float64, decimals int) string {
	if math.IsNaN(value) {
		return ""
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func (s *sheet) writeRows(from, to, group int) {
	for i := from; i < to; i++ {
		var cells []string
		for c, value := range s.data[i] {
			cells = append(cells, spell(value, s.decimals[c]))
		}
		name := ""
		if s.name != nil {
			name = s.name(i, group)
		}
		s.write(name, cells)
	}
}

// writeSummary gives each column the statistic, but for a year, and for the column odd, which gets a mean or nothing.
func (s *sheet) writeSummary(label string, main statistic, from, to, odd int) {
	var cells []string
	for c, decimals := range s.decimals {
		var values []float64
		total := 0.0
		for _, row := range s.data[from:to] {
			if !math.IsNaN(row[c]) {
				values, total = append(values, row[c]), total+row[c]
			}
		}
		which, n := main, float64(len(values))
		if c == odd && main == sum {
			which = mean
		}
		switch {
		case n == 0, c == odd-1 && c > 0:
			cells = append(cells, "")
		case s.isYear[c] && main == sum:
			cells = append(cells, "2024")
		default:
			value := map[statistic]float64{
				sum: total, mean: total / n, howMany: n, lowest: slices.Min(values), highest: slices.Max(values),
			}[which]
			cells = append(cells, spell(value, decimals+2*count(which == mean)))
		}
	}
	s.write(label, cells)
	s.summaries = append(s.summaries, len(s.lines))
}

// layouts write a sheet's rows with their summaries.
var layouts = map[string]func(s *sheet, rows, odd int){
	"none": func(s *sheet, rows, _ int) {
		size, spaced := pick(s.random, rows, 3, 5), s.random.IntN(4) == 0
		for from := 0; from < rows; from += size {
			if s.writeRows(from, min(from+size, rows), from); spaced {
				s.lines = append(s.lines, nil)
			}
		}
	},
	"total": func(s *sheet, rows, odd int) {
		s.writeRows(0, rows, 0)
		s.writeSummary(s.word("Total", "Yhteensä", ""), sum, 0, rows, odd)
	},
	"total first": func(s *sheet, rows, odd int) {
		s.writeSummary(s.word("总计", "全国", "World"), sum, 0, rows, odd)
		s.writeRows(0, rows, 0)
	},
	"mean": func(s *sheet, rows, _ int) {
		s.writeRows(0, rows, 0)
		s.writeSummary(s.word("Average", "Ø"), mean, 0, rows, -1)
	},
	"statistics": func(s *sheet, rows, _ int) {
		if s.writeRows(0, rows, 0); s.random.IntN(2) == 0 {
			s.lines = append(s.lines, nil)
		}
		for _, i := range s.random.Perm(5)[:3+s.random.IntN(3)] {
			word := s.word([]string{"Sum", "Mean", "Count", "Min", "Max"}[i], "?!")
			s.writeSummary(word, []statistic{sum, mean, howMany, lowest, highest}[i], 0, rows, -1)
		}
	},
	"subtotals":       func(s *sheet, rows, odd int) { s.writeBlocks(rows, odd, false) },
	"subtotals first": func(s *sheet, rows, odd int) { s.writeBlocks(rows, odd, true) },
}

func (s *sheet) writeBlocks(rows, odd int, totalFirst bool) {
	label, hasGrand := s.word("Subtotal: %d", "Q%d", "%.0s", "Välisumma %d"), s.random.IntN(2) == 0
	for from, to := 0, 0; from < rows; from = to {
		if to = from + 2 + s.random.IntN(min(rows/2, 12)); to > rows-2 {
			to = rows
		}
		name := strings.Split(fmt.Sprintf(label, from), "%")[0]
		if totalFirst {
			s.writeSummary(name, sum, from, to, odd)
		}
		if s.writeRows(from, to, from); !totalFirst {
			s.writeSummary(name, sum, from, to, odd)
		}
	}
	if hasGrand {
		s.writeSummary(s.word("Grand Total", "Kaikki"), sum, 0, rows, odd)
	}
}

func (s *sheet) String() string {
	var text strings.Builder
	for _, line := range s.lines {
		text.WriteString(strings.Join(line, ",") + "\n")
	}
	return text.String()
}

// judged returns the lines of a table that are left out, and whether any is questioned.
func judged(t *testing.T, table *Table) (leftOut []int, asked bool) {
	t.Helper()
	survey, err := table.Survey()
	if err == nil {
		_, err = table.Scan(func(row *Row) error {
			if row.LeftOut != "" {
				leftOut = append(leftOut, row.Line)
			}
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return leftOut, slices.ContainsFunc(survey.groups, func(g rowGroup) bool { return g.kind == note.Questioned })
}

func tableOf(t *testing.T, lines [][]string) *Table {
	t.Helper()
	fill := func(i int, cells []string, _ []float64) { copy(cells, lines[i]) }
	records := Records{Len: len(lines), Width: len(lines[0]), Fill: fill}
	table, err := FromRecords(t.Context(), Origin{Line: "row"}, records, Options{Header: "1", Decimal: "point"})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// A summary with few digits has no proof, so some are kept. A row of data is never left out.
func TestTotalsInGeneratedSpreadsheets(t *testing.T) {
	for name, layout := range layouts {
		var labelled, missed, missedUnlabelled int
		for seed := range *tables {
			random := rand.New(rand.NewPCG(uint64(seed), 11))
			rows := pick(random, 5, 6, 8, 12, 20, 40, 100)
			s := newSheet(random, rows)
			s.isLabelled = seed%2 == 0 && s.name != nil
			layout(s, rows, pick(random, -1, random.IntN(len(s.decimals)-1)))
			leftOut, isAsked := judged(t, tableOf(t, s.lines))
			isData := func(line int) bool { return !slices.Contains(s.summaries, line) }
			if slices.ContainsFunc(leftOut, isData) || isAsked && name == "none" {
				t.Errorf("%s, seed %d: left out lines %v, want %v; asked is %v; of\n%s", name, seed, leftOut, s.summaries, isAsked, s)
			}
			labelled += count(s.isLabelled)
			missed += count(s.isLabelled && len(leftOut) < len(s.summaries) && !isAsked)
			missedUnlabelled += count(!s.isLabelled && len(leftOut) < len(s.summaries) && !isAsked)
		}
		t.Logf("%-15s a summary is kept silently in %d of %d labelled tables, and in %d of %d others",
			name, missed, labelled, missedUnlabelled, *tables-labelled)
		if 10*missed > labelled {
			t.Errorf("%s: too many labelled summaries are kept", name)
		}
	}
}

// People answer many questions alike, so their rows often are the sum, mean, lowest or highest of others.
func TestSurveysLoseNoRowAndGetNoQuestion(t *testing.T) {
	for seed := range 3 * *tables {
		random := rand.New(rand.NewPCG(uint64(seed), 12))
		scale := pick(random, [2]float64{0, 1}, [2]float64{0, 1}, [2]float64{1, 5}, [2]float64{0, 4}, [2]float64{1, 7},
			[2]float64{0, 10}, [2]float64{-2, 2})
		low, high := scale[0], scale[1]
		noise, gaps, hasNames := pick(random, 0.02, 0.1, 0.3), pick(random, 0, 0, 0.05), random.IntN(2) == 0
		lines := [][]string{nil}
		for c := range pick(random, 8, 20, 54) {
			lines[0] = append(lines[0], fmt.Sprint("q", c))
		}
		for i := range pick(random, 6, 10, 15, 30, 100) {
			mood, row := math.Pow(random.Float64(), 2), make([]string, len(lines[0]))
			for c := range row {
				answer := math.Round(low + (high-low)*(mood+noise*random.NormFloat64()))
				if random.Float64() >= gaps {
					row[c] = strconv.Itoa(int(min(max(answer, low), high)))
				}
			}
			if hasNames {
				row[0] = pick(random, "Max", "Min", "Average", "Total Recall", "Ann", "Bo", "Cy", fmt.Sprint("person ", i))
			}
			lines = append(lines, row)
		}
		if hasNames {
			lines[len(lines)-1][0] = "Zoe" // a last row called Average is rightly questioned
		}
		if leftOut, isAsked := judged(t, tableOf(t, lines)); leftOut != nil || isAsked {
			t.Errorf("seed %d: left out lines %v, and asked is %v, in %v", seed, leftOut, isAsked, lines)
		}
	}
}

// Real rows come in runs of near twins, which generated ones do not.
func TestStretchesOfRealTablesHaveNoTotals(t *testing.T) {
	for _, name := range []string{"ames.csv", "penguins.csv"} {
		content, err := os.ReadFile("../../../../data/" + name)
		if err != nil {
			t.Fatal(err)
		}
		lines, random := strings.Split(strings.TrimSpace(string(content)), "\n"), rand.New(rand.NewPCG(5, 5))
		for i := range *tables {
			rows, columns := lines, random.Perm(strings.Count(lines[0], ",")+1)
			if size := pick(random, 6, 12, 30, 100); i > 0 {
				rows, columns = append(lines[:1:1], lines[1+random.IntN(len(lines)-size):][:size]...), columns[:3+random.IntN(len(columns)-2)]
			}
			slices.Sort(columns)
			records := Records{Len: len(rows), Width: len(columns), Fill: func(i int, cells []string, _ []float64) {
				all := strings.Split(rows[i], ",")
				for at, c := range columns {
					cells[at] = all[c]
				}
			}}
			table, err := FromRecords(t.Context(), Origin{Line: "row"}, records, Options{Header: "1"})
			if err != nil {
				t.Fatal(err)
			}
			leftOut, isAsked := judged(t, table)
			if leftOut != nil || isAsked {
				t.Errorf("%s, columns %v, from %s: left out %v, and asked is %v", name, columns, rows[1], leftOut, isAsked)
			}
		}
	}
}
