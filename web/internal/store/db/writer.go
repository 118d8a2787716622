package db

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"live2048/web/internal/fault"
)

const (
	// maxBatch bounds a transaction, and with it the wait of its first write.
	maxBatch = 1024
	// lockTimeout is how long a write waits for another process's lock.
	lockTimeout = time.Second
	retryWithin = 20 * time.Millisecond
)

var (
	errClosed error = storageError{errors.New("the database is closed")}
	errClash  error = storageError{errors.New("another server is changing the same rows")}
)

// A writer owns the one connection that writes. It commits whatever is waiting
// in one transaction, so the cost of a sync is spread over all who wait for it.
type writer struct {
	tx      *Tx
	faults  *fault.Log
	queue   chan *write
	stopped chan struct{}

	closing sync.RWMutex // held for reading while sending to queue
	closed  bool

	health health
	news   *newsBox
}

// A write is one caller's part of a transaction: a function or, if run is nil, a move.
type write struct {
	ctx  context.Context
	run  func(*Tx) error
	move Move

	err     error
	done    sync.WaitGroup
	clashed bool // it has clashed with another server's write in an earlier batch
}

func startWriter(pool *sql.DB, d dialect, faults *fault.Log) *writer {
	w := &writer{
		tx: newTx(pool, d), faults: faults, queue: make(chan *write, maxBatch), stopped: make(chan struct{}), news: newNewsBox(),
	}
	go w.work()
	return w
}

// submit retries a write that another server's locks have stopped. Waiting here holds up no other write.
func (w *writer) submit(job *write) error {
	err := w.try(job)
	if !errors.Is(err, errClash) {
		return err
	}
	job.clashed = true
	for giveUp := time.Now().Add(lockTimeout); errors.Is(err, errClash) && time.Now().Before(giveUp); err = w.try(job) {
		time.Sleep(rand.N(retryWithin)) // so that the two do not clash again
	}
	return lastingClash(err)
}

func (w *writer) try(job *write) error {
	w.closing.RLock()
	if w.closed {
		w.closing.RUnlock()
		return errClosed
	}
	job.done.Add(1)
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
			w.commit(functionsFirst(batch))
			clear(batch)
		case <-poll.C:
			w.faults.Guard("look for other writers", w.lookForOthers)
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

func (w *writer) lookForOthers() error {
	written, err := w.tx.dialect.othersHaveWritten(w.tx)
	if written {
		w.news.add(News{Anyone: true})
	}
	return err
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
