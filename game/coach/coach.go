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
	// Value is a rough figure for the points to come, this move's included: the best option's less this one's Loss.
	Value float64
	// Loss is the share given up of the best option's chance or, if that has none,
	// of its value. It is from 0 to 1.
	Loss float64

	// Chance is that of making the goal, before the move's new tile falls. It is 1
	// only for a move that makes it. That of a move which is as good may be above the best's.
	Chance float64
	// Risk is set if there is no goal, or no chance of it. It is the chance of being
	// stuck after RiskMoves moves or fewer, with the safest ones after this.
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
// If no move has any chance of the goal, they are compared as if there were none.
func (c *Coach) AdviseFor(rules game.Rules, b game.Board, goal game.Tile) (Advice, error) {
	if b.Stuck() {
		return Advice{}, game.ErrOver
	}
	if goal != game.Empty {
		if !slices.Contains(Goals(rules, b), goal) {
			return Advice{}, ErrUnknownGoal
		}
		advice := c.adviseForGoal(rules, b, goal)
		if slices.ContainsFunc(advice.Options[:], func(o Option) bool { return o.Chance > 0 }) {
			return advice, nil
		}
	}
	advice, _ := c.adviseForPoints(rules, b)
	advice.Goal = goal
	return advice, nil
}

func (c *Coach) adviseForPoints(rules game.Rules, b game.Board) (a Advice, work int) {
	a, work = c.think(rules, b, hintPace(rules))
	moves := a.Order()
	for _, d := range moves {
		a.Options[d].Risk = Risk(rules, b.Slide(d).Board, RiskMoves)
	}
	a.choose(b, moves, 0)
	a.setValues(a.Options[a.Best].Value)
	return a, work
}

// hintPace is that of a choice that the search for points decides. Under the roomy rules, placing each tile takes several times as long.
func hintPace(rules game.Rules) pace {
	if rules == game.Roomy {
		return pace{enough: ampleWork / 8}
	}
	return pace{enough: ampleWork}
}

// Order returns the open moves from the best to the worst.
func (a Advice) Order() []game.Direction {
	open := ranked(&a.Options)
	if i := slices.Index(open, a.Best); i > 0 {
		open = slices.Insert(slices.Delete(open, i, i+1), 0, a.Best)
	}
	return open
}

// ranked returns the open moves by their chances, and then by their values.
func ranked(options *[4]Option) []game.Direction {
	all := game.Directions()
	open := slices.DeleteFunc(all[:], func(d game.Direction) bool { return !options[d].Open })
	slices.SortStableFunc(open, func(x, y game.Direction) int {
		return cmp.Or(cmp.Compare(options[y].Chance, options[x].Chance), cmp.Compare(options[y].Value, options[x].Value))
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
	a := Advice{Options: options}
	a.setBest(best, 0)
	return a
}

// runnerUp returns the second best move, or false if the best is forced.
func (a Advice) runnerUp() (second game.Direction, ok bool) {
	for _, d := range game.Directions() {
		if o := a.Options[d]; d != a.Best && o.Open && (!ok || o.Value > a.Options[second].Value) {
			second, ok = d, true
		}
	}
	return second, ok
}
