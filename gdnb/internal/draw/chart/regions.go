package chart

import (
	"slices"

	"gonum.org/v1/plot/plotter"
)

// Regions is a map on which each place has one of a few names, and each name a colour.
type Regions struct {
	Names    []string
	from, to Point
	cells    []int // indexes into Names, row by row from the least y
}

// MapRegions asks at every coarse-th cell, and in between only where the answers differ.
const (
	regionCells = 161
	coarse      = 4
)

// MaxRegions is the most names that a map can tell apart.
const MaxRegions = 12

// MapRegions maps a rectangle. It gives up, and returns false, past MaxRegions names.
func MapRegions(name func(x, y float64) string, from, to Point) (Regions, bool) {
	r := Regions{from: from, to: to}
	names := make([]string, regionCells*regionCells)
	known := make([]bool, len(names))
	ask := func(column, row int) string {
		i := row*regionCells + column
		if !known[i] {
			x := from.toward(to, float64(column)/(regionCells-1)).X
			y := from.toward(to, float64(row)/(regionCells-1)).Y
			names[i], known[i] = name(x, y), true
			if !slices.Contains(r.Names, names[i]) {
				r.Names = append(r.Names, names[i])
			}
		}
		return names[i]
	}
	var fill func(column, row, size int)
	fill = func(column, row, size int) {
		first := ask(column, row)
		others := []string{ask(column+size, row), ask(column, row+size), ask(column+size, row+size)}
		mixed := slices.ContainsFunc(others, func(other string) bool { return other != first })
		if half := size / 2; mixed && half > 0 {
			for i := range 4 {
				fill(column+i%2*half, row+i/2*half, half)
			}
			return
		}
		for i := range (size + 1) * (size + 1) {
			if cell := (row+i/(size+1))*regionCells + column + i%(size+1); !known[cell] {
				names[cell] = first
			}
		}
	}
	for row := 0; row+coarse < regionCells; row += coarse {
		for column := 0; column+coarse < regionCells; column += coarse {
			fill(column, row, coarse)
			if len(r.Names) > MaxRegions {
				return Regions{}, false
			}
		}
	}
	slices.Sort(r.Names)
	r.cells = Each(names, func(name string) int { return slices.Index(r.Names, name) })
	return r, true
}

func (r Regions) color(i int) Color { return SeriesColor(i, len(r.Names)).mix(white, 0.62) }

func (r Regions) keys() (keys []key) {
	for i, name := range r.Names {
		keys = append(keys, key{name, r.color(i), &plotter.Line{FillColor: r.color(i)}})
	}
	return keys
}

func (r Regions) draw(f frame) {
	g, places := f.grid(2)
	for name := range r.Names {
		negated := Each(places, func(p Point) float64 { return -r.share(name, p) })
		// Under a third, so that no gap shows even where three meet.
		f.fill(r.color(name), g.curvesBelow(negated, -0.33)...)
	}
}

// share is how much of the ground around p has a name. The blur smooths the cells' corners.
func (r Regions) share(name int, p Point) float64 {
	const last, reach = regionCells - 1, 1.6
	x, y := (p.X-r.from.X)/(r.to.X-r.from.X)*last, (p.Y-r.from.Y)/(r.to.Y-r.from.Y)*last
	if !(min(x, y) >= -2 && max(x, y) <= last+2) {
		return 0
	}
	x, y = clamp(x, 0, last), clamp(y, 0, last)
	named, total := 0.0, 0.0
	for row := max(int(y)-1, 0); row <= min(int(y)+2, last); row++ {
		for column := max(int(x)-1, 0); column <= min(int(x)+2, last); column++ {
			weight := max(0, reach-Point{x, y}.distance(Point{float64(column), float64(row)}))
			total += weight
			if r.cells[row*regionCells+column] == name {
				named += weight
			}
		}
	}
	return named / total
}
