// Package coach advises on moves and reviews games. It sees the board and the
// rule set's odds, never the seed.
//
// On 3x3, 3x4 and 4x4 it tells each move's chance of making a goal tile. Up to 4096 that is the chance
// if Quick plays on, and from 8192 on if the advice is followed. On boards of up to eight cells it is that of the best play.
// Between moves with close chances, and on other boards, an expectimax for points decides. Among moves
// that it cannot tell apart, the coach keeps the largest tile in its corner.
// game/docs/coach.md tells the method and where it is weaker.
package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/internal/packed"
)

// A Coach owns the tables of its searches, so it is not safe for concurrent use.
// All coaches share the networks, which load when they are first needed.
type Coach struct {
	table, chanceTable table
}

// New returns a coach.
func New() *Coach { return &Coach{} }

// Advice compares the four moves of a position.
type Advice struct {
	Best    game.Direction // never a blocked move
	Options [4]Option      // by direction
	// Goal is the tile that the options' chances are of, or game.Empty if they have none.
	Goal game.Tile
}

// An Option is the coach's view of one move. That of a blocked move is zero.
type Option struct {
	Open bool // false if the move is blocked
	// AsGood is set for the best move, and for any that the coach cannot tell to be worse.
	AsGood bool
	// Value is a rough figure for the points to come, this move's included: the best option's, times 1 - Loss.
	Value float64
	// Loss is the share given up of the best option's chance, from 0 to 1.
	// If no move has a chance, it is that of its points or of its chance to last, whichever is more.
	Loss float64

	// Chance is that of making the goal, before the move's new tile falls. It is 1
	// only for a move that makes it. That of a move which is as good may be above the best's.
	Chance float64
	// Risk is set if there is no goal. It is the chance of being stuck after
	// RiskMoves moves or fewer, with the safest ones after this.
	Risk float64
}

// Lead returns the chance that a move has over another on the same board, or the risk that it saves.
func (o Option) Lead(other Option) float64 { return o.Chance - other.Chance + other.Risk - o.Risk }

// Advise compares the moves on b, or returns game.ErrOver if there are none.
// The same rules and board always get the same advice.
func (c *Coach) Advise(rules game.Rules, b game.Board) (Advice, error) {
	return c.AdviseFor(rules, b, Goal(rules, b))
}

// AdviseFor is Advise for one of the board's Goals, or for none if goal is game.Empty. Any other is ErrUnknownGoal.
func (c *Coach) AdviseFor(rules game.Rules, b game.Board, goal game.Tile) (Advice, error) {
	switch {
	case b.Stuck():
		return Advice{}, game.ErrOver
	case goal != game.Empty && !slices.Contains(Goals(rules, b), goal):
		return Advice{}, ErrUnknownGoal
	}
	advice, _ := c.advise(rules, b, goal, pace{enough: ampleWork})
	return advice, nil
}

// Order returns the open moves from the best to the worst.
func (a Advice) Order() []game.Direction {
	open := ranked(&a.Options)
	if i := slices.Index(open, a.Best); i > 0 {
		open = slices.Insert(slices.Delete(open, i, i+1), 0, a.Best)
	}
	return open
}

// ranked returns the open moves by their chances, then by their values, and then by their risks.
func ranked(options *[4]Option) []game.Direction {
	all := game.Directions()
	open := slices.DeleteFunc(all[:], func(d game.Direction) bool { return !options[d].Open })
	slices.SortStableFunc(open, func(x, y game.Direction) int {
		a, b := &options[x], &options[y]
		return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(b.Value, a.Value), cmp.Compare(a.Risk, b.Risk))
	})
	return open
}

// think searches b by the best terrain for it. A stuck board gets zero advice.
func (c *Coach) think(rules game.Rules, b game.Board, p pace) (advice Advice, work int) {
	c.table.begin(b.Size())
	fourChance := 1 / float32(rules.FourOdds())
	if t, board, ok := trainedFor(rules, b); ok {
		s := search[packed.Board]{terrain: t, table: &c.table, fourChance: fourChance}
		p.enough = min(p.enough, networkWork)
		advice = s.run(board, p)
		return advice, s.work
	}
	s := search[game.Board]{terrain: handmade{rules, b.Size()}, table: &c.table, fourChance: fourChance}
	advice = s.run(b, p)
	return advice, s.work
}

// compare takes options that have only values, and names the one with the highest.
func compare(options [4]Option) Advice {
	var best game.Direction
	for _, d := range game.Directions() {
		if options[d].Open && (!options[best].Open || options[d].Value > options[best].Value) {
			best = d
		}
	}
	return Advice{Best: best, Options: options}
}

// runnerUp returns the move with the second highest value. That of a blocked one is 0.
func (a Advice) runnerUp() game.Direction {
	second := (a.Best + 1) % 4
	for _, d := range game.Directions() {
		if d != a.Best && a.Options[d].Value > a.Options[second].Value {
			second = d
		}
	}
	return second
}
