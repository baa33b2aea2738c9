package leastsq

import (
	"slices"
	"sync"

	"github.com/gdnb/gdnb/gdnb/internal/base/misuse"
	"github.com/gdnb/gdnb/gdnb/internal/core/lazy"
	"github.com/gdnb/gdnb/gdnb/internal/core/rows"
)

// A Summary is all that batch descent needs of a table, whatever its scaling.
type Summary struct {
	table    rows.Table
	parts    []*Summary
	streamed *solution // a streamed table has no rows from which it could be computed again

	measured lazy.Value[*moments]
	solved   lazy.Value[*solution]
	latest   struct {
		sync.Mutex
		deviation, covariance []float64
	}
}

// NewSummary visits the rows when it is first needed. If the table consists of some parts, it adds up
// theirs instead, so that all the folds of a cross-validation together visit each row once.
func NewSummary(t rows.Table, parts ...*Summary) *Summary { return &Summary{table: t, parts: parts} }

// Summarise visits the rows now, and returns a table without them.
func Summarise(features int, scan func(use func(row []float64)) error) (rows.Table, *Summary, error) {
	m, err := measure(features+1, nil, inChunks(features, scan))
	if err == nil {
		m, err = m.tidy()
	}
	if err != nil {
		return rows.Table{}, nil, err
	}
	s, err := solve(m, inChunks(features, scan))
	return rows.Table{M: m.rows, N: features}, &Summary{streamed: s}, err
}

func (s *Summary) moments() *moments {
	return s.measured.Get(func() *moments {
		switch {
		case s.streamed != nil:
			return s.streamed.moments
		case s.parts != nil:
			return misuse.Must(join(s.table.M, s.parts).tidy())
		}
		return misuse.Must(misuse.Must(measure(s.table.N+1, nil, s.scan)).tidy())
	})
}

func (s *Summary) solution() *solution {
	if s.streamed != nil {
		return s.streamed
	}
	return s.solved.Get(func() *solution { return misuse.Must(solve(s.moments(), s.scan)) })
}

func (s *Summary) scan(visit func(rows.Table)) error {
	visit(s.table)
	return nil
}

// covariance keeps its latest result, since every fit on a fold z-scores it in the same way.
func (s *Summary) covariance(scaling rows.Scaling) []float64 {
	s.latest.Lock()
	defer s.latest.Unlock()
	if s.latest.covariance == nil || !slices.Equal(s.latest.deviation, scaling.Deviation) {
		s.latest.covariance, s.latest.deviation = s.moments().scaled(scaling), scaling.Deviation
	}
	return s.latest.covariance
}
