package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"
)

const (
	// maxBatch bounds a transaction, and with it the wait of its first write.
	maxBatch = 1024
	// lockPatience is how long a commit waits for another process's lock.
	lockPatience = time.Second
	retryWithin  = 20 * time.Millisecond
)

var errClosed = errors.New("the database is closed")

// A dialect is what differs between the databases when writing.
type dialect interface {
	// begin starts a transaction, waiting at most patience for a lock that it needs.
	begin(t *tx, patience time.Duration) error
	// saveMoves stores the plain moves of a batch, and sets the err of each.
	saveMoves(t *tx, moves []*write) error
	// isWorthRetrying reports whether a transaction that has failed before its commit may well succeed at once.
	isWorthRetrying(err error) bool
	// announce tells other servers of players whose seats have changed.
	announce(players []int64)
	// othersHaveWritten reports whether someone who does not announce their writes has committed since the last call.
	othersHaveWritten(t *tx) bool
}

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
}

func startWriter(db *sql.DB, d dialect) *writer {
	w := &writer{tx: newTx(db), dialect: d, queue: make(chan *write, maxBatch), stopped: make(chan struct{}), changes: newChangeBox()}
	go w.work()
	return w
}

// do returns once run is committed or has failed. It takes no context: a write
// that is given up on might still happen, and its caller would not know.
func (w *writer) do(run func(*tx) error) error { return w.submit(&write{run: run}) }

func (w *writer) submit(job *write) error {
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
// first. On an idle server that takes no time.
func (w *writer) gather(batch []*write) []*write {
	for runtime.Gosched(); len(batch) < maxBatch && len(w.queue) > 0; runtime.Gosched() {
		for range min(len(w.queue), maxBatch-len(batch)) {
			batch = append(batch, <-w.queue)
		}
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
	// During a fault, refuse at once: keys must not pile up and be played late.
	patience := lockPatience
	if w.failing {
		patience = 0
	}
	for try, giveUp := 1, time.Now().Add(patience); ; try++ {
		err := w.stage(batch, patience)
		if err == nil {
			break
		}
		w.tx.rollback()
		if !w.dialect.isWorthRetrying(err) || (try > 1 && time.Now().After(giveUp)) {
			return err
		}
		time.Sleep(rand.N(retryWithin)) // so that two servers do not meet again
	}
	// A commit is never tried again: whether it has happened may be unknown.
	if err := w.tx.exec(`COMMIT`); err != nil {
		w.tx.rollback()
		return err
	}
	if len(w.tx.touched) > 0 {
		w.changes.add(Changes{Players: w.tx.touched})
		w.dialect.announce(w.tx.touched)
	}
	return nil
}

// stage runs a batch up to its commit.
func (w *writer) stage(batch []*write, patience time.Duration) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v", cause)
		}
	}()
	w.tx.touched = nil
	if err := w.dialect.begin(w.tx, patience); err != nil {
		return err
	}
	w.moves = w.moves[:0]
	for _, job := range batch {
		if job.move != nil {
			w.moves = append(w.moves, job)
		} else if job.err = job.run(w.tx); isFault(job.err) {
			return job.err
		}
	}
	defer clear(w.moves)
	if len(w.moves) == 0 {
		return nil
	}
	return w.dialect.saveMoves(w.tx, w.moves)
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
