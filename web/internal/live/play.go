package live

import (
	"context"
	"errors"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/store"
)

// The refusals, besides the engine's.
var (
	ErrNotWon  = errors.New("the game is not stopped at a win")
	ErrNotOpen = errors.New("the race has not begun")
	ErrTimeUp  = errors.New("the contest has ended")
	ErrUnaided = errors.New("a contest is played without help")
	ErrNoMoves = errors.New("there is no move to undo")
)

// Move plays a direction. A move that the rules refuse fails with the engine's error.
func (t *Table) Move(ctx context.Context, by Actor, d game.Direction) error {
	t.StopAutoplay(by.Follower)
	return t.play(ctx, by, func(g *store.Game) error { return playMove(g, d) })
}

func playMove(g *store.Game, d game.Direction) error {
	now := store.Now()
	switch {
	case now < g.OpensAt:
		return ErrNotOpen
	case g.TimeUp():
		return ErrTimeUp
	}
	before := g.State()
	after, move, err := before.Play(d, g.Seed)
	if err != nil {
		return err
	}
	step := record.Step{Move: move}
	if before.Moves > 0 { // the clock starts with the first move
		step.Took = now.Sub(g.PlayedAt)
	}
	g.PlayedAt = now
	g.Leg, err = g.Leg.Append(step)
	if g.Win.Move == 0 && after.Status() == game.Won {
		g.Win = store.Win{Move: after.Moves, After: g.Leg.End().Elapsed.Milliseconds(), At: now}
	}
	return err
}

// Continue lets a won game go on.
func (t *Table) Continue(ctx context.Context, by Actor) error {
	return t.play(ctx, by, func(g *store.Game) error {
		if g.Status() != game.Won {
			return ErrNotWon
		}
		g.KeptGoing = true
		return nil
	})
}

// Undo takes back the last move, and marks the game as assisted for good.
func (t *Table) Undo(ctx context.Context, by Actor) error {
	t.StopAutoplay(by.Follower)
	return t.play(ctx, by, func(g *store.Game) error {
		move := g.State().Moves - 1
		switch {
		case g.Contest != "":
			return ErrUnaided
		case move < 0:
			return ErrNoMoves
		}
		leg, err := t.hub.store.LegWith(ctx, g, move)
		if err != nil {
			return err
		}
		g.Assisted, g.PlayedAt = true, store.Now()
		g.Leg, err = leg.Until(move)
		return err
	})
}

// play edits a copy of the current game, commits it, and only then shows it.
func (t *Table) play(ctx context.Context, by Actor, edit func(*store.Game) error) error {
	return t.change(ctx, by.Follower, func(seat *store.Seat) error {
		next := &View{Seat: *seat}
		next.Game.Program = next.Game.Program || by.Program
		if err := edit(&next.Game); err != nil {
			return refusal{err}
		}
		if err := t.hub.store.Save(&seat.Game, &next.Game); err != nil {
			return err
		}
		t.publish(next, by.Follower)
		return nil
	})
}
