package check

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/metrics"
	"strings"
	"time"
)

// A right answer needs microseconds and kilobytes. The memory limit is low enough to catch
// endless recursion before the runtime's own limit, which cannot be recovered from.
const (
	timeLimit   = 3 * time.Second
	memoryLimit = 128 << 20
)

// An outcome is what came of one call.
type outcome struct {
	results        []reflect.Value
	changed        *change
	panicked       string
	function, line string // where it panicked
	runaway        string // endlessLoop or tooMuchMemory, if the call had to be given up
}

type function = func(input []reflect.Value) outcome

// A change is an argument as the function left it.
type change struct {
	index int
	value reflect.Value
}

// call runs f on a copy of the input.
func call(f reflect.Value, input []reflect.Value) outcome {
	arguments := each(input, clone)
	o := recovering(f, arguments)
	if o.panicked != "" {
		return o
	}
	o.results = each(o.results, clone) // f may reuse what it returned
	for k := range input {
		if !equalBy(arguments[k], input[k], identical) {
			o.changed = &change{k, arguments[k]}
			break
		}
	}
	return o
}

func recovering(f reflect.Value, arguments []reflect.Value) (o outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			o.panicked = cmp.Or(strings.TrimPrefix(fmt.Sprint(cause), "runtime error: "), `""`)
			o.function, o.line = panicSite()
		}
	}()
	return outcome{results: f.Call(arguments)}
}

const (
	endlessLoop   = "endless loop"
	tooMuchMemory = "too much memory"
)

// guardedCall is call for a function that may never return. It gives up on one that passes a limit.
func guardedCall(f reflect.Value, input []reflect.Value) outcome {
	done := make(chan outcome, 1)
	before := memoryInUse()
	go func() { done <- call(f, input) }()
	// Counting ticks, not seconds, spares a right answer when the whole machine stalls.
	const tick = 5 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for range timeLimit / tick {
		select {
		case o := <-done:
			return o
		case <-ticker.C:
			if memoryInUse() > before+memoryLimit {
				return outcome{runaway: tooMuchMemory}
			}
		}
	}
	return outcome{runaway: endlessLoop}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}

// panicSite finds the function and the line of the notebook that panicked. It quotes the line,
// because its number counts in the program that the kernel put together, not in the cell.
func panicSite() (function, line string) {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		if name, ok := strings.CutPrefix(frame.Function, "main."); ok {
			source, _ := os.ReadFile(filepath.Join(os.Getenv("GONB_TMP_DIR"), filepath.Base(frame.File)))
			if lines := strings.Split(string(source), "\n"); frame.Line >= 1 && frame.Line <= len(lines) {
				line = strings.TrimSpace(lines[frame.Line-1])
			}
			return name, line
		}
		if !more {
			return "", ""
		}
	}
}
