package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// maxBatch bounds a transaction, and with it the wait of its first write.
	maxBatch = 1024
	// lockPatience is how long a write waits for another process's lock.
	lockPatience = time.Second
	retryWithin  = 20 * time.Millisecond
)

var (
	errClosed = errors.New("the database is closed")
	errClash  = errors.New("another server is changing the same rows")
)

// A writer owns the one connection that writes. It commits whatever is waiting
// in one transaction, so the cost of a sync is shared by all who wait for it.
type writer struct {
	tx      *tx
	dialect dialect
	queue   chan *write
	moves   []*write // scratch space for a batch
	stopped chan struct{}

	closing sync.RWMutex // held for reading while sending to queue
	closed  bool

	health  health
	failing bool // the last commit failed
	changes *changeBox
}

// A write is one caller's part of a transaction: a plain move, or a function.
// If that fails with a refusal it must have changed nothing, and the others go
// ahead. Any other error undoes them all, and they may be run again.
type write struct {
	move *Game
	run  func(*tx) error
	err  error
	done sync.WaitGroup

	clashed bool // it has met another server's write in an earlier batch
}

func startWriter(db *sql.DB, d dialect) *writer {
	w := &writer{tx: newTx(db), dialect: d, queue: make(chan *write, maxBatch), stopped: make(chan struct{}), changes: newChangeBox()}
	go w.work()
	return w
}

// do returns once run is committed or has failed. It takes no context: a write
// that is given up on might still happen, and its caller would not know.
func (w *writer) do(run func(*tx) error) error { return w.submit(&write{run: run}) }

// submit waits out another server's locks here, where that holds up no other write.
func (w *writer) submit(job *write) error {
	err := w.try(job)
	if !errors.Is(err, errClash) {
		return err
	}
	job.clashed = true
	for giveUp := time.Now().Add(lockPatience); errors.Is(err, errClash) && time.Now().Before(giveUp); err = w.try(job) {
		time.Sleep(rand.N(retryWithin)) // so that the two do not meet again
	}
	return err
}

func (w *writer) try(job *write) error {
	job.done.Add(1)
	w.closing.RLock()
	if w.closed {
		w.closing.RUnlock()
		return errClosed
	}
	w.queue <- job
	w.closing.RUnlock()

	job.done.Wait()
	return job.err
}

func (w *writer) work() {
	defer close(w.stopped)
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	batch := make([]*write, 0, maxBatch)
	for {
		select {
		case first, open := <-w.queue:
			if !open {
				return
			}
			batch = w.gather(append(batch[:0], first))
			w.finish(batch)
			clear(batch)
		case <-poll.C:
			if w.dialect.othersHaveWritten(w.tx) {
				w.changes.add(Changes{Anyone: true})
			}
		}
	}
}

// gather adds the writes that are waiting. The first of them wakes the writer
// ahead of the goroutines that are about to add theirs, so it lets those run
// first, which on an idle server takes no time. Yielding for as long as writes
// keep coming would hold up the first of them under a steady load.
func (w *writer) gather(batch []*write) []*write {
	runtime.Gosched()
	for range min(len(w.queue), maxBatch-len(batch)) {
		batch = append(batch, <-w.queue)
	}
	return batch
}

// finish commits a batch, and lets its callers go.
func (w *writer) finish(batch []*write) {
	started := time.Now()
	err := w.commit(batch)
	w.health.record(time.Since(started), err)
	w.failing = err != nil
	for _, job := range batch {
		if err != nil {
			job.err = err
		}
		job.done.Done()
	}
}

func (w *writer) commit(batch []*write) error {
	if err := w.stageMost(batch); err != nil {
		return err
	}
	// A commit is never tried again: one that fails may still have happened.
	err := w.tx.exec(`COMMIT`)
	if err != nil {
		w.tx.rollback()
	}
	if len(w.tx.touched) > 0 {
		w.changes.add(Changes{Players: w.tx.touched})
		w.dialect.announce(w.tx.touched)
	}
	return err
}

// stageMost runs a batch up to its commit, without the writes that would fail the others.
func (w *writer) stageMost(batch []*write) error {
	// During a fault, refuse at once: keys must not pile up and be played late.
	patience := lockPatience
	if w.failing {
		patience = 0
	}
	for reconnected, giveUp := false, time.Now().Add(lockPatience); ; {
		culprit, err := w.stage(batch, patience)
		if err == nil {
			return nil
		}
		w.tx.rollback()
		cause := w.dialect.blame(err)
		if cause == anotherServer {
			err = fmt.Errorf("%w: %w", errClash, err)
		}
		switch {
		case cause == theConnection && !reconnected:
			reconnected = true
		case cause == theConnection || cause == theDatabase || culprit == nil || time.Now().After(giveUp):
			return err
		default:
			batch = slices.DeleteFunc(slices.Clone(batch), func(job *write) bool {
				job.err = err // those that stay get another
				return job == culprit || (job.move != nil && culprit.move != nil)
			})
		}
	}
}

// stage runs a batch up to its commit. The plain moves fail as one, so any of them is the culprit.
func (w *writer) stage(batch []*write, patience time.Duration) (culprit *write, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v", cause)
		}
	}()
	w.tx.touched = nil
	if err := w.dialect.begin(w.tx, patience); err != nil {
		return nil, err
	}
	w.moves = w.moves[:0]
	for _, job := range batch {
		if job.move != nil {
			w.moves = append(w.moves, job)
		} else if job.err = job.run(w.tx); isFault(job.err) {
			return job, job.err
		}
	}
	defer clear(w.moves)
	if len(w.moves) == 0 {
		return nil, nil
	}
	return w.moves[0], w.dialect.saveMoves(w.tx, w.moves)
}

func (w *writer) close() error {
	w.closing.Lock()
	wasClosed := w.closed
	w.closed = true
	w.closing.Unlock()
	if wasClosed {
		return nil
	}
	close(w.queue)
	<-w.stopped
	return w.tx.close()
}
