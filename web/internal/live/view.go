package live

import (
	"sync"

	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// A View is everything that a table shows at one moment. It never changes once
// it is published, so followers compare views by address.
type View struct {
	store.Player
	Audience
	// Gone is set when the player no longer exists.
	Gone bool

	Renderings
}

// ViewerFor returns the kind of viewer who holds a spectator link, private or public.
// It reports false if the link is not this player's, or does not allow watching now.
func (v *View) ViewerFor(link string, now play.Time) (play.Viewer, bool) {
	viewer := play.Public
	if link == v.Link {
		viewer = play.Invited
	} else if !v.Listed() || link != v.PublicLink {
		return viewer, false
	}
	return viewer, !v.Gone && v.Game.Sight(viewer, now).Watch
}

// TakesCheers is false in a contest, where a cheer could be a signal, and for a player who has turned them off.
func (v *View) TakesCheers() bool {
	return v.ID != 0 && !v.Undisturbed && !v.Game.InContest() && !v.Race.Started
}

// TakesInvitations reports whether a spectator may invite the player to a race.
func (v *View) TakesInvitations() bool { return v.TakesCheers() && !v.Program }

// An Audience tells who follows a table.
type Audience struct {
	Online   bool // the player is connected
	Watchers int
	Autoplay int    // the moves a second that the coach makes, or 0
	Cheers   Cheers // of the last few seconds
}

// Renderings caches what has been rendered from a value that never changes.
type Renderings struct{ made sync.Map }

// Once returns what render returns, calling it once for each key however many followers ask.
func Once[T any](r *Renderings, key any, render func() (T, error)) (T, error) {
	once, ok := r.made.Load(key)
	if !ok {
		once, _ = r.made.LoadOrStore(key, sync.OnceValues(render))
	}
	return once.(func() (T, error))()
}
