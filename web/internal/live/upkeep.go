package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// Run keeps the tables in step with what others write, until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var chores sync.WaitGroup
	defer chores.Wait()
	chores.Go(func() { everySecond(ctx, h.putForward) }) // for the lobbies of other servers
	chores.Go(func() { everySecond(ctx, func() { h.mend(ctx) }) })
	if h.peers != nil {
		chores.Go(func() { h.keepPresence(ctx) })
	}
	for {
		changes, err := h.store.NextChanges(ctx)
		switch {
		case err != nil:
			return
		case changes.Anyone:
			h.presence.note(func(due *presenceDue) { due.all = true })
			inParallel(ctx, h.allTables(), (*Table).refresh)
		default:
			h.presence.note(func(due *presenceDue) { due.heard = append(due.heard, changes.Audiences...) })
			for _, t := range h.tablesOf(changes.Stops) {
				t.stopOwnAutoplay(nil)
			}
			inParallel(ctx, h.tablesOf(changes.Players), (*Table).catchUp)
		}
	}
}

// everySecond does a chore until ctx ends.
func everySecond(ctx context.Context, chore func()) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			chore()
		case <-ctx.Done():
			return
		}
	}
}

// mend catches up the tables that a fault has left behind.
func (h *Hub) mend(ctx context.Context) {
	for _, t := range h.allTables() {
		if !t.behind.Swap(false) {
			continue
		}
		if _ = t.catchUp(ctx); t.behind.Load() || ctx.Err() != nil {
			return // the fault lasts, and the others would only meet it too
		}
		t.tellPeers()
	}
}

// tablesOf returns those of some players' tables that are in memory, each once.
func (h *Hub) tablesOf(players []int64) []*Table {
	slices.Sort(players)
	h.mu.Lock()
	defer h.mu.Unlock()
	var tables []*Table
	for _, id := range slices.Compact(players) {
		if t := h.tables[id]; t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

func (h *Hub) allTables() []*Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.tables))
}

// inParallel updates tables a few at a time. One that fails is left to mend.
func inParallel(ctx context.Context, tables []*Table, update func(*Table, context.Context) error) {
	const atOnce = 4
	var work sync.WaitGroup
	for some := range slices.Chunk(tables, max(1, (len(tables)+atOnce-1)/atOnce)) {
		work.Go(func() {
			for i := 0; i < len(some) && ctx.Err() == nil; i++ {
				_ = update(some[i], ctx)
			}
		})
	}
	work.Wait()
}
