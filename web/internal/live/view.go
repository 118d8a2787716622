package live

import (
	"sync"

	"live2048/web/internal/store"
)

// A View is everything that a table shows at one moment. It never changes once
// it is published, so followers compare views by address.
type View struct {
	store.Seat
	Audience
	// Gone is set when the player no longer exists.
	Gone bool

	Renderings
}

// IsWatchedBy reports whether a spectator link, private or public, leads here.
func (v *View) IsWatchedBy(link string) bool {
	return link == v.Link || (link == v.Handle && v.Game.Origin != store.Daily)
}

// An Audience tells who is at a table.
type Audience struct {
	Online   bool // the player is connected
	Watchers int
	Autoplay int // the moves a second that the coach makes, or 0
}

// Renderings keeps what has been made of something that never changes.
type Renderings struct{ made sync.Map }

// Rendering returns what render returns, calling it once for each key however
// many followers ask.
func (r *Renderings) Rendering(key any, render func() ([]byte, error)) ([]byte, error) {
	once, ok := r.made.Load(key)
	if !ok {
		once, _ = r.made.LoadOrStore(key, sync.OnceValues(render))
	}
	return once.(func() ([]byte, error))()
}
