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
	// exchangePause lets changes pile up between two exchanges.
	exchangePause = 20 * time.Millisecond
	// recheckEvery is how often other servers' followers are read again, in case such a server has crashed.
	recheckEvery = 2 * time.Second
)

// A cluster tells the other servers which players have followers on this one, and
// reads the same from them. So each table can count its whole audience, and a move
// is announced only if another server needs it. The nil *cluster does nothing.
type cluster struct {
	hub   *Hub
	peers *db.Peers

	mu        sync.Mutex
	pending   pendingExchange
	scheduled chan struct{}
}

// pendingExchange is what the next exchange has to cover.
type pendingExchange struct {
	changed []int64 // players whose followers have changed here
	heard   []int64 // players whose followers have changed on another server
	all     bool    // exchange everything again
}

func (c *cluster) schedule(edit func(*pendingExchange)) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	edit(&c.pending)
	if !c.pending.all && len(c.pending.changed)+len(c.pending.heard) == 0 {
		return
	}
	select {
	case c.scheduled <- struct{}{}:
	default: // a signal is waiting already
	}
}

func (c *cluster) take() (due pendingExchange) {
	c.mu.Lock()
	defer c.mu.Unlock()
	due, c.pending = c.pending, pendingExchange{}
	return due
}

// announce tells the other servers of a change that a table has stored.
func (c *cluster) announce(t *Table) {
	if c != nil && !t.Broadcast.localOnly.Load() {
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
	for inSync := false; ; {
		due := c.take()
		due.all = due.all || !inSync
		inSync = c.hub.faults.Guard(op, func() error { return c.exchange(ctx, due) })
		fault.Sleep(ctx, exchangePause)
		select {
		case <-c.scheduled:
		case <-recheck.C:
			shared := slices.DeleteFunc(c.hub.allTables(), func(t *Table) bool { return t.Broadcast.localOnly.Load() })
			inSync = inSync && c.hub.faults.Guard(op, func() error { return c.readElsewhere(ctx, shared, nil) })
		case <-ctx.Done():
			return
		}
	}
}

// exchange writes this server's followers before it reads the others'. So if two
// servers start to follow a player at once, each learns of the other.
func (c *cluster) exchange(ctx context.Context, due pendingExchange) error {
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
	return c.readElsewhere(ctx, changed, heard)
}

// readElsewhere updates the tables' followers on other servers. The tables in heard are also
// reloaded, as the other server may have made moves before it knew of this one.
func (c *cluster) readElsewhere(ctx context.Context, tables, heard []*Table) error {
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
	c.hub.reloadAll(ctx, heard, (*Table).refresh)
	return nil
}

// setElsewhere records the followers on other servers, and reports whether the player has connected or disconnected there.
func (c *cluster) setElsewhere(b *Broadcast, elsewhere db.Presence) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	playersChanged := elsewhere.Players != b.elsewhere.Players
	b.elsewhere = elsewhere
	alone := elsewhere == db.Presence{} && b.here != db.Presence{}
	if b.localOnly.Swap(alone) && !alone {
		c.peers.Changed(b.playerID) // the new server may have missed moves since it loaded the player
	}
	b.recountSoon(nil, playersChanged)
	return playersChanged
}
