package coaching

import (
	"context"

	"golang.org/x/sync/semaphore"

	"live2048/web/internal/limit"
)

// Ghosts bounds the making of ghosts, each of which plays or reads a whole game.
// They do not use the pool, where one would hold up the hints.
type Ghosts struct{ makers *semaphore.Weighted }

// NewGhosts returns a bound of so many at a time.
func NewGhosts(atOnce int) *Ghosts { return &Ghosts{semaphore.NewWeighted(int64(atOnce))} }

// Make runs work that makes a ghost, once there is room for it.
func (g *Ghosts) Make(ctx context.Context, work func() error) error {
	if err := limit.Spend(ctx, limit.NewGhost); err != nil {
		return err
	}
	defer limit.Pause(ctx)()
	slot, err := limit.Take(ctx, limit.CoachSteps, 1)
	if err != nil {
		return err
	}
	defer slot.Release()
	if g.makers.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	defer g.makers.Release(1)
	return work()
}
