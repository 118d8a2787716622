package live

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"live2048/web/internal/store"
)

// A Table is one player's current game and its followers. It stays the same
// table from game to game.
type Table struct {
	hub      *Hub
	playerID int64
	users    int // guarded by hub.mu

	// turn is held through a whole change, commit included. Following the table
	// never needs it, so spectators and the disk do not wait for each other.
	turn sync.Mutex

	mu sync.Mutex // guards audience, and orders the stores to view
	audience
	view atomic.Pointer[View]
}

// View returns the newest state.
func (t *Table) View() *View { return t.view.Load() }

// load reads the seat unless it is in memory.
func (t *Table) load(ctx context.Context) error {
	if t.View() == nil {
		t.turn.Lock()
		defer t.turn.Unlock()
	}
	switch view := t.View(); {
	case view == nil:
		return t.reload(ctx, nil)
	case view.Gone:
		return store.ErrNotFound
	}
	return nil
}

// maxTries bounds how often one change yields to other processes' changes.
const maxTries = 50

// change runs try on the newest seat. If another process has changed the
// player meanwhile, it catches up and tries again.
func (t *Table) change(ctx context.Context, by Follower, try func(*store.Seat) error) error {
	t.turn.Lock()
	defer t.turn.Unlock()
	for range maxTries {
		if err := try(&t.View().Seat); !errors.Is(err, store.ErrStale) {
			return err
		}
		if err := t.reload(ctx, by); err != nil {
			return err
		}
	}
	return store.ErrStale
}

// reload publishes what is stored. The caller holds turn.
func (t *Table) reload(ctx context.Context, by Follower) error {
	// What is committed must be shown, even if the one who asked has left.
	seat, err := t.hub.store.Seat(context.WithoutCancel(ctx), t.playerID)
	switch {
	case err == nil:
		t.publish(&View{Seat: seat}, by)
	case errors.Is(err, store.ErrNotFound) && t.View() != nil:
		t.publish(&View{Seat: t.View().Seat, Gone: true}, by)
	}
	return err
}

// publish makes view the newest state and tells the followers, except the one
// by whom the change was made: that one is about to look anyway.
func (t *Table) publish(view *View, by Follower) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.publishLocked(view, by)
}

func (t *Table) publishLocked(view *View, by Follower) {
	view.Audience = t.count()
	t.view.Store(view)
	t.wake(by)
}
