package show

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/gdnb/gdnb/gdnb/internal/base/words"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// Histogram shows how the values are spread in each column named, or in each of the first six.
// data is a gota DataFrame or a gdnb.Data. It may also be a []float64 or a []string, and a name
// then labels the axis. Text gets a bar for each of its 12 commonest values. A note above the chart
// counts the missing values.
//
// For a column that spans several powers of ten, use [With].LogX. [With].X shows a part of the range.
func Histogram(data any, columns ...string) Figure { return With{}.Histogram(data, columns...) }

// Histogram is [Histogram] with options.
func (w With) Histogram(data any, columns ...string) Figure {
	if reflect.ValueOf(data).Kind() == reflect.Slice && len(columns) > 1 {
		refuse("Histogram got one slice and %d names: give one name for its axis, or none", len(columns))
	}
	return w.eachColumn(columns, columnNames(data), "column", func(w With, name string) chart.Chart {
		label, values := readColumn(data, name)
		if texts, is := values.([]string); is {
			return w.categoryBars(label, texts)
		}
		return w.histogram(label, values.([]float64))
	})
}

func (w With) histogram(label string, values []float64) chart.Chart {
	c := w.begin(label, "rows")
	values = slices.Clone(values)
	leaveOut := func(what string, is func(float64) bool) {
		before := len(values)
		values = slices.DeleteFunc(values, is)
		if len(values) < before {
			c.AddNote(chart.Count(before-len(values)) + " " + what)
		}
	}
	leaveOut("missing", math.IsNaN)
	leaveOut("infinite", func(v float64) bool { return math.IsInf(v, 0) })
	leaveOut("at or below 0", func(v float64) bool { return w.LogX && v <= 0 })
	leaveOut("outside the range", func(v float64) bool { return w.X != [2]float64{} && (v < w.X[0] || v > w.X[1]) })
	if len(values) == 0 {
		return w.finish(c, "Histogram of %s: there are no values.", c.X.Label)
	}

	slices.Sort(values)
	edges := binEdges(values, w.LogX)
	counts := binCounts(values, edges)
	c.X.Include(edges...)
	c.X.Whole = areWhole(values)
	fitCounts(&c.Y, counts)
	c.Add(chart.Bars{Edges: edges, Heights: counts, Color: chart.Green})

	tallest := slices.Index(counts, slices.Max(counts))
	return w.finish(c, "Histogram of %s: %s from %s to %s. The tallest bar has %s, between %s and %s.%s",
		c.X.Label, counted(len(values), "value"), number(values[0]), number(values[len(values)-1]),
		counted(int(counts[tallest]), "row"), number(edges[tallest]), number(edges[tallest+1]), notShown(c))
}

func notShown(c chart.Chart) string { return choose(c.Note == "", "", " Not shown: "+c.Note+".") }

// fitCounts starts an axis at 0, unless it is logarithmic or the user has fixed it.
func fitCounts(a *chart.Axis, counts []float64) {
	a.Whole = true
	if a.Log {
		a.Fix(0.5, 1.5*slices.Max(counts))
	} else {
		a.Fix(0, 1.05*slices.Max(counts))
	}
}

func areWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}

// binEdges returns evenly spaced round numbers that enclose the sorted values.
// A few whole numbers get a bar each.
func binEdges(sorted []float64, isLog bool) (edges []float64) {
	low, high := sorted[0], sorted[len(sorted)-1]
	if isLog {
		low, high = math.Log10(low), math.Log10(high)
	}
	bins := min(max(2*math.Cbrt(float64(len(sorted))), 5), 40) // Rice's rule
	size, rough := max(math.Abs(low), math.Abs(high)), high/bins-low/bins
	isWhole := !isLog && size < 1e9 && areWhole(sorted)
	switch {
	case isWhole && high-low <= max(bins, 20):
		for edge := low - 0.5; edge < high+1; edge++ {
			edges = append(edges, edge)
		}
	case rough <= 1e-12*size || rough < 1e-290: // one value, as far as an axis can tell
		half := max(size/20, 1e-290)
		edges = []float64{low - half, high + half}
	default:
		edges = roundEdges(low, high, rough)
	}
	if isLog {
		return chart.Each(edges, func(power float64) float64 { return math.Pow(10, power) })
	}
	return edges
}

// roundEdges makes bins whose width is 1, 2 or 5 times a power of ten.
func roundEdges(low, high, roughWidth float64) (edges []float64) {
	power := int(math.Floor(math.Log10(roughWidth)))
	multiple := 10.0
	for _, smaller := range []float64{5, 2, 1} {
		if roughWidth <= 1.5*smaller*math.Pow10(power) {
			multiple = smaller
		}
	}
	edge := func(i float64) float64 {
		if power < 0 { // dividing gives the same 0.3 that a file has, and multiplying by 0.1 does not
			return i * multiple / math.Pow10(-power)
		}
		return max(-math.MaxFloat64, min(i*multiple*math.Pow10(power), math.MaxFloat64))
	}
	first := math.Round(low / edge(1))
	if edge(first) > low {
		first--
	}
	for i := first; len(edges) < 2 || edges[len(edges)-1] < high; i++ {
		edges = append(edges, edge(i))
	}
	return edges
}

// binCounts puts a value that lies on an edge into the bin on its right. The last bin has both its edges.
func binCounts(sorted, edges []float64) []float64 {
	counts, from := make([]float64, len(edges)-1), 0
	for i := range counts {
		to := len(sorted)
		if i+1 < len(counts) {
			to = sort.SearchFloat64s(sorted, edges[i+1])
		}
		counts[i], from = float64(to-from), to
	}
	return counts
}

// categoryBars charts the commonest values of a text column, and counts the others in a note.
func (w With) categoryBars(label string, texts []string) chart.Chart {
	const mostBars = 12
	c := w.begin("rows", label)
	counts := map[string]int{}
	for _, text := range texts {
		counts[text]++
	}
	if missing := counts[""]; missing > 0 {
		c.AddNote(chart.Count(missing) + " missing")
	}
	delete(counts, "")
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	if len(names) == 0 {
		return w.finish(c, "Bar chart of %s: there are no values.", c.Y.Label)
	}
	if len(names) > mostBars {
		c.AddNote(counted(len(names)-mostBars, "more value"))
		names = names[:mostBars]
	}
	lengths := chart.Each(names, func(name string) float64 { return float64(counts[name]) })
	fitCounts(&c.X, lengths)
	c.AddNamedBars(chart.NamedBars{Names: names, Lengths: lengths, Color: chart.Green})

	parts := chart.Each(names, func(name string) string { return words.Quote(name) + " " + chart.Count(counts[name]) })
	const alt = "Bar chart of the rows for each value of %s: %s.%s"
	return w.finish(c, alt, c.Y.Label, strings.Join(parts, ", "), notShown(c))
}
