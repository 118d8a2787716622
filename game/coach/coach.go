// Package coach advises on moves and reviews games. It sees the board and the
// rule set's odds, never the seed.
//
// It searches by expectimax, over trained networks on 3x3 and 4x4 and over a
// hand-made evaluation on the other sizes. game/docs/coach.md tells the method
// and where it is weaker.
package coach

import (
	"live2048/game"
	"live2048/game/coach/internal/packed"
)

// nearTie is the largest loss that counts as none.
const nearTie = 0.0005

// A Coach owns the table of a search, so it is not safe for concurrent use.
// All coaches share the networks, which load when they are first needed.
type Coach struct {
	table table
}

// New returns a coach.
func New() *Coach { return &Coach{} }

// Advice compares the four moves of a position, all searched equally deep.
type Advice struct {
	Best    game.Direction // never a blocked move
	Options [4]Option      // by direction
}

// An Option is the coach's view of one move. That of a blocked move is zero.
type Option struct {
	Open  bool    // false if the move is blocked
	Value float64 // the points that the coach expects from here on, this move's included
	Loss  float64 // the share of the best option's value given up, from 0 to 1; 0 for a near-tie
}

// Advise compares the moves on b, or returns game.ErrOver if there are none.
// The same rules and board always get the same advice.
func (c *Coach) Advise(rules game.Rules, b game.Board) (Advice, error) {
	if b.Stuck() {
		return Advice{}, game.ErrOver
	}
	advice, _ := c.think(rules, b, pace{enough: ampleWork})
	return advice, nil
}

// think searches b by the best terrain for it. A stuck board gets zero advice.
func (c *Coach) think(rules game.Rules, b game.Board, p pace) (advice Advice, work int) {
	c.table.begin(b.Size())
	fourChance := 1 / float32(rules.FourOdds())
	if t, board, ok := trainedFor(rules, b); ok {
		s := search[packed.Board]{terrain: t, table: &c.table, fourChance: fourChance}
		p.enough = min(p.enough, t.enough)
		advice = s.run(board, p)
		return advice, s.work
	}
	s := search[game.Board]{terrain: handmade{rules, b.Size()}, table: &c.table, fourChance: fourChance}
	advice = s.run(b, p)
	return advice, s.work
}

// compare names the best of the open options, and sets the others' losses.
func compare(options [4]Option) Advice {
	a := Advice{Options: options}
	for _, d := range game.Directions() {
		if best := options[a.Best]; options[d].Open && (!best.Open || options[d].Value > best.Value) {
			a.Best = d
		}
	}
	best := options[a.Best].Value
	for d, o := range options {
		if o.Open && best-o.Value > nearTie*best {
			a.Options[d].Loss = 1 - o.Value/best
		}
	}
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
