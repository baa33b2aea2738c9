package tabular

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
)

// A Visit is handed each row in order, those that are LeftOut included.
type Visit func(*Row) error

// ErrChanged reports that two passes over a table disagree.
var ErrChanged = errors.New("the file changed while it was being read")

// errEnough ends a pass early, and is no failure.
var errEnough = errors.New("enough")

func unlessEnough(err error) error {
	if err == errEnough {
		return nil
	}
	return err
}

// MaxPasses is more than a file that stays the same can need.
const MaxPasses = 12

// Scan passes over every row, and surveys the columns. visit may be nil.
//
// A pass has to give ambiguous numbers a value before it has seen what the
// rest of the file says about the decimal mark, and to hand on a total before it has
// seen the proof. If either turns out wrong, the survey is not Settled and the
// caller scans again.
func (t *Table) Scan(visit Visit) (*Survey, error) {
	t.isScanned = true
	return t.scan(visit, func(done float64) bool {
		if t.Progress != nil {
			t.Progress(done)
		}
		return true
	})
}

// Glance is Scan over the first few hundred kilobytes. Its survey nearly
// always foretells the whole one, so that one full pass is enough.
func (t *Table) Glance(visit Visit) (*Survey, error) {
	if t.isScanned { // a glance must not undo what the whole table has shown
		decimal, summaries := t.Decimal, t.summaries
		defer func() { t.Decimal, t.summaries = decimal, summaries }()
	}
	batches := 0
	return t.scan(visit, func(float64) bool {
		batches++
		return batches <= 2
	})
}

// Survey scans until the survey is Settled, after which Scan reads every number rightly.
func (t *Table) Survey() (*Survey, error) {
	for range MaxPasses {
		survey, err := t.Scan(nil)
		if err != nil || survey.Settled {
			return survey, err
		}
	}
	return nil, t.Errorf("%w", ErrChanged)
}

func (t *Table) scan(visit Visit, goesOn func(done float64) bool) (*Survey, error) {
	survey := newSurvey(t)
	rows := rowFilter{table: t, survey: survey, finder: newSummaryFinder(survey), visit: visit, nextLine: t.bodyLine}
	err := t.eachBlock(func(b *block) error {
		if !goesOn(b.done) {
			return errEnough
		}
		survey.done = b.done
		return rows.add(b.rows)
	})
	if err == nil {
		err = rows.finish()
	}
	if unlessEnough(err) != nil {
		return nil, t.Errorf("%w", err)
	}
	columnsAreSettled := survey.conclude()
	survey.Settled = rows.finder.conclude() && columnsAreSettled
	return survey, nil
}

// eachBlock decodes batches on every core, and hands them over in order.
func (t *Table) eachBlock(use func(*block) error) error {
	// More cores would only wait for the one goroutine that uses the blocks.
	blocks := 4 * min(runtime.GOMAXPROCS(0), 8)
	spare, inOrder := make(chan *block, blocks), make(chan *block, blocks)
	for range blocks {
		spare <- newBlock(t.Decimal)
	}
	ctx, stop := context.WithCancel(t.ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()

	start := func(next batch) error {
		select {
		case b := <-spare:
			running.Go(func() {
				b.reset()
				err := next.decode(b)
				t.reread(b.rows)
				b.ready <- err
			})
			b.done = next.done
			inOrder <- b
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	var readErr error
	running.Go(func() {
		defer close(inOrder)
		readErr = t.source(t.bodyLine, start)
	})
	for b := range inOrder {
		if err := cmp.Or(<-b.ready, ctx.Err()); err != nil {
			return err
		}
		if err := use(b); err != nil {
			return err
		}
		spare <- b
	}
	return cmp.Or(ctx.Err(), readErr)
}
