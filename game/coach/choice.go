package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/exact"
)

const (
	// sameChance is the largest share of a chance whose loss counts as none.
	sameChance = 0.001
	// A chance of 1 is kept for the move that makes the goal. Any other has at most these, if it is estimated or exact.
	mostEstimated, mostExact = 0.9999, 1 - 1e-7
)

// adviseForGoal takes one of a board's Goals. A search for points decides what the chances leave open.
func (c *Coach) adviseForGoal(rules game.Rules, b game.Board, goal game.Tile) Advice {
	a := Advice{Options: c.optionsFor(rules, b, goal), Goal: goal}
	leeway, effort := trustInSearch(b)
	moves := candidates(&a.Options, leeway)
	if len(moves) == 1 {
		effort = pace{}
	}
	points, _ := c.think(rules, b, effort)
	slices.SortStableFunc(moves, func(x, y game.Direction) int { return cmp.Compare(points.Options[y].Value, points.Options[x].Value) })
	first := a.Options[moves[0]]
	a.Best = preferCorner(b, slices.DeleteFunc(moves, func(d game.Direction) bool { return loss(first, a.Options[d]) > 0 }))
	for _, d := range a.Order() {
		o := &a.Options[d]
		o.Loss = loss(a.Options[a.Best], *o)
		o.Value = points.Options[a.Best].Value * (1 - o.Loss)
	}
	return a
}

// loss returns the share of the best move's chance that another gives up, or 0 if the coach cannot tell that it is worse.
func loss(best, other Option) float64 {
	const leastToLose = 0.05 // of a smaller chance, the shares would be noise
	if gap := best.Chance - other.Chance; gap > sameChance*best.Chance {
		return gap / max(best.Chance, leastToLose)
	}
	return 0
}

// optionsFor returns the open moves with their chances.
func (c *Coach) optionsFor(rules game.Rules, b game.Board, goal game.Tile) (options [4]Option) {
	chanceOf := func(d game.Direction) float64 { return min(exact.Chance(rules, b.Slide(d).Board, goal), mostExact) }
	if p, ok := positionOf(b); ok {
		chances := c.chances(rules, &p)
		chanceOf = func(d game.Direction) float64 { return min(float64(chances[p.direction(d)]), mostEstimated) }
	}
	for _, d := range game.Directions() {
		if s := b.Slide(d); s.Board.Top() >= goal {
			options[d] = Option{Open: true, Chance: 1}
		} else if s.Moved {
			options[d] = Option{Open: true, Chance: chanceOf(d)}
		}
	}
	return options
}

// trustInSearch returns how far below the highest chance the search for points may choose, and its pace.
// Over a network it sees further than the chances do, so the coach's strength rests on it, above all in a long game.
func trustInSearch(b game.Board) (leeway float64, effort pace) {
	if _, hasSpecialist := specialists[b.Size()]; !hasSpecialist {
		return 0, pace{enough: scantWork}
	}
	if p, _ := positionOf(b); p.FollowsAdvice() {
		return 0.07, pace{enough: networkWork}
	}
	return 0.02, pace{enough: scantWork}
}

// candidates returns the moves within leeway of the highest chance, or those that make the goal.
func candidates(options *[4]Option, leeway float64) []game.Direction {
	moves := ranked(options)
	least := options[moves[0]].Chance
	if least < 1 {
		least -= leeway
	}
	return slices.DeleteFunc(moves, func(d game.Direction) bool { return options[d].Chance < least })
}
