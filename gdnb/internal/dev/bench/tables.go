package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	source "github.com/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb"
)

// A table is data that both sides use, the target last. It is drawn from a seed, unless it is in the folder data.
type table struct {
	name           string
	rows, features int
	// With 2 classes, θ·x is the log of the odds of a 1. With more, each is a cloud around its own centre.
	classes     int
	correlation float64 // of each feature with the one before
}

var (
	tableA        = table{name: "A", rows: 1_000_000, features: 16}
	tableB        = table{name: "B", rows: 100_000, features: 128}
	classesA      = table{name: "classes-A", rows: 1_000_000, features: 16, classes: 2}
	classesB      = table{name: "classes-B", rows: 100_000, features: 128, classes: 2}
	houses        = table{name: "houses", rows: 6, features: 1}
	csvA          = table{name: "A.csv", rows: 1_000_000, features: 16}
	csvHalfA      = table{name: "half-A.csv", rows: 500_000, features: 16}
	csvTenA       = table{name: "ten-A.csv", rows: 10_000_000, features: 16}
	csvCorrelated = table{name: "correlated.csv", rows: 500_000, features: 16, classes: 2, correlation: 0.95}
	tenClasses    = table{name: "ten-classes", rows: 100_000, features: 64, classes: 10}
	pictures      = table{name: "pictures", rows: 20_000, features: 784, classes: 10}
	digits        = table{name: "digits", rows: 1797, features: 64}
)

// truth is the θ that the rows are drawn from.
func (t table) truth() []float64 {
	θ := make([]float64, t.features+1)
	for j := range θ {
		θ[j] = math.Cos(float64(j))
	}
	return θ
}

// all yields one row at a time, because a child's peak memory starts from its parent's.
func (t table) all(yield func(row []float64) bool) {
	random, θ, row := rand.New(rand.NewPCG(1, 1)), t.truth(), make([]float64, t.features+1)
	given, _ := source.Files.ReadFile("data/" + t.name + ".csv")
	lines := strings.Fields(string(given))
	for i := range t.rows {
		if given != nil {
			check(json.Unmarshal([]byte("["+lines[i+1]+"]"), &row))
		} else {
			row[t.features] = t.draw(row[:t.features], θ, random)
		}
		if !yield(row) {
			return
		}
	}
}

// draw fills in a row's features, and returns its target.
func (t table) draw(x, θ []float64, random *rand.Rand) float64 {
	noise, score := 0.5*random.NormFloat64(), θ[0]
	for j := range x {
		x[j] = random.NormFloat64()
		if j > 0 {
			x[j] = t.correlation*x[j-1] + math.Sqrt(1-t.correlation*t.correlation)*x[j]
		}
		score += θ[j+1] * x[j]
	}
	switch {
	case t.classes > 2:
		class := random.IntN(t.classes)
		for j := range x {
			x[j] += 4 * math.Cos(float64((class+1)*j*j)) / math.Sqrt(float64(t.features))
		}
		return float64(class)
	case t.classes == 0:
		return score + noise
	case random.Float64() < 1/(1+math.Exp(-score)):
		return 1
	}
	return 0
}

// held returns the table as a Go program would hold it.
func (t table) held() (X [][]float64, y []float64) {
	values, y := make([]float64, 0, t.rows*t.features), make([]float64, 0, t.rows)
	for row := range t.all {
		values, y = append(values, row[:t.features]...), append(y, row[t.features])
	}
	return slices.AppendSeq(make([][]float64, 0, t.rows), slices.Chunk(values, t.features)), y
}

// path writes the table, unless it is there: as CSV if its name says so, or else as little-endian float64s.
func (t table) path() string {
	path := filepath.Join(folder, t.name)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	file := gdnb.Must(os.Create(path))
	out, isCSV := bufio.NewWriter(file), filepath.Ext(path) == ".csv"
	if isCSV {
		for j := range t.features {
			fmt.Fprintf(out, "x%d,", j+1)
		}
		fmt.Fprintln(out, "y")
	}
	for row := range t.all {
		if !isCSV {
			check(binary.Write(out, binary.LittleEndian, row))
			continue
		}
		for _, x := range row[:t.features] {
			fmt.Fprintf(out, "%f,", x)
		}
		fmt.Fprintf(out, "%f\n", row[t.features])
	}
	check(out.Flush())
	check(file.Close())
	return path
}
