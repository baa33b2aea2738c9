package main

import (
	"runtime"
	"strconv"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
	"github.com/gdnb/gdnb/gdnb/internal/core/dataset"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A work is gdnb's side of a race.
type work func(t table, seed uint64) result

// doOurWork runs in a process of its own, so that its peak memory can be measured. The
// arguments are the race, the seed and the folder. With none, it only fills memory.
func doOurWork(args []string) result {
	if len(args) == 0 {
		clear(rows.NewValues(1 << 27))
		return result{}
	}
	r := races[gdnb.Must(strconv.Atoi(args[0]))]
	folder = args[2]
	return r.ours(r.table, gdnb.Must(strconv.ParseUint(args[1], 10, 64)))
}

// timed times everything from the rows as a Go program holds them to the answer.
func timed(X [][]float64, y []float64, fit func(gdnb.Data) []float64) result {
	runtime.GC()
	defer runtime.KeepAlive(X) // as a caller's rows would be, so they count in the peak of memory
	start := time.Now()
	data := gdnb.NewData(X, y)
	copied := time.Since(start)
	answer := fit(data)
	return result{Seconds: time.Since(start).Seconds(), Copying: copied.Seconds(), Answer: answer}
}

func fitting(fit func(gdnb.Data) []float64) work {
	return func(t table, _ uint64) result {
		X, y := t.held()
		return timed(X, y, fit)
	}
}

var (
	batch     = descending(gdnb.Settings{Alpha: 0.05, Steps: 100})
	long      = descending(gdnb.Settings{Alpha: 5e-5, Steps: 1_000_000})
	sgd       = descending(gdnb.Settings{Alpha: 1e-4, Epochs: 5, Batch: 1})
	miniBatch = descending(gdnb.Settings{Alpha: 3e-3, Epochs: 5, Batch: 32})
)

func descending(settings gdnb.Settings) work {
	return fitting(func(data gdnb.Data) []float64 { return gdnb.Descend(gdnb.Linear(data), settings).Theta })
}

func logistic(data gdnb.Data) []float64 {
	return inOriginalUnits(gdnb.Solve(gdnb.Logistic(data.ZScore())))
}

// softmax has the λ of solvers.py.
func softmax(data gdnb.Data) []float64 {
	return gdnb.Solve(gdnb.Ridge(gdnb.Softmax(data.ZScore()), 1e-3)).Theta
}

// lasso chooses λ and then fits all the rows with it, as LassoCV does.
func lasso(data gdnb.Data) []float64 {
	fit := func(train gdnb.Data, λ float64) gdnb.Run {
		return gdnb.Solve(gdnb.Lasso(gdnb.Linear(train.ZScore()), λ))
	}
	λs := floats.LogSpan(make([]float64, 50), 1, 1e-3)
	return inOriginalUnits(fit(data, gdnb.CrossValidate(data, 5, 1, λs, fit).Best))
}

func inOriginalUnits(run gdnb.Run) []float64 {
	model := run.Model()
	return append([]float64{model.Intercept()}, model.Coefficients()...)
}

// network trains with the defaults of scikit-learn's MLPClassifier. Its answer is the held-out accuracy.
func network(units, epochs int) work {
	return func(t table, seed uint64) result {
		X, y := t.held()
		count := len(y) * 4 / 5
		settings := gdnb.Settings{Rule: gdnb.Adam{}, Alpha: 0.001, Batch: 200, Epochs: epochs, Seed: seed}
		var run gdnb.Run
		r := timed(X[:count], y[:count], func(train gdnb.Data) []float64 {
			run = gdnb.Descend(gdnb.Network(gdnb.Softmax(train.ZScore()), units), settings)
			return nil
		})
		r.Answer = []float64{run.Model().Score(gdnb.NewData(X[count:], y[count:])).Accuracy}
		return r
	}
}

func read(t table, _ uint64) result {
	start := time.Now()
	data := gdnb.Must(frame.Load(t.path(), "y", nil))
	// Data.X would copy the table, and so spoil the measure of memory.
	return result{Seconds: time.Since(start).Seconds(), Answer: dataset.Handle(data).Set().Whole(t.rows - 1)}
}
