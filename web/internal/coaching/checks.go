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

// CheckAll returns once no game is waiting for its check. Leaderboards that have just changed go first.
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
		c.waiting = slices.Concat(changed, slices.DeleteFunc(c.waiting, func(on ranking.Leaderboard) bool { return slices.Contains(changed, on) }))
		if err != nil || len(c.waiting) == 0 {
			return err
		}
		found := false
		for !found && len(c.waiting) > 0 && err == nil {
			if found, err = c.checkOne(ctx, c.waiting[0]); !found || err != nil { // a leaderboard that fails waits for the next sweep
				c.waiting = c.waiting[1:]
			}
		}
		if err != nil || (!found && !fault.Sleep(ctx, checkPause)) {
			return err
		}
	}
}

// checkOne checks one game of a leaderboard, if any is due. Those that nobody can see yet go first.
func (c *Checker) checkOne(ctx context.Context, on ranking.Leaderboard) (found bool, err error) {
	due, err := c.Store.NearTop(ctx, on)
	if due = slices.DeleteFunc(due, func(r store.Rank) bool { return r.Check.Covers(r.Entry) }); len(due) == 0 {
		return false, err
	}
	hidden := slices.IndexFunc(due, func(r store.Rank) bool { return !r.Check.Vouches(r.Entry) })
	err = c.check(ctx, due[max(hidden, 0)].Entry)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrStale) { // the game has just been deleted, or undone
		return false, nil
	}
	return true, err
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
	if !c.AnyPace && copying.TooFast(whole.Steps) {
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
