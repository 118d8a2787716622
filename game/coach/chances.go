package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/coach/internal/exact"
)

// almostCertain is the highest chance of a move that does not make the goal itself.
const almostCertain = 1 - 1e-7

// A source gives the chances of a board's moves.
type source struct {
	chance func(game.Direction) float64 // after an open move that does not make the goal
	margin float64                      // within which it cannot tell two moves apart
	leeway float64                      // how far below the highest chance the search for points may choose
}

// ByChances returns another player's advice on a board that is not stuck, given an estimate of
// that player's chance after each open move. No search is made, so the Values are 0.
func ByChances(b game.Board, goal game.Tile, estimate func(game.Direction) float64) Advice {
	s := source{chance: estimate, margin: Margin}
	a := Advice{Goal: goal, Options: s.options(b, goal)}
	a.choose(b, ranked(&a.Options), s.margin)
	return a
}

// adviseForGoal takes one of a board's Goals. A search for points decides what the chances leave open.
func (c *Coach) adviseForGoal(rules game.Rules, b game.Board, goal game.Tile) Advice {
	s := c.sourceFor(rules, b, goal)
	a := Advice{Goal: goal, Options: s.options(b, goal)}
	moves, candidates := ranked(&a.Options), 1
	for candidates < len(moves) && a.Options[moves[0]].Lead(a.Options[moves[candidates]]) <= s.leeway {
		candidates++
	}
	var effort pace
	if candidates > 1 {
		effort = hintPace(rules)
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
		return source{chance: func(d game.Direction) float64 { return exact.Chance(rules, b.Slide(d).Board, goal) }, margin: exact.Rounding}
	}
	chances := c.chances(rules, &p)
	return source{chance: func(d game.Direction) float64 { return float64(chances[p.direction(d)]) }, margin: Margin, leeway: p.Leeway}
}

// options returns the open moves with their chances. If one makes the goal,
// no other comes close, so the source is left with no margin and no leeway.
func (s *source) options(b game.Board, goal game.Tile) (options [4]Option) {
	for _, d := range game.Directions() {
		if slide := b.Slide(d); slide.Board.Top() >= goal {
			options[d], s.margin, s.leeway = Option{Open: true, Chance: 1}, 0, 0
		} else if slide.Moved {
			options[d] = Option{Open: true, Chance: min(s.chance(d), almostCertain)}
		}
	}
	return options
}
