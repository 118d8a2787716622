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

// ViewerBy returns as whom the holder of a spectator link, private or public,
// watches here. It reports false if they may not, or the link leads elsewhere.
func (v *View) ViewerBy(link string, now play.Time) (play.Viewer, bool) {
	viewer := play.Public
	if link == v.Link {
		viewer = play.Invited
	} else if !v.Listed() || link != v.PublicLink {
		return viewer, false
	}
	return viewer, !v.Gone && v.Game.Sight(viewer, now).Watch
}

// An Audience tells who is at a table.
type Audience struct {
	Online   bool // the player is connected
	Watchers int
	Autoplay int // the moves a second that the coach makes, or 0
}

// Renderings keeps what has been made of something that never changes.
type Renderings struct{ made sync.Map }

// Once returns what render returns, calling it once for each key however many followers ask.
func Once[T any](r *Renderings, key any, render func() (T, error)) (T, error) {
	once, ok := r.made.Load(key)
	if !ok {
		once, _ = r.made.LoadOrStore(key, sync.OnceValues(render))
	}
	return once.(func() (T, error))()
}
