package gdnb_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gdnb/gdnb/gdnb"
)

var articleSettings = gdnb.Settings{Alpha: 5e-5, Steps: 11}

// requireClose compares each value relative to the size of the one wanted.
func requireClose(t *testing.T, what string, tolerance float64, got, want []float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
	for j := range want {
		if !(math.Abs(got[j]-want[j]) <= tolerance*math.Abs(want[j])) {
			t.Fatalf("%s[%d] = %v, want %v within %g", what, j, got[j], want[j], tolerance)
		}
	}
}

// requireNear compares relative to the largest value wanted.
func requireNear(t *testing.T, what string, tolerance float64, got, want []float64) {
	t.Helper()
	largest := 0.0
	for _, x := range want {
		largest = max(largest, math.Abs(x))
	}
	for j := range want {
		if !(math.Abs(got[j]-want[j]) <= tolerance*largest) {
			t.Fatalf("%s[%d] = %v, want %v within %g", what, j, got[j], want[j], tolerance)
		}
	}
}

func requireText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(got); !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func list(values ...float64) []float64 { return values }

// randomTable draws features around offset and a noisy linear target.
func randomTable(random *rand.Rand, m, n int, offset, noise float64) (X [][]float64, y []float64) {
	slopes := randomVector(random, n)
	for range m {
		row := randomVector(random, n)
		target := 3 + noise*random.NormFloat64()
		for j := range row {
			target += slopes[j] * row[j]
			row[j] += offset
		}
		X, y = append(X, row), append(y, target)
	}
	return X, y
}

func randomVector(random *rand.Rand, n int) []float64 {
	vector := make([]float64, n)
	for j := range vector {
		vector[j] = random.NormFloat64()
	}
	return vector
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// byFormulas is Linear(d) computed by the plain formulas alone.
func byFormulas(d gdnb.Data) gdnb.Problem {
	return gdnb.PerRow(d,
		func(x []float64, y float64, θ []float64) float64 { return gdnb.Loss([][]float64{x}, list(y), θ) },
		func(x []float64, y float64, θ []float64) []float64 {
			return gdnb.Gradient([][]float64{x}, list(y), θ)
		})
}

// sixFlats have price = 50 + 0.2·area + 10·rooms, and any extra feature.
func sixFlats(extraName string, extra func(area float64) float64) gdnb.Data {
	X := [][]float64{{1000, 2}, {1500, 3}, {2000, 3}, {2500, 5}, {1200, 1}, {1800, 4}}
	names := []string{"area", "rooms"}
	if extra != nil {
		names = append(names, extraName)
		for i := range X {
			X[i] = append(X[i], extra(X[i][0]))
		}
	}
	return gdnb.NewData(X, list(270, 380, 480, 600, 300, 450)).Named("price", names...)
}
