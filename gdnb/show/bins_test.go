package show

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEachValueIsInOneBin(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 500 {
		scale, shift := math.Pow10(random.IntN(14)-7), float64(random.IntN(3)*random.IntN(1000))
		values := make([]float64, 1+random.IntN(300))
		for i := range values {
			values[i] = scale * (shift + math.Round(30*random.NormFloat64()))
		}
		slices.Sort(values)
		edges := binEdges(values, false)
		want := make([]float64, len(edges)-1)
		for _, value := range values {
			if value < edges[0] || value > edges[len(want)] {
				t.Fatalf("%v is outside %v", value, edges)
			}
			bin := len(want) - 1
			for value < edges[bin] {
				bin--
			}
			want[bin]++
		}
		if got := binCounts(values, edges); !slices.Equal(got, want) || len(got) > 70 {
			t.Fatalf("between %v the counts are %v, want %v", edges, got, want)
		}
	}
}

func TestAnyValuesHaveAHistogram(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for i := range 150 {
		values := make([]float64, random.IntN(5))
		for j := range values {
			values[j] = awkward[random.IntN(len(awkward))]
		}
		texts(t, With{LogX: i%3 == 0, LogY: i%5 == 0}.Histogram(values).sheet)
	}
}

func TestBarsShowNamesAsTyped(t *testing.T) {
	labels := strings.Join(texts(t, Histogram([]string{"<b>", "", "$x$", "<b>"}, "kind").sheet), "|")
	for _, want := range []string{"<b> (2)", "$x$ (1)", "1 missing", "kind"} {
		if !strings.Contains(labels, want) {
			t.Errorf("no %q in %q", want, labels)
		}
	}
}

func TestALoggedTargetIsCountedAsTheFileHadIt(t *testing.T) {
	if alt := Histogram(houses.Log("y")).sheet[0].Alt; !strings.Contains(alt, "of y: 6 values from 80 to 360") {
		t.Error(alt)
	}
}
