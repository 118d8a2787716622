package coaching

import (
	"context"
	"sync"

	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
)

// keptYardsticks is the number of contests whose yardsticks are remembered.
const keptYardsticks = 1000

// Yardsticks remembers how the coach's levels do in contests, as that takes four whole games. The zero value is ready.
type Yardsticks struct {
	mu    sync.Mutex
	known map[string]func() []contest.Yardstick
}

// Of returns those of a contest.
func (y *Yardsticks) Of(ctx context.Context, c *contest.Contest) []contest.Yardstick {
	defer limit.Pause(ctx)()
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
