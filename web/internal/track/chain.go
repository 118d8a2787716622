package track

import (
	"errors"
	"fmt"

	"live2048/game"
	"live2048/game/record"
)

// A Chain is a record.Receiver that packs a game into its full legs and its open one.
type Chain struct {
	Full []Leg
	Open Leg
	// Err is set once a step has been refused. Those after it are ignored.
	Err error
}

// Begin empties the chain.
func (c *Chain) Begin(rules game.Rules, start game.Board) {
	*c = Chain{Open: Start(game.From(rules, start))}
}

// Add appends a step.
func (c *Chain) Add(step record.Step) {
	if c.Err != nil {
		return
	}
	if c.Open.isFull() {
		c.Full, c.Open = append(c.Full, c.Open), legFrom(c.Open.end)
	}
	if err := c.Open.extend(step); err != nil {
		c.Err = fmt.Errorf("move %d: %w", c.Open.end.Moves+1, err)
	}
}

// Until returns the leg that ends with the given move.
func (c *Chain) Until(move int) (Leg, error) {
	if i := max(move-1, 0) / LegMoves; i < len(c.Full) {
		return c.Full[i].Until(move)
	}
	return c.Open.Until(move)
}

var errGap = errors.New("a leg does not start where the one before it ends")

// A Replayer passes the moves of a game's legs to a receiver.
type Replayer struct {
	To record.Receiver

	end game.Game // of the last leg added, if any
}

// Add takes the next leg, from the first on.
func (t *Replayer) Add(leg *Leg) error {
	start, rest, ok := readSnapshot(leg.data)
	switch begun := t.end.Board.Size().Valid(); {
	case start.Moves != t.end.Moves || (begun && start.Board != t.end.Board):
		return errGap
	case !begun:
		t.To.Begin(start.Rules, start.Board)
	}
	for ok && len(rest) > 0 { // a Leg has been checked already
		var step record.Step
		step, rest, ok = readStep(rest)
		t.To.Add(step)
	}
	t.end = leg.end.Game
	return nil
}
