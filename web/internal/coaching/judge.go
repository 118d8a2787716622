package coaching

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/habit"
	"live2048/game/reason"
	"live2048/game/record"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
)

// turnTime is how long a review may go on judging in one turn. With a move
// a turn, it would get little of a pool that others fill with long searches.
const turnTime = 5 * time.Millisecond

// judge makes a game's report, in many short turns, and keeps it.
func (r *Reviews) judge(ctx context.Context, reservation Reservation, g *play.Game, judged *atomic.Int64) (report *Report, err error) {
	defer func() {
		if errors.Is(err, context.Canceled) {
			err = ErrBusy
		}
	}()
	whole, err := r.load(ctx, g)
	if err != nil {
		return nil, err
	}
	reading := &reading{reviewer: coach.NewReviewer(whole), steps: whole.Steps, game: game.From(whole.Rules, whole.Start)}
	for more := true; more; judged.Store(int64(reading.reviewer.Done())) {
		if err := reservation.do(ctx, func(c *coach.Coach) { more = reading.judgeSome(c) }); err != nil {
			return nil, err
		}
	}
	report = reportOf(new(reading.reviewer.Review()))
	report.Habits = reading.habits.Habits()
	for i := range report.Mistakes {
		m := &report.Mistakes[i]
		leg, err := r.store.LegUntil(ctx, g, m.Move-1)
		if err == nil {
			err = reservation.do(ctx, func(*coach.Coach) { m.Fact = reason.OfMistake(whole.Rules, leg.End().Board, &m.Mistake) })
		}
		if err != nil {
			return nil, err
		}
	}
	data, err := report.encode()
	if err == nil {
		err = r.store.SaveReview(ctx, g, data)
	}
	r.faults.Report("keep a review", err) // failing this, it is made again next time
	return report, nil
}

// load reads a game in its asker's turn, as a long one is much work.
func (r *Reviews) load(ctx context.Context, g *play.Game) (record.Record, error) {
	slot, err := limit.Take(ctx, limit.CoachSteps, 1)
	if err != nil {
		return record.Record{}, ErrBusy
	}
	defer slot.Release()
	return r.store.Record(ctx, g)
}

// A reading is a review under way, and the habits of the moves that it has judged.
type reading struct {
	reviewer *coach.Reviewer
	steps    []record.Step
	game     game.Game // as far as the habits are counted
	habits   habit.Tally
}

func (r *reading) judgeSome(c *coach.Coach) (more bool) {
	for began := time.Now(); ; runtime.Gosched() { // moves that are waiting for this core go first
		more = r.reviewer.Next(c)
		if r.game.Moves < r.reviewer.Done() {
			move := r.steps[r.game.Moves].Move
			r.habits.Add(r.game.Rules, r.game.Board, move.Direction)
			r.game, _ = r.game.Replay(move) // the reviewer has made it
		}
		if !more || time.Since(began) >= turnTime {
			return more
		}
	}
}
