package coach

import (
	"cmp"
	"slices"

	"live2048/game"
)

const (
	// Margin is the gap within which two estimated chances cannot be told apart.
	Margin = 0.02
	// nearTie is the gap that counts as none between exact chances, or between risks.
	nearTie = 0.0005
	// valueMargin is the share within which the values of a search cannot be told apart.
	valueMargin = 0.005
)

// advise takes one of the Goals of a board that is not stuck, or game.Empty.
// A search for points decides what the chances, or else the risks, leave open.
func (c *Coach) advise(rules game.Rules, b game.Board, goal game.Tile, effort pace) (a Advice, work int) {
	a, trust := c.assess(rules, b, goal)
	moves, candidates := ranked(&a.Options), 1
	highest := a.Options[moves[0]]
	for candidates < len(moves) && highest.Lead(a.Options[moves[candidates]]) <= a.narrowed(trust.leeway, moves[0]) {
		candidates++
	}
	if candidates == 1 {
		effort = pace{}
	}
	points, work := c.think(rules, b, effort)
	slices.SortStableFunc(moves[:candidates], func(x, y game.Direction) int { return cmp.Compare(points.Options[y].Value, points.Options[x].Value) })
	if highest.Chance == 0 { // with no goal, or no chance of it, the points must tell the moves apart
		for _, d := range moves {
			a.Options[d].Value = points.Options[d].Value
		}
	}
	a.choose(b, moves, trust.margin)
	for _, d := range moves {
		a.Options[d].Value = points.Options[a.Best].Value * (1 - a.Options[d].Loss)
	}
	return a, work
}

// choose takes all open moves, in order of preference. The first is the best,
// unless it does not keep the corner and another that is as good does.
func (a *Advice) choose(b game.Board, moves []game.Direction, margin float64) {
	a.setBest(moves[0], margin)
	if i := slices.IndexFunc(moves, func(d game.Direction) bool { return a.Options[d].AsGood && keepsCorner(b, d) }); i > 0 {
		a.setBest(moves[i], margin)
	}
}

// setBest names the best move, and compares each open one with it.
// Chances, risks or values that are not set are 0 for every move, so they make no difference.
func (a *Advice) setBest(best game.Direction, margin float64) {
	a.Best, margin = best, a.narrowed(margin, best)
	value := a.Options[best].Value
	for _, d := range game.Directions() {
		if o := &a.Options[d]; o.Open {
			o.AsGood = a.Options[best].Lead(*o) <= margin && o.Value >= value*(1-valueMargin)
			o.Loss = max(shareLost(a.hope(best), a.hope(d)), shareLost(value, o.Value))
		}
	}
}

// hope returns a move's chance of the goal or, with none, that of lasting RiskMoves.
func (a *Advice) hope(d game.Direction) float64 {
	if a.Goal == game.Empty {
		return 1 - a.Options[d].Risk
	}
	return a.Options[d].Chance
}

// narrowed shrinks the gap that is allowed below a move with little hope. Otherwise 0% would be as good as 2%.
func (a *Advice) narrowed(gap float64, d game.Direction) float64 {
	const little = 0.2
	return gap * min(a.hope(d)/little, 1)
}

func shareLost(best, other float64) float64 {
	if other >= best {
		return 0
	}
	return 1 - other/best
}

// keepsCorner reports whether a move leaves a largest tile in the corner that had one, or in any if none had.
func keepsCorner(b game.Board, d game.Direction) bool {
	size, after := b.Size(), b.Slide(d).Board
	var had, has bool
	for _, corner := range [...]int{0, size.Cols - 1, size.Cells() - size.Cols, size.Cells() - 1} {
		was, is := b.At(corner) == b.Top(), after.At(corner) == after.Top()
		if was && is {
			return true
		}
		had, has = had || was, has || is
	}
	return has && !had
}
