package leastsq

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Rows are dealt out in chunks to a fixed number of lanes, each of which sums its
// chunks in order. Threads only decide who works on a lane, so no result depends
// on how many there are.
const (
	chunkRows = 2048
	lanes     = 16
)

// InLanes calls work on every chunk of the rows; calls for one lane never overlap.
func InLanes(rows int, work func(lane, from, to int)) {
	var taken atomic.Int32
	worker := func() {
		for lane := int(taken.Add(1)) - 1; lane < lanes; lane = int(taken.Add(1)) - 1 {
			for from := lane * chunkRows; from < rows; from += lanes * chunkRows {
				work(lane, from, min(from+chunkRows, rows))
			}
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), lanes, (rows+chunkRows-1)/chunkRows) - 1 {
		workers.Go(worker)
	}
	worker()
	workers.Wait()
}
