package chart

import (
	"strings"
	"testing"
)

func TestDateTicksSuitTheirSpan(t *testing.T) {
	const newYear2025 = 20089
	for days, want := range map[float64]string{
		3:    "2025-01-01 2025-01-02 2025-01-03 2025-01-04",
		120:  "2025-01 2025-02 2025-03 2025-04 2025-05",
		3000: "2026 2028 2030 2032",
	} {
		var labels []string
		for _, tick := range (scale{dates: true, from: newYear2025, to: newYear2025 + days}).ticks(4) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v days get %q, want %q", days, got, want)
		}
	}
}

type parabola struct{}

func (parabola) At(x float64) float64 { return x * x }

func TestAGraphStopsAtItsEnds(t *testing.T) {
	points := Line{Curve: parabola{}, Ends: [2]float64{2, 7}}.sample(scale{from: 0, to: 10}, 9)
	if first, last := points[0], points[len(points)-1]; first != (Point{2, 4}) || last != (Point{7, 49}) {
		t.Errorf("it runs from %v to %v", first, last)
	}
}
