package play

import (
	"errors"
	"fmt"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/track"
)

// The refusals, besides the engine's.
var (
	ErrNotWon   = errors.New("the game is not stopped at a win")
	ErrNotOpen  = errors.New("the race has not begun")
	ErrTimeUp   = errors.New("the contest has ended")
	ErrUnaided  = errors.New("a contest is played without help")
	ErrNoMoves  = errors.New("there is no move to undo")
	ErrImported = errors.New("an imported game is never played on")

	// The coach's refusals in a game that has stopped.
	ErrAdviceWon  = fmt.Errorf("no advice: %w", game.ErrWon)
	ErrAdviceOver = fmt.Errorf("no advice: %w", game.ErrOver)
)

// Move plays a direction. A move that the engine refuses fails with the engine's error.
func (g *Game) Move(d game.Direction, now Time) error {
	switch {
	case g.TimeUp(now):
		return ErrTimeUp
	case now < g.OpensAt:
		return ErrNotOpen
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
	leg, err := g.Leg.Append(step)
	if err != nil {
		return err
	}
	g.Leg, g.PlayedAt = leg, now
	if g.Win.Move == 0 && after.Status() == game.Won {
		g.Win = Win{Move: after.Moves, After: leg.End().Elapsed.Milliseconds(), At: now}
	}
	return nil
}

// Continue lets a won game go on.
func (g *Game) Continue(now Time) error {
	if g.Status(now) != game.Won {
		return ErrNotWon
	}
	g.KeptGoing = true
	return nil
}

// Undo takes back the last move, and marks the game as assisted permanently. It gets
// the game as it stood after an earlier move from legUntil.
func (g *Game) Undo(now Time, legUntil func(move int) (track.Leg, error)) error {
	move := g.Leg.End().Moves - 1
	switch {
	case g.InContest():
		return ErrUnaided
	case move < 0:
		return ErrNoMoves
	}
	leg, err := legUntil(move)
	if err == nil {
		g.Leg, g.Assisted, g.PlayedAt = leg, true, now
	}
	return err
}

// MayResume tells why the game cannot become its player's current one, if so.
func (g *Game) MayResume() error {
	if g.Origin == Imported {
		return ErrImported
	}
	return nil
}

// MayAdvise tells why the game allows no hint or autoplay now, if so.
func (g *Game) MayAdvise() error {
	if g.InContest() {
		return ErrUnaided
	}
	switch g.State().Status() {
	case game.Won:
		return ErrAdviceWon
	case game.Over:
		return ErrAdviceOver
	default:
		return nil
	}
}

// SamePosition reports whether two values are one game after the same moves.
func (g *Game) SamePosition(other *Game) bool {
	a, b := g.Leg.End(), other.Leg.End()
	return g.ID == other.ID && a.Moves == b.Moves && a.Board == b.Board
}
