package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"live2048/web/internal/store"
)

const (
	// presencePause lets arrivals gather between two rounds.
	presencePause = 20 * time.Millisecond
	// presenceRecheck is how long the followers on a server that has died still count.
	presenceRecheck = 2 * time.Second
)

// presence gathers what this server has to tell its peers about followers, and
// to ask them. Knowing who else follows a player gives the whole audience, and
// lets a move that nobody else follows go unannounced. The nil *presence does nothing.
type presence struct {
	mu    sync.Mutex
	due   presenceDue
	noted chan struct{}
}

type presenceDue struct {
	changed []int64 // players whose followers have changed here
	heard   []int64 // and there
	all     bool    // start afresh
}

func (p *presence) note(edit func(*presenceDue)) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	edit(&p.due)
	if !p.due.all && len(p.due.changed)+len(p.due.heard) == 0 {
		return
	}
	select {
	case p.noted <- struct{}{}:
	default: // a signal is waiting already
	}
}

func (p *presence) take() (due presenceDue) {
	p.mu.Lock()
	defer p.mu.Unlock()
	due, p.due = p.due, presenceDue{}
	return due
}

// presenceChanged needs mu held.
func (t *Table) presenceChanged() {
	if len(t.followers) == 0 {
		t.alone.Store(false) // it is about to withdraw, and will hear no more
	}
	t.hub.presence.note(func(due *presenceDue) { due.changed = append(due.changed, t.playerID) })
}

// tellPeers announces a change that this server has stored.
func (t *Table) tellPeers() {
	if t.hub.peers != nil && !t.alone.Load() {
		t.hub.peers.Changed(t.playerID)
	}
}

func (h *Hub) keepPresence(ctx context.Context) {
	recheck := time.NewTicker(presenceRecheck)
	defer recheck.Stop()
	failed := true // so that the first round starts afresh
	for {
		due := h.presence.take()
		due.all = due.all || failed
		failed = h.exchangePresence(ctx, due) != nil
		time.Sleep(presencePause)
		select {
		case <-h.presence.noted:
		case <-recheck.C:
			shared := slices.DeleteFunc(h.allTables(), func(t *Table) bool { return t.alone.Load() })
			failed = failed || h.askPeers(ctx, shared, nil) != nil
		case <-ctx.Done():
			return
		}
	}
}

// exchangePresence tells before it asks, so that of two servers that come to
// follow a player at once, each either reads or hears of the other.
func (h *Hub) exchangePresence(ctx context.Context, due presenceDue) error {
	here := map[int64]store.Presence{}
	for _, id := range due.changed {
		here[id] = store.Presence{} // unless it still has a table
	}
	changed, heard := h.tablesOf(due.changed), h.tablesOf(due.heard)
	if due.all {
		if err := h.peers.Reset(ctx); err != nil {
			return err
		}
		changed = h.allTables()
	}
	for _, t := range changed {
		t.mu.Lock()
		here[t.playerID] = t.here()
		t.mu.Unlock()
	}
	if err := h.peers.Announce(ctx, here); err != nil {
		return err
	}
	return h.askPeers(ctx, changed, heard)
}

// askPeers updates who follows some tables elsewhere. Those that a peer has
// spoken of also catch up: it may have moved before it knew of this server.
func (h *Hub) askPeers(ctx context.Context, tables, heard []*Table) error {
	tables = append(tables, heard...)
	if len(tables) == 0 {
		return nil
	}
	ids := make([]int64, len(tables))
	for i, t := range tables {
		ids[i] = t.playerID
	}
	elsewhere, err := h.peers.Elsewhere(ctx, ids)
	if err != nil {
		return err
	}
	for _, t := range tables {
		if t.setElsewhere(elsewhere[t.playerID]) {
			heard = append(heard, t)
		}
	}
	inParallel(ctx, heard, (*Table).refresh)
	return nil
}

// setElsewhere reports whether a player has come or gone there.
func (t *Table) setElsewhere(elsewhere store.Presence) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.elsewhere
	t.elsewhere = elsewhere
	alone := elsewhere == store.Presence{} && len(t.followers) > 0
	if t.alone.Swap(alone) && !alone {
		t.hub.peers.Changed(t.playerID) // for the moves since that server has read the seat
	}
	if t.View() != nil {
		t.recountSoon(nil, elsewhere.Players != before.Players)
	}
	return elsewhere.Players != before.Players
}
