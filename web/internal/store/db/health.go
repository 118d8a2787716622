package db

import (
	"context"
	"errors"
	"sync"
	"time"
)

// faultMemory is how long a failed commit fails the health check by itself. On
// a disk that is nearly full, the check's small write may fit where moves do not.
const faultMemory = time.Second

// Stats counts a database's transactions.
type Stats struct {
	Commits, Failures int64
	Busy              time.Duration
}

// health remembers how the transactions have gone.
type health struct {
	mu       sync.Mutex
	stats    Stats
	failing  bool // the last one failed
	fault    error
	failedAt time.Time
}

// record notes a transaction. One that has failed because of a single write does not count against the database.
func (h *health) record(took time.Duration, failed *failure) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stats.Busy += took
	switch {
	case failed == nil:
		h.stats.Commits++
		h.failing = false
	case failed.cause == theDatabase || failed.cause == theConnection:
		h.stats.Failures++
		h.failing, h.fault, h.failedAt = true, failed.err, time.Now()
	}
}

func (h *health) isFailing() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failing
}

func (h *health) recentFault() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.failedAt) < faultMemory {
		return h.fault
	}
	return nil
}

// Stats returns the counts since the database was opened.
func (db *DB) Stats() Stats {
	db.writer.health.mu.Lock()
	defer db.writer.health.mu.Unlock()
	return db.writer.health.stats
}

// Check returns nil if games can be read and moves stored, which it tries with a real read and a real write.
func (db *DB) Check(ctx context.Context) error {
	if _, err := One(db.Read(ctx, "check the database"), Value[string], `SELECT name FROM site`); err != nil {
		return err
	}
	err := db.writer.health.recentFault()
	if err == nil {
		err = db.writer.try(&write{ctx: ctx, run: func(t *Tx) error {
			// The value must change even within a millisecond, or SQLite would write nothing.
			return t.Exec(`UPDATE site SET checked_at = CASE WHEN checked_at < $1 THEN $1 ELSE checked_at + 1 END`, time.Now().UnixMilli())
		}})
	}
	if errors.Is(err, errClash) {
		return nil // a server that hangs in its own check must not fail everyone's
	}
	return during("check the database", err)
}
