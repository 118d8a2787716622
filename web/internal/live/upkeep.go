package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"live2048/web/internal/store"
)

// Run keeps the tables in step with what others write, until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var lobby sync.WaitGroup
	defer lobby.Wait()
	lobby.Go(func() { h.keepShortlist(ctx) })
	for {
		changes, err := h.store.NextChanges(ctx)
		if err != nil {
			return
		}
		refresh(ctx, h.tablesOf(changes))
	}
}

// tablesOf returns those of the changed tables that are in memory.
func (h *Hub) tablesOf(changes store.Changes) []*Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	if changes.Anyone {
		return slices.Collect(maps.Values(h.tables))
	}
	var tables []*Table
	for _, id := range changes.Players {
		if t := h.tables[id]; t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

func (h *Hub) allTables() []*Table { return h.tablesOf(store.Changes{Anyone: true}) }

func refresh(ctx context.Context, tables []*Table) {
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
		refresh(ctx, h.allTables())
	}
	return n, err
}
