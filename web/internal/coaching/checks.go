package coaching

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"live2048/game/coach/copying"
	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
)

const (
	// sweepEvery is how often all leaderboards are looked at, for what another server or a deletion has brought near their top.
	sweepEvery = 10 * time.Minute
	// checkPause keeps a busy leaderboard from being read over and over.
	checkPause = 100 * time.Millisecond
)

// A Checker holds back the games near the top of a leaderboard that copy the coach, or are too fast for a hand. It is for one goroutine.
type Checker struct {
	Pool  *Pool
	Store *store.Store
	// AnyPace lifts the check of the pace.
	AnyPace bool

	waiting []ranking.Leaderboard
	sweptAt time.Time
}

// CheckAll returns once no game is waiting for its check.
func (c *Checker) CheckAll(ctx context.Context) error {
	if time.Since(c.sweptAt) > sweepEvery {
		all, err := c.Store.Leaderboards(ctx)
		if err != nil {
			return err
		}
		c.waiting, c.sweptAt = all, time.Now()
	}
	for {
		changed, err := c.Store.ChangedLeaderboards(ctx)
		c.waiting = append(slices.DeleteFunc(changed, func(on ranking.Leaderboard) bool { return slices.Contains(c.waiting, on) }), c.waiting...)
		if err != nil || len(c.waiting) == 0 {
			return err
		}
		due, err := c.nextDue(ctx)
		if due != nil {
			err = c.check(ctx, due.Entry)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrStale) { // the game may just have been deleted, or undone
			return err
		}
		isUrgent := err == nil && due != nil && !due.Check.Vouches(due.Entry)
		if !isUrgent && !fault.Sleep(ctx, checkPause) {
			return nil
		}
	}
}

// nextDue returns a game to check, or nil. Leaderboards take turns, and on each the games that nobody can see yet go first.
func (c *Checker) nextDue(ctx context.Context) (*store.Rank, error) {
	for len(c.waiting) > 0 {
		on := c.waiting[0]
		c.waiting = c.waiting[1:]
		due, err := c.Store.NearTop(ctx, on)
		if err != nil {
			return nil, err // the next sweep comes back to it
		}
		if due = slices.DeleteFunc(due, func(r store.Rank) bool { return r.Check.Covers(r.Entry) }); len(due) > 0 {
			c.waiting = append(c.waiting, on)
			return &due[max(0, slices.IndexFunc(due, func(r store.Rank) bool { return !r.Check.Vouches(r.Entry) }))], nil
		}
	}
	return nil, nil
}

func (c *Checker) check(ctx context.Context, entry ranking.Entry) error {
	g, err := c.Store.GameByID(ctx, entry.GameID)
	if err != nil {
		return err
	}
	passed := ranking.Check{PlayedAt: max(g.PlayedAt, entry.MadeAt), Score: g.State().Score}
	whole, err := c.Store.Record(ctx, &g)
	if g.Ruling == play.Allowed || g.Damaged || errors.Is(err, fault.ErrDamaged) { // damage is not its player's doing
		return c.Store.PassCheck(ctx, g.ID, passed, "")
	} else if err != nil {
		return err
	}
	tiles := ranking.SpeedTiles(whole.Start.Size())
	hasRun := len(tiles) > 0 && g.State().Board.Top() >= tiles[0]
	if !c.AnyPace && (copying.TooFast(whole.Steps) || (hasRun && copying.BeginsTooFast(whole.Steps))) {
		return c.Store.Rule(ctx, g.ID, play.TooFast)
	}
	var earlier copying.Evidence
	kept, err := c.Store.Evidence(ctx, g.ID)
	if err != nil {
		return err
	}
	_ = json.Unmarshal([]byte(kept), &earlier) // without any, the check begins at the first move
	check := copying.NewCheck(whole, earlier)
	reservation, err := c.Pool.reserve(ctx, c.Pool.reviews, leastMoves)
	if err != nil {
		return err
	}
	defer reservation.Release()
	if err := (&job{Reservation: reservation, judged: &atomic.Int64{}}).inTurns(ctx, check.Next, func() int { return check.Moves }); err != nil {
		return err
	}
	if check.Copied() {
		return c.Store.Rule(ctx, g.ID, play.Copied)
	}
	evidence, err := json.Marshal(check.Evidence)
	if err != nil {
		return err
	}
	return c.Store.PassCheck(ctx, g.ID, passed, string(evidence))
}
