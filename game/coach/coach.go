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
	if net, board, ok := networkFor(b); ok {
		s := search[packed.Board]{terrain: newTrained(net, rules), table: &c.table, fourChance: fourChance(rules)}
		return s.run(board), nil
	}
	s := search[game.Board]{terrain: handmade{rules}, table: &c.table, fourChance: fourChance(rules)}
	return s.run(b), nil
}

func fourChance(rules game.Rules) float32 { return 1 / float32(rules.FourOdds()) }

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

// forced reports whether only one move is open.
func (a Advice) forced() bool {
	for _, d := range game.Directions() {
		if d != a.Best && a.Options[d].Open {
			return false
		}
	}
	return true
}
