package coaching

import (
	"sync"

	"live2048/web/internal/contest"
)

// keptYardsticks is the number of contests whose yardsticks are remembered.
const keptYardsticks = 1000

// Yardsticks remembers how the coach's levels do in contests, as that takes four whole games. The zero value is ready.
type Yardsticks struct {
	mu    sync.Mutex
	known map[string]func() []contest.Yardstick
}

// Of returns those of a contest.
func (y *Yardsticks) Of(c *contest.Contest) []contest.Yardstick {
	y.mu.Lock()
	if y.known == nil || len(y.known) >= keptYardsticks {
		y.known = map[string]func() []contest.Yardstick{}
	}
	played, ok := y.known[c.Key]
	if !ok {
		played = sync.OnceValue(c.Yardsticks)
		y.known[c.Key] = played
	}
	y.mu.Unlock()
	return played()
}
