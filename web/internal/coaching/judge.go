package coaching

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/game/reason"
	"live2048/game/record"
	"live2048/game/story"
	"live2048/web/internal/learning"
	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
)

// turnTime is how long a review may go on judging in one turn. With a move
// a turn, it would get little of a pool that others fill with long searches.
const turnTime = 5 * time.Millisecond

// A job makes a report in many short turns on the pool.
type job struct {
	Reservation
	game   *play.Game
	record record.Record
	judged *atomic.Int64
}

// judge makes a game's report and keeps it. Given the report, it adds only the story for a view.
func (r *Reviews) judge(ctx context.Context, j *job, report *Report, v View) (_ *Report, err error) {
	defer func() {
		if errors.Is(err, context.Canceled) {
			err = ErrBusy
		}
	}()
	if j.record, err = r.load(ctx, j.game); err != nil {
		return nil, err
	}
	isFirst := report == nil
	if isFirst {
		if report, err = r.review(ctx, j); err != nil {
			return nil, err
		}
	}
	if story.Possible(j.record) {
		told, err := j.tell(ctx, v)
		if err != nil {
			return nil, err
		}
		report = report.with(told)
	}
	var repeats []learning.Repeat
	if isFirst {
		repeats = j.repeats(report.in(View{}).OrCoach())
	}
	data, err := report.encode()
	if err == nil {
		err = r.store.SaveReview(ctx, j.game, data, repeats...)
	}
	if !errors.Is(err, limit.ErrStored) {
		r.faults.Report("keep a review", err) // failing this, it is made again next time
	}
	return report, nil
}

// repeats returns the mistakes that a report lists, for their player to meet again.
func (j *job) repeats(report *Report) (repeats []learning.Repeat) {
	g := game.From(j.record.Rules, j.record.Start)
	for _, m := range report.Listed() {
		for g.Moves < m.Move-1 {
			g, _ = g.Replay(j.record.Steps[g.Moves].Move) // the reviewer has made it
		}
		repeats = append(repeats, learning.MistakeRepeat(j.game.Key, m.Move, study.Mistake{
			Rules: g.Rules, Board: g.Board, Played: m.Played, Level: report.View().Level, Goal: m.Goal,
		}))
	}
	return repeats
}

// review makes the coach's own part of a report.
func (r *Reviews) review(ctx context.Context, j *job) (*Report, error) {
	reading := &reading{reviewer: coach.NewReviewer(j.record), steps: j.record.Steps, game: game.From(j.record.Rules, j.record.Start)}
	if err := j.inTurns(ctx, reading.next, reading.reviewer.Done); err != nil {
		return nil, err
	}
	review := reading.reviewer.Review()
	report := reportOf(&review)
	report.Habits = reading.habits.Habits()
	if len(report.Goals) > 0 {
		if err := j.do(ctx, func(c *coach.Coach) { report.Chances = chancesOf(&review, reading.lastChance(c, report.Goals[0])) }); err != nil {
			return nil, err
		}
	}
	for i := range report.Mistakes {
		m := &report.Mistakes[i]
		leg, err := r.store.LegUntil(ctx, j.game, m.Move-1)
		if err == nil {
			err = j.do(ctx, func(*coach.Coach) { m.Fact = reason.OfMistake(j.record.Rules, leg.End().Board, &m.Mistake) })
		}
		if err != nil {
			return nil, err
		}
	}
	return report, nil
}

// tell makes the story for a view. For the zero view, that is by the nearest level and the game's own goal.
func (j *job) tell(ctx context.Context, v View) (*story.Story, error) {
	if v == (View{}) {
		if err := j.do(ctx, func(*coach.Coach) { v = View{rival.Nearest(j.record), story.GoalOf(j.record)} }); err != nil {
			return nil, err
		}
	}
	teller := story.NewTeller(j.record, v.Level, v.Goal)
	return teller.Story(), j.inTurns(ctx, func(*coach.Coach) bool { return teller.Next() }, teller.Done)
}

// inTurns calls next until it returns false, and after each turn notes how many moves are done.
func (j *job) inTurns(ctx context.Context, next func(*coach.Coach) (more bool), done func() int) error {
	for more := true; more; j.judged.Store(max(j.judged.Load(), int64(done()))) {
		err := j.do(ctx, func(c *coach.Coach) {
			for began := time.Now(); ; runtime.Gosched() { // moves that are waiting for this core go first
				if more = next(c); !more || time.Since(began) >= turnTime {
					return
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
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

func (r *reading) next(c *coach.Coach) (more bool) {
	more = r.reviewer.Next(c)
	if r.game.Moves < r.reviewer.Done() {
		move := r.steps[r.game.Moves].Move
		r.habits.Add(r.game.Rules, r.game.Board, move.Direction)
		r.game, _ = r.game.Replay(move) // the reviewer has made it
	}
	return more
}

// lastChance returns the coach's chance of its first goal on the game's last board.
func (r *reading) lastChance(c *coach.Coach, goal game.Tile) float64 {
	if r.game.Board.Top() >= goal {
		return 1
	}
	advice, _ := c.Advise(r.game.Rules, r.game.Board) // a stuck board gets zero advice
	return advice.Options[advice.Best].Chance
}
