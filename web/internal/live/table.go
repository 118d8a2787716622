package live

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"live2048/web/internal/fault"
	"live2048/web/internal/store"
)

// A Table is one player's current game in memory. It stays the same table from game to game.
type Table struct {
	// Broadcast tells the table's followers of each view.
	Broadcast Broadcast

	hub      *Hub
	playerID int64
	users    int // guarded by hub.mu

	// changing is held through a whole change, commit included. Followers never
	// take it, so spectators do not wait for the disk, or delay a move.
	changing sync.Mutex
	// maybeStale is set after a fault, when the view may differ from what is stored.
	maybeStale atomic.Bool

	milestones milestones
}

// An Actor is who asks for a change.
type Actor struct {
	// Game is the key of the game to change. If it is empty, that is the current one.
	Game string
	// Program is set for a change that comes through the JSON interface.
	Program bool
	// Follower, if not nil, is not woken for the change, and must fetch the view itself.
	Follower Follower
}

// IsFor reports whether the actor's change is for a view's game.
func (a Actor) IsFor(view *View) bool { return a.Game == "" || a.Game == view.Game.Key }

// ErrOtherGame refuses a change that is meant for a game which is not the current one.
var ErrOtherGame = errors.New("the current game is another one")

// View returns the newest state.
func (t *Table) View() *View { return t.Broadcast.view.Load() }

// maxStaleRetries bounds the retries of a stale change when reloading finds nothing new.
const maxStaleRetries = 3

// change is the one way in which a table changes. From the newest view, plan returns
// a write or a refusal. If that view turns out to be stale, change reloads it and
// tries again, for as long as other processes keep changing the player first.
func (t *Table) change(ctx context.Context, by Actor, plan func(*View) (write func() error, refusal error)) error {
	t.changing.Lock()
	defer t.changing.Unlock()
	for idle := 0; ; {
		view := t.View()
		var write func() error
		err := ErrOtherGame
		if by.IsFor(view) {
			write, err = plan(view)
		}
		switch {
		case view.Gone:
			return store.ErrNotFound
		case err == nil && write != nil:
			if err = write(); err == nil {
				t.hub.cluster.announce(t)
			} else if errors.Is(err, fault.ErrStorage) {
				t.maybeStale.Store(true) // a commit whose answer was lost may have happened
			}
		case t.isStale(ctx, view): // the stored game might allow what this view has refused
			err = store.ErrStale
		}
		if !errors.Is(err, store.ErrStale) {
			return err
		}
		if err := t.reload(ctx, by.Follower); err != nil {
			return err
		}
		if g := &t.View().Game; g.ID == view.Game.ID && g.Version == view.Game.Version {
			if idle++; idle == maxStaleRetries {
				return store.ErrStale
			}
		}
	}
}

// isStale reports whether the player is known to have changed since a view was read.
func (t *Table) isStale(ctx context.Context, view *View) bool {
	current, err := t.hub.store.IsCurrent(ctx, &view.Game)
	return err == nil && !current
}

// refresh reloads the player, unless the view is up to date.
func (t *Table) refresh(ctx context.Context) error {
	seen := t.View()
	if seen != nil {
		current, err := t.hub.store.IsCurrent(ctx, &seen.Game)
		if err != nil { // what is in memory is better than nothing
			t.hub.faults.Report("check a table", err)
			t.maybeStale.Store(true)
		}
		if current || err != nil {
			return nil
		}
	}
	t.changing.Lock()
	defer t.changing.Unlock()
	if seen == nil && t.View() != nil {
		return nil // read by whoever held the lock
	}
	return t.reload(ctx, nil)
}

// catchUp reloads a player who is known to have changed.
func (t *Table) catchUp(ctx context.Context) error {
	t.changing.Lock()
	defer t.changing.Unlock()
	return t.reload(ctx, nil)
}

// reload publishes what is stored. The caller holds t.changing.
func (t *Table) reload(ctx context.Context, by Follower) error {
	p, err := t.hub.store.Player(ctx, t.playerID)
	switch seen := t.View(); {
	case err == nil && seen != nil && seen.Game.ID == p.Game.ID && seen.Game.Version == p.Game.Version:
	case err == nil:
		t.Broadcast.publish(&View{Player: p}, by)
	case !errors.Is(err, store.ErrNotFound):
		t.maybeStale.Store(true)
	case seen != nil:
		t.Broadcast.publish(&View{Player: seen.Player, Gone: true}, by)
	}
	return err
}
