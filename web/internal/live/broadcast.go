package live

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// A Follower is told when there is a new view. It fetches the view when it is
// ready for it, so a slow follower skips ahead and holds up nobody.
type Follower interface {
	// Wake must not block.
	Wake()
}

// A Role says how a follower is counted in the audience. The zero Role is not counted.
type Role = db.Presence

// The roles of a player and of a spectator.
var (
	AsPlayer    = Role{Players: 1}
	AsSpectator = Role{Watchers: 1}
)

const (
	// manyFollowers is the number from which followers are woken in the background, and counted with a delay.
	manyFollowers = 16
	// recountDelay gathers many spectators' arrivals and departures into one view.
	// A view for each would cost the square of their number.
	recountDelay = time.Second
)

// A Broadcast is a table's newest view, and those who follow it.
type Broadcast struct {
	hub      *Hub
	playerID int64
	view     atomic.Pointer[View]
	// localOnly is set while no other server follows the player, so changes need no announcement.
	// A server that starts to follow tells this one.
	localOnly atomic.Bool
	cheering  cheering

	mu              sync.Mutex // guards the rest, and orders the stores to view
	followers       map[Follower]Role
	here, elsewhere db.Presence   // the sums of the roles on this server, and on the others
	recounting      bool          // a recount is due
	cheers          Cheers        // that are shown
	quietFor        time.Duration // since the last of them

	// alarm publishes the view again when time alone changes the game, as at the end of a countdown.
	alarm   *time.Timer
	alarmAt play.Time
}

// Follow adds a follower, or changes their role. They must Leave before the
// table is closed. They are not woken for the view that is current when Follow returns.
func (b *Broadcast) Follow(f Follower, role Role) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.followers == nil {
		b.followers = map[Follower]Role{}
	}
	before := b.followers[f]
	b.followers[f] = role
	b.roleChanged(f, before, role)
}

// Leave removes a follower, if it is one.
func (b *Broadcast) Leave(f Follower) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if role, ok := b.followers[f]; ok {
		delete(b.followers, f)
		b.roleChanged(f, role, Role{})
	}
}

func (b *Broadcast) roleChanged(f Follower, before, after Role) {
	b.here.Players += after.Players - before.Players
	b.here.Watchers += after.Watchers - before.Watchers
	b.here.Autoplay += after.Autoplay - before.Autoplay
	if b.here == (db.Presence{}) {
		b.localOnly.Store(false) // without followers here, other servers stop telling us about theirs
	}
	b.hub.cluster.schedule(func(due *pendingExchange) { due.changed = append(due.changed, b.playerID) })
	b.recountSoon(f, before.Watchers == after.Watchers)
}

// recountSoon recounts at once if that is urgent or cheap. The caller holds mu.
func (b *Broadcast) recountSoon(by Follower, urgent bool) {
	if urgent || len(b.followers) < manyFollowers {
		b.recount(by)
		return
	}
	if !b.recounting {
		b.recounting = true
		b.after(recountDelay, func() {
			b.recounting = false
			b.recount(nil)
		})
	}
}

// recount publishes the audience if it has changed. The caller holds mu.
func (b *Broadcast) recount(by Follower) {
	if view := b.view.Load(); view != nil && view.Audience != b.audience() {
		b.republish(by)
	}
}

func (b *Broadcast) audience() Audience {
	return Audience{
		Online:   b.here.Players+b.elsewhere.Players > 0,
		Watchers: b.here.Watchers + b.elsewhere.Watchers,
		Autoplay: max(b.here.Autoplay, b.elsewhere.Autoplay),
		Cheers:   b.cheers,
	}
}

// publish makes view the newest and wakes the followers. It skips the one that made
// the change, which is about to fetch the view anyway.
func (b *Broadcast) publish(view *View, by Follower) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.publishLocked(view, by)
}

func (b *Broadcast) republish(by Follower) {
	view := b.view.Load()
	b.publishLocked(&View{Player: view.Player, Gone: view.Gone}, by)
}

func (b *Broadcast) publishLocked(view *View, by Follower) {
	view.Audience = b.audience()
	before := b.view.Swap(view)
	if b.localOnly.Load() && before != nil && before.Game.InContest() && before.Game.ID != view.Game.ID {
		b.hub.cluster.peers.Changed(b.playerID) // spectators who wait on other servers for the contest to end are not counted
	}
	if view.Game.InContest() || b.alarmAt != 0 {
		b.setAlarm(view.Game.NextChange(b.hub.now()))
	}
	b.wake(by)
}

// setAlarm sets the alarm, or with 0 cancels it. The caller holds mu.
func (b *Broadcast) setAlarm(at play.Time) {
	if at == b.alarmAt {
		return
	}
	if b.alarm != nil {
		b.alarm.Stop()
	}
	if b.alarm, b.alarmAt = nil, at; at != 0 {
		b.alarm = b.after(at.Sub(b.hub.now()), func() {
			if b.alarmAt == at {
				b.alarmAt = 0 // so that it is set again if the wall clock is not there yet
				b.republish(nil)
			}
		})
	}
}

// stop cancels the alarm of a table that leaves memory.
func (b *Broadcast) stop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.setAlarm(0)
}

// after runs work later, with mu held.
func (b *Broadcast) after(d time.Duration, work func()) *time.Timer {
	return time.AfterFunc(d, func() {
		b.hub.faults.Guard("publish a view", func() error {
			b.mu.Lock()
			defer b.mu.Unlock()
			work()
			return nil
		})
	})
}

// wake tells every follower but one of a new view. The caller holds mu.
func (b *Broadcast) wake(except Follower) {
	if len(b.followers) < manyFollowers {
		for f := range b.followers {
			if f != except {
				f.Wake()
			}
		}
		return
	}
	go b.hub.faults.Guard("wake many followers", func() error { // the player does not wait for it
		b.mu.Lock()
		followers := slices.AppendSeq(make([]Follower, 0, len(b.followers)), maps.Keys(b.followers))
		b.mu.Unlock()
		for _, f := range followers {
			if f != except {
				f.Wake()
			}
		}
		return nil
	})
}
