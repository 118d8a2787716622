package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"live2048/web/internal/fault"
	"live2048/web/internal/store/db"
)

const (
	// exchangePause lets arrivals gather between two exchanges.
	exchangePause = 20 * time.Millisecond
	// recheckEvery is how long the followers on a server that has died still count.
	recheckEvery = 2 * time.Second
)

// A cluster tells the other servers who follows whom on this one, and asks them
// the same. That gives each table its whole audience, and lets a move that
// nobody else follows go unannounced. The nil *cluster does nothing.
type cluster struct {
	hub   *Hub
	peers *db.Peers

	mu    sync.Mutex
	due   clusterDue
	noted chan struct{}
}

// clusterDue is what the next exchange has to cover.
type clusterDue struct {
	changed []int64 // players whose followers have changed here
	heard   []int64 // and there
	all     bool    // start afresh
}

func (c *cluster) note(edit func(*clusterDue)) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	edit(&c.due)
	if !c.due.all && len(c.due.changed)+len(c.due.heard) == 0 {
		return
	}
	select {
	case c.noted <- struct{}{}:
	default: // a signal is waiting already
	}
}

func (c *cluster) take() (due clusterDue) {
	c.mu.Lock()
	defer c.mu.Unlock()
	due, c.due = c.due, clusterDue{}
	return due
}

// announce tells of a change that a table has stored.
func (c *cluster) announce(t *Table) {
	if c != nil && !t.Broadcast.alone.Load() {
		c.peers.Changed(t.playerID)
	}
}

// StopAutoplayElsewhere asks the other servers to end a player's autoplay.
func (h *Hub) StopAutoplayElsewhere(playerID int64) {
	if h.cluster != nil {
		h.cluster.peers.StopAutoplay(playerID)
	}
}

func (c *cluster) run(ctx context.Context) {
	const op = "exchange audiences with other servers"
	recheck := time.NewTicker(recheckEvery)
	defer recheck.Stop()
	for inStep := false; ; {
		due := c.take()
		due.all = due.all || !inStep
		inStep = c.hub.faults.Guard(op, func() error { return c.exchange(ctx, due) })
		fault.Sleep(ctx, exchangePause)
		select {
		case <-c.noted:
		case <-recheck.C:
			shared := slices.DeleteFunc(c.hub.allTables(), func(t *Table) bool { return t.Broadcast.alone.Load() })
			inStep = inStep && c.hub.faults.Guard(op, func() error { return c.ask(ctx, shared, nil) })
		case <-ctx.Done():
			return
		}
	}
}

// exchange tells before it asks, so that of two servers that come to follow a
// player at once, each either reads or hears of the other.
func (c *cluster) exchange(ctx context.Context, due clusterDue) error {
	here := map[int64]db.Presence{}
	for _, id := range due.changed {
		here[id] = db.Presence{} // unless it still has a table
	}
	changed, heard := c.hub.tablesOf(due.changed), c.hub.tablesOf(due.heard)
	if due.all {
		if err := c.peers.Reset(ctx); err != nil {
			return err
		}
		changed = c.hub.allTables()
	}
	for _, t := range changed {
		t.Broadcast.mu.Lock()
		here[t.playerID] = t.Broadcast.here
		t.Broadcast.mu.Unlock()
	}
	if err := c.peers.Announce(ctx, here); err != nil {
		return err
	}
	return c.ask(ctx, changed, heard)
}

// ask updates who follows some tables elsewhere. Those that a peer has spoken
// of also catch up: it may have moved before it knew of this server.
func (c *cluster) ask(ctx context.Context, tables, heard []*Table) error {
	tables = append(tables, heard...)
	if len(tables) == 0 {
		return nil
	}
	ids := make([]int64, len(tables))
	for i, t := range tables {
		ids[i] = t.playerID
	}
	elsewhere, err := c.peers.Elsewhere(ctx, ids)
	if err != nil {
		return err
	}
	for _, t := range tables {
		if c.setElsewhere(&t.Broadcast, elsewhere[t.playerID]) {
			heard = append(heard, t)
		}
	}
	c.hub.update(ctx, heard, (*Table).refresh)
	return nil
}

// setElsewhere reports whether a player has come or gone there.
func (c *cluster) setElsewhere(b *Broadcast, elsewhere db.Presence) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	playersChanged := elsewhere.Players != b.elsewhere.Players
	b.elsewhere = elsewhere
	alone := elsewhere == db.Presence{} && b.here != db.Presence{}
	if b.alone.Swap(alone) && !alone {
		c.peers.Changed(b.playerID) // for the moves since that server has read the player
	}
	b.recountSoon(nil, playersChanged)
	return playersChanged
}
