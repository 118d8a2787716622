package live

import (
	"context"
	"maps"
	"slices"
	"time"
)

// Run keeps the tables in step with what other processes write, until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	for {
		select {
		case <-h.store.ChangedElsewhere():
			h.refreshAll(ctx)
		case <-ctx.Done():
			return
		}
	}
}

func (h *Hub) refreshAll(ctx context.Context) {
	h.mu.Lock()
	tables := slices.Collect(maps.Values(h.tables))
	h.mu.Unlock()
	for _, t := range tables {
		if ctx.Err() == nil {
			_ = t.refresh(ctx) // a table that stays behind catches up with its next change
		}
	}
}

// ForgetVisitors deletes the players who came before a time and have never
// moved, and returns their number. Their open pages start afresh.
func (h *Hub) ForgetVisitors(ctx context.Context, before time.Time) (int64, error) {
	n, err := h.store.DeleteIdlePlayers(ctx, before)
	if n > 0 {
		h.refreshAll(ctx)
	}
	return n, err
}
