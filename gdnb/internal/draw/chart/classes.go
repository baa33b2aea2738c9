package chart

import (
	"math"

	"gonum.org/v1/plot/plotter"
)

// ClassColor is the colour of one of n classes. Two differ in lightness too, for a print in grey.
func ClassColor(class, n int) Color {
	if n == 2 {
		return []Color{Blue, Orange}[class]
	}
	return SeriesColor(class, n)
}

// BoundaryColor is the colour of curve i of n, where they are drawn over two classes.
func BoundaryColor(i, n int) Color {
	if others := []Color{Ink, Green, Pink, Red}; n <= len(others) {
		return others[i]
	}
	return Ink.mix(Pink, float64(i)/float64(n-1))
}

// Boundary is the curve on which a model's one score changes sign.
type Boundary struct {
	Label  string
	Model  Classifier
	Color  Color
	Tinted bool // its negative side in the colour of class 0, and its positive side in that of class 1
}

func (b Boundary) keys() []key {
	return []key{{b.Label, b.Color, &plotter.Line{LineStyle: stroke(b.Color, 2)}}}
}

func (b Boundary) draw(f frame) {
	g, places := f.grid(4)
	scores := Each(places, func(p Point) float64 { return b.Model.Scores(p)[0] })
	curves := g.curvesBelow(scores, 0)
	if b.Tinted {
		negated := Each(scores, func(score float64) float64 { return -score })
		f.fill(ClassColor(0, 2).faded(0.9), curves...)
		f.fill(ClassColor(1, 2).faded(0.88), g.curvesBelow(negated, 0)...)
	}
	f.stroke(stroke(b.Color, 2), curves...)
}

// Territories tints each place in the colour of the class that scores highest there.
type Territories struct{ Model Classifier }

func (t Territories) draw(f frame) {
	g, places := f.grid(4)
	scores := Each(places, t.Model.Scores)
	var borders [][]Point
	for class := range scores[0] {
		outlines := g.curvesBelow(Each(scores, func(all []float64) float64 { return behind(all, class) }), 0)
		f.fill(ClassColor(class, len(scores[0])).faded(0.86), outlines...)
		borders = append(borders, outlines...)
	}
	f.stroke(stroke(Ink, 1.2), borders...)
}

// behind is how far a class's score is below the best of the others.
func behind(scores []float64, class int) float64 {
	best := math.Inf(-1)
	for other, score := range scores {
		if other != class {
			best = max(best, score)
		}
	}
	return best - scores[class]
}
