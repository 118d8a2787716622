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
	bell bell
	// alone is set while no other server is known to follow the player, and any that does will say so.
	alone atomic.Bool
	// behind is set when a fault leaves it open whether the view is what is stored.
	behind atomic.Bool
}

// View returns the newest state.
func (t *Table) View() *View { return t.view.Load() }

// refresh reads the seat, unless what is in memory is what is stored.
func (t *Table) refresh(ctx context.Context) error {
	seen := t.View()
	if seen != nil && !t.isStale(ctx, seen) {
		return nil
	}
	t.turn.Lock()
	defer t.turn.Unlock()
	if seen == nil && t.View() != nil {
		return nil // read by whoever had the turn
	}
	return t.reload(ctx, nil)
}

// catchUp reads the seat, which is known to have changed.
func (t *Table) catchUp(ctx context.Context) error {
	t.turn.Lock()
	defer t.turn.Unlock()
	return t.reload(ctx, nil)
}

// isStale reports whether the store is known to be ahead of a view.
func (t *Table) isStale(ctx context.Context, view *View) bool {
	current, err := t.hub.store.IsCurrent(ctx, &view.Game)
	if err != nil {
		t.behind.Store(true)
	}
	return err == nil && !current
}

// maxTries bounds how often one change yields to other processes' changes.
const maxTries = 50

// change runs try on the newest seat. If another process has changed the
// player meanwhile, it catches up and tries again.
func (t *Table) change(ctx context.Context, by Follower, try func(*store.Seat) error) error {
	t.turn.Lock()
	defer t.turn.Unlock()
	for range maxTries {
		view := t.View()
		err := try(&view.Seat)
		switch {
		case err == nil:
			t.tellPeers()
			return nil
		case isRefusal(err): // it has not been through the store, which may hold another board
			if !errors.Is(t.hub.store.Confirm(&view.Game), store.ErrStale) {
				return err
			}
		case !errors.Is(err, store.ErrStale):
			t.behind.Store(true) // a commit whose answer was lost may have happened
			return err
		}
		if err := t.reload(ctx, by); err != nil {
			return err
		}
	}
	return store.ErrStale
}

// A refusal is a change that the state of the game does not allow.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func isRefusal(err error) bool {
	_, ok := errors.AsType[refusal](err)
	return ok
}

// reload publishes what is stored. The caller holds turn.
func (t *Table) reload(ctx context.Context, by Follower) error {
	seat, err := t.hub.store.Seat(ctx, t.playerID)
	switch seen := t.View(); {
	case err == nil && seen != nil && seen.Game.ID == seat.Game.ID && seen.Game.Version == seat.Game.Version:
	case err == nil:
		t.publish(&View{Seat: seat}, by)
	case !errors.Is(err, store.ErrNotFound):
		t.behind.Store(true)
	case seen != nil:
		t.publish(&View{Seat: seen.Seat, Gone: true}, by)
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
	t.setBell(&view.Game)
	t.wake(by)
}
