package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"live2048/web/internal/fault"
)

// functionsFirst moves a batch's functions to its front, in their order, so that its moves can be saved as one.
func functionsFirst(batch []*write) []*write {
	functions := 0
	for i, job := range batch {
		if job.run != nil {
			batch[functions], batch[i] = job, batch[functions]
			functions++
		}
	}
	return batch
}

// A failure is why the writes batch[from:to] have kept a batch from being committed.
type failure struct {
	from, to int
	cause    cause
	err      error
}

// commit stores a batch, and wakes its callers. A write that fails is left
// out: those before it are run again without it, and those after it follow.
func (w *writer) commit(batch []*write) {
	for len(batch) > 0 {
		failed := w.transact(batch)
		if failed == nil {
			release(batch, nil)
			return
		}
		w.commit(batch[:failed.from])
		if suspects := batch[failed.from:failed.to]; len(suspects) > 1 && failed.cause == theWrite {
			w.commit(suspects[:len(suspects)/2])
			w.commit(suspects[len(suspects)/2:])
		} else {
			release(suspects, failed.err)
		}
		batch = batch[failed.to:]
	}
}

// release wakes the callers of some writes, with err in place of their own if it is not nil.
func release(jobs []*write, err error) {
	for _, job := range jobs {
		job.err = cmp.Or(err, job.err)
		job.done.Done()
	}
}

// transact runs a batch as one transaction, all or nothing.
func (w *writer) transact(batch []*write) *failure {
	started := time.Now()
	failed := w.attempt(batch)
	if failed != nil && failed.cause == theDatabase && w.tx.dialect.makeRoom(w.tx, failed.err) {
		failed = w.attempt(batch)
	}
	w.health.record(time.Since(started), failed)
	return failed
}

func (w *writer) attempt(batch []*write) *failure {
	failed := w.stage(batch)
	if failed != nil && failed.cause == theConnection {
		failed = w.stage(batch)
	}
	if failed == nil {
		failed = w.finish(batch)
	}
	return failed
}

// stage runs a batch up to its commit, or rolls it back.
func (w *writer) stage(batch []*write) *failure {
	t := w.tx
	timeout := lockTimeout
	if w.health.isFailing() {
		timeout = 0 // keys must not pile up and be played late
	}
	t.announced, t.failure = nil, nil
	if err := t.dialect.begin(t, timeout); err != nil {
		return w.abort(batch, 0, len(batch), err)
	}
	for i, job := range batch {
		t.changed = false
		if job.run == nil {
			if err := fault.Catch(func() error { return t.dialect.saveMoves(t, batch[i:]) }); err != nil {
				return w.abort(batch, i, len(batch), err)
			}
			break
		}
		if job.err = context.Cause(job.ctx); job.err == nil {
			job.err = fault.Catch(func() error { return job.run(t) })
		}
		// A write that is refused before it has changed anything needs no undoing.
		if t.failure != nil || (job.err != nil && t.changed) {
			return w.abort(batch, i, i+1, cmp.Or(t.failure, job.err))
		}
	}
	return nil
}

// abort rolls back after an error in batch[from:to], and finds out what is to blame.
func (w *writer) abort(batch []*write, from, to int, err error) *failure {
	failed := &failure{from, to, theWrite, err}
	if w.tx.failure != nil && !isBadCall(w.tx.failure) {
		failed.cause = w.tx.dialect.blame(w.tx.failure)
	}
	w.tx.rollback()
	switch failed.cause {
	case theDatabase, theConnection:
		failed.from, failed.to = 0, len(batch)
	case anotherServer:
		failed.err = fmt.Errorf("%w: %w", errClash, err)
	case theWrite:
	}
	return failed
}

// finish commits what is staged. Unless the disk was full, a commit that fails may still have happened.
func (w *writer) finish(batch []*write) *failure {
	t := w.tx
	err := t.Exec(`COMMIT`)
	if len(t.announced) > 0 {
		w.news.add(News{Players: t.announced})
		t.dialect.announce(t.announced)
	}
	if err == nil {
		return nil
	}
	t.rollback()
	if !errors.Is(err, fault.ErrStorage) {
		err = storageError{err}
	}
	return &failure{0, len(batch), theDatabase, err}
}
