package rows

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Rows are dealt out in chunks to a fixed number of groups, each of which sums its
// chunks in order. Threads only decide who works on a group, so no result depends
// on how many there are.
const (
	ChunkRows  = 2048
	mostGroups = 16
)

// groupsFor returns how many groups may each keep that many sums: fewer for the XᵀX of a wide table.
func groupsFor(sums int) int { return min(max(2<<20/max(sums, 1), 4), mostGroups) }

// inGroups calls work on every chunk of the rows; calls for one group never overlap.
func inGroups(rows, groups int, work func(group, from, to int)) {
	InParallel(min(groups, (rows+ChunkRows-1)/ChunkRows), func(group int) {
		for from := group * ChunkRows; from < rows; from += groups * ChunkRows {
			work(group, from, min(from+ChunkRows, rows))
		}
	})
}

// Sum returns that many sums over the rows, of which there is at least one. add adds a chunk's share.
func Sum(rows, length int, add func(sums []float64, from, to int)) []float64 {
	const cacheLine = 8 // so that two threads do not write to the same one
	var groups [mostGroups][]float64
	inGroups(rows, groupsFor(length), func(group, from, to int) {
		if groups[group] == nil {
			groups[group] = make([]float64, length, length+cacheLine)
		}
		add(groups[group], from, to)
	})
	for _, sums := range groups[1:] {
		for j, x := range sums {
			groups[0][j] += x
		}
	}
	return groups[0]
}

// inSpans calls work on long runs of rows, so that threads which fill new memory
// seldom wait for the same page.
func inSpans(rows, width int, work func(from, to int)) {
	span := max(1, 1<<20/width)
	InParallel((rows+span-1)/span, func(i int) { work(i*span, min((i+1)*span, rows)) })
}

// InParallel calls work for each job, on as many threads as there are.
func InParallel(jobs int, work func(job int)) {
	var taken atomic.Int64
	worker := func() {
		for job := int(taken.Add(1)) - 1; job < jobs; job = int(taken.Add(1)) - 1 {
			work(job)
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), jobs) - 1 {
		workers.Go(worker)
	}
	worker()
	workers.Wait()
}
