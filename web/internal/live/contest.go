package live

import (
	"context"
	"errors"
	"time"

	"live2048/web/internal/store"
)

// PlayDaily makes today's challenge the current game, new or resumed.
func (t *Table) PlayDaily(ctx context.Context, by Actor) error {
	challenge, err := t.hub.store.TodaysChallenge(ctx)
	if err != nil {
		return err
	}
	return t.reseat(ctx, by, func(seat *store.Seat) error {
		attempt, err := t.hub.store.Attempt(ctx, challenge.Key, t.playerID)
		if err == nil {
			return t.resume(seat, &attempt)
		}
		if !errors.Is(err, store.ErrNotFound) {
			return err
		}
		attempt = challenge.NewGame()
		attempt.Program = by.Program || seat.Program
		return t.hub.store.StartAttempt(&seat.Game, &attempt)
	})
}

// LeaveContest goes back to the ordinary game, if the current one belongs to that contest.
func (t *Table) LeaveContest(ctx context.Context, by Actor, contest string) error {
	return t.reseat(ctx, by, func(seat *store.Seat) error {
		if seat.Game.Contest != contest {
			return nil
		}
		return t.leaveContest(ctx, seat, by)
	})
}

func (t *Table) leaveContest(ctx context.Context, seat *store.Seat, by Actor) error {
	switch waiting, err := t.hub.store.GameByID(ctx, seat.AsideID); {
	case errors.Is(err, store.ErrNotFound):
		return t.start(seat, by, sameAs(&seat.Game))
	case err != nil:
		return err
	case waiting.Finished():
		return t.start(seat, by, sameAs(&waiting))
	default:
		return t.resume(seat, &waiting)
	}
}

// A bell shows a table's game again when its time is up, which no write marks.
type bell struct {
	timer *time.Timer
	at    store.Time
}

// setBell needs mu held.
func (t *Table) setBell(g *store.Game) {
	if g.ClosesAt == t.bell.at {
		return
	}
	if t.bell.timer != nil {
		t.bell.timer.Stop()
	}
	t.bell = bell{at: g.ClosesAt}
	if g.ClosesAt == 0 {
		return
	}
	// A millisecond later, so that the wall clock surely agrees.
	t.bell.timer = time.AfterFunc(time.Until(g.ClosesAt.UTC())+time.Millisecond, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.publishLocked(&View{Seat: t.View().Seat, Gone: t.View().Gone}, nil)
	})
}
