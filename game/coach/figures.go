package coach

import (
	"live2048/game"
	"live2048/game/coach/internal/exact"
)

// almostCertain is the highest chance of a move that does not make the goal itself.
const almostCertain = 1 - 1e-7

// A trust tells how far the figures of a board's moves are relied on.
type trust struct {
	margin float64 // the gap within which two moves are as good as each other
	leeway float64 // how much chance the search for points may give up, or how much risk it may add
}

// ByChances returns another player's advice on a board that is not stuck, given an estimate of
// that player's chance after each open move. No search is made, so the Values are 0.
func ByChances(b game.Board, goal game.Tile, estimate func(game.Direction) float64) Advice {
	a, trust := withChances(b, goal, estimate, trust{margin: Margin})
	a.choose(b, ranked(&a.Options), trust.margin)
	return a
}

// assess returns advice that has only the open moves' chances, or with no goal their risks.
func (c *Coach) assess(rules game.Rules, b game.Board, goal game.Tile) (Advice, trust) {
	if goal == game.Empty {
		var a Advice
		for _, d := range game.Directions() {
			if slide := b.Slide(d); slide.Moved {
				a.Options[d] = Option{Open: true, Risk: Risk(rules, slide.Board, RiskMoves)}
			}
		}
		return a, trust{margin: nearTie, leeway: 0.3} // wide, as the safest move often only delays a loss
	}
	if p, ok := positionOf(b); ok {
		chances := c.chances(rules, &p)
		return withChances(b, goal, func(d game.Direction) float64 { return float64(chances[p.direction(d)]) }, trust{margin: Margin, leeway: p.Leeway})
	}
	return withChances(b, goal, func(d game.Direction) float64 { return exact.Chance(rules, b.Slide(d).Board, goal) }, trust{margin: nearTie})
}

// withChances gives each open move its chance. It returns the given trust, unless
// a move makes the goal: then only another such move is as good, or can be chosen.
func withChances(b game.Board, goal game.Tile, chance func(game.Direction) float64, t trust) (Advice, trust) {
	a := Advice{Goal: goal}
	for _, d := range game.Directions() {
		if slide := b.Slide(d); slide.Board.Top() >= goal {
			a.Options[d], t = Option{Open: true, Chance: 1}, trust{}
		} else if slide.Moved {
			a.Options[d] = Option{Open: true, Chance: min(chance(d), almostCertain)}
		}
	}
	return a, t
}
