package gdnb_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
)

func shops(random *rand.Rand, m int) (X [][]float64, y []float64) {
	for range m {
		area, staff := 50+100*random.Float64(), float64(2+random.IntN(8))
		X, y = append(X, list(area, staff)), append(y, 400+3*area+20*staff+30*random.NormFloat64())
	}
	return X, y
}

func TestRowsThatDecideTheFitAreNamed(t *testing.T) {
	random := seeded(60)
	for name, spoil := range map[string]func(X [][]float64, y []float64){
		"a code for missing": func(X [][]float64, _ []float64) { X[7][1] = 999 },
		"a lost point":       func(_ [][]float64, y []float64) { y[7] *= 100 },
		"a total": func(X [][]float64, y []float64) {
			total := list(0, 0)
			for _, x := range X {
				floats.Add(total, x)
			}
			X[7], y[7] = total, floats.Sum(y)
		},
	} {
		for _, m := range []int{12, 60, 2000} {
			X, y := shops(random, m)
			spoil(X, y)
			d := gdnb.Fit(gdnb.NewData(X, y)).Diagnose()
			if !slices.Equal(d.DecidingRows, []int{8}) {
				t.Errorf("%s among %d rows: %v", name, m, d)
			}
			others := gdnb.NewData(slices.Delete(X, 7, 8), slices.Delete(y, 7, 8))
			requireText(t, d, "decided by sample 8", fmt.Sprintf("R² would be %.3f", gdnb.Exact(others).Score(others).R2))
		}
	}

	x, y := randomVector(random, 200), make([]float64, 200)
	for i := range y {
		y[i] = max(0, math.Copysign(1, x[i]+random.NormFloat64()))
	}
	x[3] = 999
	for class, want := range [][]int{{4}, nil} { // on its own side, a far value changes nothing
		y[3] = float64(class)
		if d := gdnb.Solve(gdnb.Logistic(gdnb.XY(x, y).ZScore())).Diagnose(); !slices.Equal(d.DecidingRows, want) {
			t.Errorf("999 in class %d: %v", class, d)
		}
	}
}

func TestOrdinaryTablesHaveNoDecidingRows(t *testing.T) {
	random := seeded(61)
	draws := []func() float64{
		random.NormFloat64, random.Float64, random.ExpFloat64,
		func() float64 { return math.Exp(0.7 * random.NormFloat64()) },
		func() float64 { return float64(random.IntN(5)) },
		func() float64 { return math.Floor(random.Float64() + 0.05) },
	}
	for table := range 1500 {
		m, slopes := 8+random.IntN(200), randomVector(random, 1+random.IntN(4))
		X, y := make([][]float64, m), make([]float64, m)
		for i := range X {
			for j := range slopes {
				X[i] = append(X[i], draws[(table+j)%len(draws)]())
			}
			y[i] = floats.Dot(X[i], slopes) + random.NormFloat64()
		}
		if d := gdnb.Fit(gdnb.NewData(X, y)).Diagnose(); d.DecidingRows != nil {
			t.Errorf("table %d of %d rows: %v", table, m, d)
		}
	}
}

func TestSeparationNamesItsCause(t *testing.T) {
	X, y := randomClasses(seeded(62), 80, 1)
	// jobs gives the first rows of class 1 the rare job, and the others the two common ones in turn.
	jobs := func(rare, count int) gdnb.Diagnosis {
		var values []float64
		for i := range y {
			level := (rare + 1 + i%2) % 3
			if y[i] == 1 && count > 0 {
				level, count = rare, count-1
			}
			values = append(values, X[i][0], float64(level%2), float64(level/2), y[i])
		}
		inputs := []dataset.Input{{Name: "age"}, {Name: "job", Levels: []string{"a", "b", "c"}}}
		d := gdnb.Data(dataset.New(dataset.Schema{Target: "y", Inputs: inputs}, values).Handle())
		return gdnb.Solve(gdnb.Logistic(d.ZScore())).Diagnose()
	}
	requireText(t, jobs(2, 1), `separable by "job=c"`, "only 1 row", `nothing for "job=c".`, `still be read for "age" and "job=b"`)
	requireText(t, jobs(0, 3), `"job=a" has 3 rows, all of class "1"`, `nothing for "job=b" and "job=c"`, `still be read for "age":`)

	apart := gdnb.NewData([][]float64{{1, 5}, {2, 3}, {3, 4}, {4, 4}}, list(0, 0, 1, 1))
	requireText(t, gdnb.Solve(gdnb.Logistic(apart)).Diagnose(), `separable by "x1",`, "4 of the 4", "No coefficient can be read")
	slanted := gdnb.NewData([][]float64{{1, 2}, {3, 4}, {2, 1}, {4, 3}}, list(0, 0, 1, 1))
	requireText(t, gdnb.Solve(gdnb.Logistic(slanted)).Diagnose(), "No one column")
}
