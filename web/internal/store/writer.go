package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"
)

const (
	// maxBatch bounds a transaction, and with it the wait of its first write.
	maxBatch = 1024
	// lockPatience is how long a commit waits for another process's lock.
	lockPatience = time.Second
	// pollEvery is how often the writer looks for commits by other processes.
	pollEvery = 250 * time.Millisecond
)

var errClosed = errors.New("the database is closed")

// A writer owns the one connection that writes. It commits whatever is waiting
// in one transaction, so the cost of a sync is shared by all who wait for it.
type writer struct {
	tx      *tx
	queue   chan *write
	stopped chan struct{}

	closing sync.RWMutex // held for reading while sending to queue
	closed  bool

	health  health
	failing bool // the last commit failed

	dataVersion int64
	changes     *changeBox
}

// A write is one caller's part of a transaction. If run fails with a refusal
// it must have changed nothing, and the others go ahead. Any other error undoes
// them all.
type write struct {
	run  func(*tx) error
	err  error
	done sync.WaitGroup
}

func startWriter(ctx context.Context, path string) (*writer, error) {
	tx, err := openTx(ctx, path)
	if err != nil {
		return nil, err
	}
	w := &writer{tx: tx, queue: make(chan *write, maxBatch), stopped: make(chan struct{}), changes: newChangeBox()}
	go w.work()
	return w, nil
}

// do returns once run is committed or has failed. It takes no context: a write
// that is given up on might still happen, and its caller would not know.
func (w *writer) do(run func(*tx) error) error {
	job := &write{run: run}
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
			w.lookForOthers()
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
	// During a fault, refuse at once: keys must not pile up and be played late.
	patience := lockPatience
	if w.failing {
		patience = 0
	}
	started := time.Now()
	err := w.commit(batch, patience)
	w.health.record(time.Since(started), err)
	w.failing = err != nil
	if len(w.tx.touched) > 0 {
		w.changes.add(Changes{Players: w.tx.touched})
		w.tx.touched = nil
	}
	for _, job := range batch {
		if err != nil {
			job.err = err
		}
		job.done.Done()
	}
}

// lookForOthers signals if another connection has committed since the last look.
func (w *writer) lookForOthers() {
	version, err := w.tx.number(`PRAGMA data_version`)
	if err != nil || version == w.dataVersion {
		return
	}
	w.dataVersion = version
	w.changes.add(Changes{Anyone: true})
}

func (w *writer) commit(batch []*write, patience time.Duration) (err error) {
	if err := w.tx.begin(patience); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v", cause)
		}
		if err != nil {
			w.tx.rollback()
		}
	}()
	for _, job := range batch {
		job.err = job.run(w.tx)
		if _, refused := errors.AsType[refusal](job.err); job.err != nil && !refused {
			return job.err
		}
	}
	return w.tx.exec(`COMMIT`)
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
