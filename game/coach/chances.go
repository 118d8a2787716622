package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/exact"
)

// AlmostCertain is the highest estimate of a chance. 1 is kept for the move that makes the goal.
const AlmostCertain = 0.9999

// A source gives the chances of a board's moves.
type source struct {
	chance func(game.Direction) float64 // after an open move that does not make the goal
	most   float64                      // what such a chance is capped at
	margin float64                      // within which it cannot tell two moves apart
	leeway float64                      // how far below the highest chance the search for points may choose
}

// ByChances returns another player's advice on a board that is not stuck, given an estimate of
// that player's chance after each open move. No search is made, so the Values are 0.
func ByChances(b game.Board, goal game.Tile, estimate func(game.Direction) float64) Advice {
	s := source{chance: estimate, most: AlmostCertain, margin: Margin}
	a := s.advice(b, goal)
	a.choose(b, ranked(&a.Options), s.margin)
	return a
}

// adviseForGoal takes one of a board's Goals. A search for points decides what the chances leave open.
func (c *Coach) adviseForGoal(rules game.Rules, b game.Board, goal game.Tile) Advice {
	s := c.sourceFor(rules, b, goal)
	a := s.advice(b, goal)
	moves := ranked(&a.Options)
	least := leastClose(a.Options[moves[0]].Chance, s.leeway)
	candidates := 1
	for candidates < len(moves) && a.Options[moves[candidates]].Chance >= least {
		candidates++
	}
	var effort pace
	if candidates > 1 {
		effort.enough = networkWork
	}
	points, _ := c.think(rules, b, effort)
	slices.SortStableFunc(moves[:candidates], func(x, y game.Direction) int { return cmp.Compare(points.Options[y].Value, points.Options[x].Value) })
	a.choose(b, moves, s.margin)
	a.setValues(points.Options[a.Best].Value)
	return a
}

// sourceFor returns the board's stage or, as all other boards with a goal are solved, the solver.
func (c *Coach) sourceFor(rules game.Rules, b game.Board, goal game.Tile) source {
	p, ok := positionOf(b)
	if !ok {
		return source{chance: func(d game.Direction) float64 { return exact.Chance(rules, b.Slide(d).Board, goal) }, most: 1 - 1e-7}
	}
	chances := c.chances(rules, &p)
	chance := func(d game.Direction) float64 { return float64(chances[p.direction(d)]) }
	return source{chance: chance, most: AlmostCertain, margin: Margin, leeway: p.Leeway}
}

// advice has each open move's chance, and no best move yet.
func (s *source) advice(b game.Board, goal game.Tile) Advice {
	a := Advice{Goal: goal}
	for _, d := range game.Directions() {
		if slide := b.Slide(d); slide.Board.Top() >= goal {
			a.Options[d] = Option{Open: true, Chance: 1}
		} else if slide.Moved {
			a.Options[d] = Option{Open: true, Chance: min(s.chance(d), s.most)}
		}
	}
	return a
}
