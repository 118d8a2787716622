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

	renderings sync.Map
}

// An Audience tells who is at a table.
type Audience struct {
	Online   bool // the player is connected
	Watchers int
	Autoplay int // the moves a second that the coach makes, or 0
}

// Rendering returns what render returns, calling it once for each key however
// many followers ask.
func (v *View) Rendering(key any, render func() ([]byte, error)) ([]byte, error) {
	once, ok := v.renderings.Load(key)
	if !ok {
		once, _ = v.renderings.LoadOrStore(key, sync.OnceValues(render))
	}
	return once.(func() ([]byte, error))()
}
