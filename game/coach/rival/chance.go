package rival

import (
	"errors"
	"math/rand/v2"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/internal/outlook"
	"live2048/game/internal/packed"
)

const (
	// almostCertain is the highest chance of a goal that is still to be made.
	almostCertain = 0.9999
	// leeway is the gap within which two moves' chances cannot be told apart.
	leeway = 0.02
)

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

// Advise gives each open move its chance of the goal, if the level plays on after it. Of the moves
// within two percentage points of the highest, Best is one that keeps the largest tile in its corner,
// so another's chance may be that much above it. None of those moves has a Loss, and Values are 0.
// The error is ErrNoChances, or game.ErrOver if there is no move.
func (l Level) Advise(rules game.Rules, b game.Board, goal game.Tile) (coach.Advice, error) {
	if !HasChances(rules, b.Size(), goal) {
		return coach.Advice{}, ErrNoChances
	}
	if b.Stuck() {
		return coach.Advice{}, game.ErrOver
	}
	f, a, highest := l.forecast(rules, b.Size(), goal), coach.Advice{Goal: goal}, 0.0
	for _, d := range game.Directions() {
		if slide := b.Slide(d); slide.Moved {
			a.Options[d] = coach.Option{Open: true, Chance: 1}
			if slide.Board.Top() < goal {
				a.Options[d].Chance = min(f.after(packed.Pack(slide.Board), now), almostCertain)
			}
			highest = max(highest, a.Options[d].Chance)
		}
	}
	a.Best = bestOf(a.Options, highest, b)

	const leastToLose = 0.05 // of a smaller chance, the shares would be noise
	best := a.Options[a.Best].Chance
	for d, o := range a.Options {
		if o.Open && o.Chance < highest-leeway {
			a.Options[d].Loss = (best - o.Chance) / max(best, leastToLose)
		}
	}
	return a, nil
}

// bestOf returns the move with the highest chance, unless one that is as good keeps the corner. Making the goal comes first.
func bestOf(options [4]coach.Option, highest float64, b game.Board) (best game.Direction) {
	bestMerit := -1.0
	for _, d := range game.Directions() {
		merit := options[d].Chance
		if !options[d].Open || merit < highest-leeway || (highest == 1 && merit < 1) {
			continue
		}
		if keepsCorner(b, b.Slide(d).Board) {
			merit++
		}
		if merit > bestMerit {
			best, bestMerit = d, merit
		}
	}
	return best
}

// keepsCorner reports whether a move leaves a largest tile in the corner that had one, or in any if none had.
func keepsCorner(before, after game.Board) bool {
	var had, has bool
	for _, cell := range [...]int{0, 3, 12, 15} {
		was, is := before.At(cell) == before.Top(), after.At(cell) == after.Top()
		if was && is {
			return true
		}
		had, has = had || was, has || is
	}
	return has && !had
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
