package store

import (
	"sync"
	"time"
)

// faultMemory is how long a failed commit fails the health check by itself. On
// a disk that is nearly full, the check's small write may fit where moves do not.
const faultMemory = time.Second

// health remembers the last commit that failed.
type health struct {
	mu       sync.Mutex
	fault    error
	failedAt time.Time
}

func (h *health) record(err error) {
	if err == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.fault, h.failedAt = err, time.Now()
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
	return s.writer.do(func(t *tx) error {
		return t.exec(`UPDATE site SET checked_at = $1`, time.Now().UnixMilli())
	})
}
