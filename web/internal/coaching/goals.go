package coaching

import (
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/story"
)

// Goals returns the tiles whose chances a level, or ByCoach, has on a board, smallest first.
func Goals(level rival.Level, g game.Game) (goals []game.Tile) {
	if !level.Valid() {
		return coach.Goals(g.Rules, g.Board)
	}
	for goal := g.Board.Top() + 1; goal <= story.MostGoal; goal++ {
		if rival.HasChances(g.Rules, g.Board.Size(), goal) {
			goals = append(goals, goal)
		}
	}
	return goals
}

// On returns the nearest view that a board has. The coach stands in for a level without
// chances there, and the usual goal for one that is left out or not among the Goals.
func (v View) On(g game.Game) View {
	if !v.Level.Valid() || len(Goals(v.Level, g)) == 0 {
		v.Level = ByCoach
	}
	switch {
	case slices.Contains(Goals(v.Level, g), v.Goal):
	case v.Level == ByCoach:
		v.Goal = coach.Goal(g.Rules, g.Board)
	default:
		v.Goal = v.Level.UsualGoal(g.Board)
	}
	return v
}
