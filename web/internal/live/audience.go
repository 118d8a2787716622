package live

import (
	"maps"
	"slices"
	"time"

	"live2048/web/internal/store"
)

// A Follower is told when a table has a new view. It fetches the view when it
// is ready for it, so a slow follower skips ahead and holds up nobody.
type Follower interface {
	// Wake must not block.
	Wake()
}

// A Role is what a follower may do.
type Role uint8

// The roles.
const (
	Spectator Role = iota
	Player
)

const (
	// crowd is the number of followers from which telling them all is work.
	crowd = 16
	// recountDelay gathers a crowd's arrivals and departures into one view.
	// Telling everyone of each would cost the square of their number.
	recountDelay = time.Second
)

// audience is who follows a table.
type audience struct {
	followers  map[Follower]Role
	players    int
	autoplay   *autoplay
	recounting bool // a recount is due

	elsewhere store.Presence // on other servers
}

// Follow adds a follower, who must Leave before closing the table. It is not
// woken for the view that is current when Follow returns.
func (t *Table) Follow(f Follower, role Role) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.followers == nil {
		t.followers = map[Follower]Role{}
	}
	t.followers[f] = role
	if role == Player {
		t.players++
	}
	t.audienceChanged(f, role)
}

// Leave removes a follower.
func (t *Table) Leave(f Follower) {
	t.mu.Lock()
	defer t.mu.Unlock()
	role := t.followers[f]
	delete(t.followers, f)
	if role == Player {
		t.players--
	}
	if t.autoplay != nil && t.autoplay.by == f {
		t.autoplay.stop()
		t.autoplay = nil
	}
	t.audienceChanged(nil, role)
}

func (t *Table) audienceChanged(by Follower, role Role) {
	t.presenceChanged()
	t.recountSoon(by, role == Player)
}

// recountSoon recounts at once if that is urgent or cheap. The caller holds mu.
func (t *Table) recountSoon(by Follower, urgent bool) {
	if urgent || len(t.followers) < crowd {
		t.recount(by)
		return
	}
	if t.recounting {
		return
	}
	t.recounting = true
	time.AfterFunc(recountDelay, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.recounting = false
		t.recount(nil)
	})
}

// recount publishes the audience if it has changed. The caller holds mu.
func (t *Table) recount(by Follower) {
	if view := t.View(); view.Audience != t.count() {
		t.publishLocked(&View{Seat: view.Seat, Gone: view.Gone}, by)
	}
}

// here returns who follows on this server.
func (a *audience) here() store.Presence {
	here := store.Presence{Players: a.players, Watchers: len(a.followers) - a.players}
	if a.autoplay != nil {
		here.Autoplay = a.autoplay.perSecond
	}
	return here
}

func (a *audience) count() Audience {
	here := a.here()
	return Audience{
		Online:   here.Players+a.elsewhere.Players > 0,
		Watchers: here.Watchers + a.elsewhere.Watchers,
		Autoplay: max(here.Autoplay, a.elsewhere.Autoplay),
	}
}

// wake tells every follower but one of a new view. The caller holds mu.
func (t *Table) wake(except Follower) {
	if len(t.followers) < crowd {
		for f := range t.followers {
			if f != except {
				f.Wake()
			}
		}
		return
	}
	go func() { // the player does not wait for a crowd
		t.mu.Lock()
		followers := slices.AppendSeq(make([]Follower, 0, len(t.followers)), maps.Keys(t.followers))
		t.mu.Unlock()
		for _, f := range followers {
			if f != except {
				f.Wake()
			}
		}
	}()
}
