package coaching

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"live2048/game/coach/rival"
	"live2048/web/internal/contest"
	"live2048/web/internal/fault"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// Ghosts makes ghosts, a few at a time, as each takes playing or reading a whole game.
// It does not use the pool, where one ghost would hold up the hints.
type Ghosts struct {
	store  *store.Store
	makers *semaphore.Weighted
}

// NewGhosts returns a maker of so many ghosts at a time.
func NewGhosts(s *store.Store, atOnce int) *Ghosts {
	return &Ghosts{s, semaphore.NewWeighted(int64(atOnce))}
}

// Draw picks the seed of a new race and, unless level is empty, has the coach play it.
func (g *Ghosts) Draw(ctx context.Context, terms contest.Terms, level rival.Level) (draw contest.Draw, err error) {
	if draw.Seed = g.store.NewSeed(); level != "" {
		draw.Ghost, err = g.OfCoach(ctx, &contest.Contest{Seed: draw.Seed, Terms: terms}, level)
	}
	return draw, err
}

// OfCoach has the coach play a contest at a level.
func (g *Ghosts) OfCoach(ctx context.Context, c *contest.Contest, level rival.Level) (*contest.Ghost, error) {
	return g.limited(ctx, func() (*contest.Ghost, error) { return c.CoachGhost(level) })
}

// OfGame returns the ghost of a stored game.
func (g *Ghosts) OfGame(ctx context.Context, played *play.Game) (*contest.Ghost, error) {
	return g.limited(ctx, func() (*contest.Ghost, error) {
		whole, err := g.store.Record(ctx, played)
		if err != nil {
			return nil, err
		}
		ghost, err := contest.GhostOf(&whole, played.Kind)
		if err != nil {
			return nil, fmt.Errorf("%w: game %d: %w", fault.ErrDamaged, played.ID, err)
		}
		return ghost, nil
	})
}

// limited runs work once the client's limits and the server's allow it.
func (g *Ghosts) limited(ctx context.Context, work func() (*contest.Ghost, error)) (*contest.Ghost, error) {
	if err := limit.Spend(ctx, limit.NewGhost); err != nil {
		return nil, err
	}
	defer limit.Pause(ctx)()
	slot, err := limit.Take(ctx, limit.CoachSteps, 1)
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	if g.makers.Acquire(ctx, 1) != nil {
		return nil, context.Cause(ctx)
	}
	defer g.makers.Release(1)
	return work()
}
