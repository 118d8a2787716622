package store

import (
	"errors"
	"sync"
	"time"
)

// faultMemory is how long a failed commit fails the health check by itself. On
// a disk that is nearly full, the check's small write may fit where moves do not.
const faultMemory = time.Second

// Stats counts a store's transactions.
type Stats struct {
	Commits, Failures int64
	Busy              time.Duration
}

// health remembers how the commits have gone.
type health struct {
	mu       sync.Mutex
	stats    Stats
	fault    error
	failedAt time.Time
}

func (h *health) record(took time.Duration, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stats.Busy += took
	if err == nil {
		h.stats.Commits++
		return
	}
	h.stats.Failures++
	h.fault, h.failedAt = err, time.Now()
}

// Stats returns the counts since the store was opened.
func (s *Store) Stats() Stats {
	s.writer.health.mu.Lock()
	defer s.writer.health.mu.Unlock()
	return s.writer.health.stats
}

func (h *health) recentFault() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.failedAt) < faultMemory {
		return h.fault
	}
	return nil
}

// Check returns nil if moves can be stored, which it tries with a real write.
func (s *Store) Check() error {
	if err := s.writer.health.recentFault(); err != nil {
		return err
	}
	err := s.writer.try(&write{run: func(t *tx) error {
		return t.exec(`UPDATE site SET checked_at = $1`, time.Now().UnixMilli())
	}})
	if errors.Is(err, errClash) {
		return nil // a server that hangs in its own check must not fail everyone's
	}
	return err
}
