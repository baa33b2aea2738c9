package show

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/draw/chart"
)

// arms has three classes around (100, 0), each in a direction of its own. Its first sample has the wrong class.
func arms() gdnb.Data {
	var X [][]float64
	var y []float64
	for i := range 60 {
		sin, cos := math.Sincos(float64(i%3)*2*math.Pi/3 + float64(i)/200)
		X, y = append(X, []float64{100 + 5*cos, sin}), append(y, float64(i%3))
	}
	y[0] = 2
	return gdnb.NewData(X, y)
}

func TestRegionsOfManyClassesAreInTheUsersUnits(t *testing.T) {
	softmax := gdnb.Ridge(gdnb.Softmax(arms().ZScore()), 0.01)
	for _, run := range []gdnb.Run{gdnb.Solve(softmax), gdnb.Solve(gdnb.Network(softmax, 8), gdnb.Settings{Steps: 300})} {
		regions := layers[chart.Territories](Fit(run).sheet[0])[0].Model
		for class, at := range []chart.Point{{X: 105, Y: 0.1}, {X: 97, Y: 0.8}, {X: 98, Y: -0.9}} {
			if got := floats.MaxIdx(regions.Scores(at)); got != class {
				t.Errorf("%v is in the region of class %d, want %d", at, got, class)
			}
		}
		sheet := Race(run).sheet
		if frames := layers[chart.Territories](sheet[0]); len(frames) < 10 || !strings.Contains(sheet[1].Alt, "loss") {
			t.Errorf("the animation has %d frames, beside %q", len(frames), sheet[1].Alt)
		}
	}
}

func TestImagesShowRowsWeightsAndMistakes(t *testing.T) {
	data := arms().ZScore()
	model := gdnb.Solve(gdnb.Ridge(gdnb.Softmax(data), 0.01)).Model()
	for _, c := range []struct {
		chart   chart.Chart
		first   []float64
		count   int
		caption string
	}{
		{Images(data, 2, 1).sheet[0], []float64{105, 0}, mostImages, "2"},
		{Images(model, 1, 2).sheet[0], model.Theta()[3:5], 3, "0"},
		{With{Labels: []string{"<b>"}}.Images([][]float64{{0, 0}}, 1, 2).sheet[0], []float64{0, 0}, 1, "<b>"},
		{Mistakes(model, data, 2, 1).sheet[0], []float64{105, 0}, 1, "2 as 0"},
	} {
		images := layers[chart.Images](c.chart)[0]
		written := texts(t, chart.Sheet{c.chart})
		if len(images.Pictures) != c.count || !slices.Equal(images.Pictures[0], c.first) || !slices.Contains(written, c.caption) {
			t.Errorf("want %d from %v, under %q; got %v under %q", c.count, c.first, c.caption, images.Pictures, written)
		}
	}
	none := Mistakes(model, gdnb.NewData([][]float64{{105, 0}}, []float64{0}), 2, 1).sheet[0]
	if written := texts(t, chart.Sheet{none}); !slices.Contains(written, "0 mistakes") {
		t.Errorf("with no mistake, the figure says %q", written)
	}
}

func TestASoftmaxHasASurface(t *testing.T) {
	if labels := texts(t, Surface(gdnb.Ridge(gdnb.Softmax(arms().ZScore()), 0.1)).sheet); !slices.Contains(labels, "optimum") {
		t.Errorf("it is labelled %q", labels)
	}
}
