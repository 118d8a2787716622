package rival

import (
	"errors"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/internal/outlook"
	"live2048/game/internal/packed"
)

// almostCertain is the highest chance of a goal that is still to be made.
const almostCertain = 0.9999

// ErrNoChances is returned for rules, a size or a goal that HasChances refuses.
var ErrNoChances = errors.New("the levels have no chances for these rules, this size or this goal")

// HasChances reports whether the levels know their chances of a goal.
func HasChances(rules game.Rules, size game.Size, goal game.Tile) bool {
	return (rules == game.Standard || rules == game.Original) && size == game.Size{Rows: 4, Cols: 4} && outlook.FirstGoal <= goal && goal <= outlook.LastGoal
}

// Chance returns how often the level makes the goal from a board that it has to move on.
// That is 1 only if b holds the goal or more, and otherwise 0 if b is stuck. The same
// arguments give the same chance, from any goroutine. It panics unless HasChances.
func (l Level) Chance(rules game.Rules, b game.Board, goal game.Tile) float64 {
	f := l.forecast(rules, b.Size(), goal)
	if b.Top() >= goal {
		return 1
	}
	return min(f.before(packed.Pack(b), now), almostCertain)
}

// Advise gives each open move its chance of the goal, if the level plays on after it, and chooses
// as coach.ByChances does. The error is ErrNoChances, or game.ErrOver if there is no move.
func (l Level) Advise(rules game.Rules, b game.Board, goal game.Tile) (coach.Advice, error) {
	if !HasChances(rules, b.Size(), goal) {
		return coach.Advice{}, ErrNoChances
	}
	if b.Stuck() {
		return coach.Advice{}, game.ErrOver
	}
	f := l.forecast(rules, b.Size(), goal)
	estimate := func(d game.Direction) float64 { return min(f.after(packed.Pack(b.Slide(d).Board), now), almostCertain) }
	return coach.ByChances(b, goal, estimate), nil
}

// PlayOut has the level play on from b once. It returns 1 if that makes the goal, 0 if the game
// is lost, and the Chance of the board that is left after maxMoves. It panics unless HasChances.
func (l Level) PlayOut(rules game.Rules, b game.Board, goal game.Tile, maxMoves int, random *rand.Rand) float64 {
	f := l.forecast(rules, b.Size(), goal)
	if b.Top() >= goal {
		return 1
	}
	return f.playOut(packed.Pack(b), maxMoves, random)
}
