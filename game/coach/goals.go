package coach

import (
	"errors"

	"live2048/game"
	"live2048/game/coach/internal/exact"
	"live2048/game/coach/internal/glance"
)

// ErrUnknownGoal means that a goal is not among a board's Goals.
var ErrUnknownGoal = errors.New("the coach has no chances for that goal on this board")

// Goal returns the tile whose chance the coach tells on a board unless it is asked for another, or game.Empty.
func Goal(rules game.Rules, b game.Board) game.Tile {
	// A solved size starts with half of the largest tile that it has room for.
	if goal := max(game.Tile(b.Size().Cells()), b.Top()+1); exact.Solves(rules, b.Size()) && b.Size().HasRoomFor(goal) {
		return goal
	}
	if p, ok := positionOf(b); ok && glance.Calibrated(rules) {
		return p.goal
	}
	return game.Empty
}

// Goals returns the tiles whose chances the coach can tell on a board, smallest first. On a solved size those
// are all above the largest that it has room for. A network knows only the board's Goal.
func Goals(rules game.Rules, b game.Board) (goals []game.Tile) {
	if exact.Solves(rules, b.Size()) {
		for goal := b.Top() + 1; b.Size().HasRoomFor(goal); goal++ {
			goals = append(goals, goal)
		}
	} else if goal := Goal(rules, b); goal != game.Empty {
		goals = append(goals, goal)
	}
	return goals
}
