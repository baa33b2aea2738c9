package main

import (
	"encoding/json"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/gdnb/gdnb/gdnb"
	"github.com/gdnb/gdnb/gdnb/frame"
	"github.com/gdnb/gdnb/gdnb/internal/dataset"
)

// doOurWork is gdnb's side of peers.py, in a process of its own so that its peak
// memory can be measured.
func doOurWork(work, path, features, alpha string) {
	var r result
	if work == "read" {
		r = read(path)
	} else {
		r = descend(work, path, gdnb.Must(strconv.Atoi(features)), gdnb.Must(strconv.ParseFloat(alpha, 64)))
	}
	check(json.NewEncoder(os.Stdout).Encode(r))
}

func descend(work, path string, features int, α float64) result {
	settings := map[string]gdnb.Settings{
		"batch":     {Alpha: α, Steps: 100},
		"gram":      {Alpha: α, Steps: 100},
		"long":      {Alpha: α, Steps: 1_000_000},
		"sgd":       {Alpha: α, Epochs: 5, Batch: 1},
		"minibatch": {Alpha: α, Epochs: 5, Batch: 32},
	}[work]
	X, y := load(path, features)
	runtime.GC()

	start := time.Now()
	data := gdnb.NewData(X, y)
	copied := time.Since(start)
	run := gdnb.Descend(gdnb.Linear(data), settings)
	return result{Seconds: time.Since(start).Seconds(), Copying: copied.Seconds(), Answer: run.Theta}
}

func read(path string) result {
	start := time.Now()
	data := gdnb.Must(frame.Load(path, "y", nil))
	r := result{Seconds: time.Since(start).Seconds()}
	// Data.X would copy the table, and so spoil the measure of memory.
	set := dataset.Handle(data).Set()
	features, target := set.Row(set.M - 1)
	r.Answer = append(features, target)
	return r
}
