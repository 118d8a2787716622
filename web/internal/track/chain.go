package track

import (
	"errors"
	"fmt"
	"io"

	"live2048/game"
	"live2048/game/record"
)

// A Chain is a record.Receiver that packs a game into its full legs and its open one.
type Chain struct {
	Full []Leg // without those that are spilled
	Open Leg
	// Err is set once a step has been refused. Those after it are ignored.
	Err error
	// Spill, if not nil, takes the full legs after record.MaxMoves, from the offset SpillFrom on, so that memory stays small.
	Spill interface {
		io.ReaderAt
		io.WriterAt
	}
	SpillFrom int64

	offsets []int64 // where each spilled leg begins, and where the last one ends
}

// Begin empties the chain.
func (c *Chain) Begin(rules game.Rules, start game.Board) {
	c.Open, c.Err, c.Full, c.offsets = Start(game.From(rules, start)), nil, nil, []int64{c.SpillFrom}
}

// Add appends a step.
func (c *Chain) Add(step record.Step) {
	if c.Err == nil && c.Open.isFull() {
		c.Err, c.Open = c.addFull(c.Open), legFrom(c.Open.end)
	}
	if c.Err != nil {
		return
	}
	if err := c.Open.extend(step); err != nil {
		c.Err = fmt.Errorf("move %d: %w", c.Open.end.Moves+1, err)
	}
}

func (c *Chain) addFull(leg Leg) error {
	if c.Spill == nil || leg.first < record.MaxMoves {
		c.Full = append(c.Full, leg)
		return nil
	}
	offset := c.offsets[len(c.offsets)-1]
	c.offsets = append(c.offsets, offset+int64(len(leg.data)))
	_, err := c.Spill.WriteAt(leg.data, offset)
	return err
}

// FullLegs returns their number.
func (c *Chain) FullLegs() int { return c.Open.first / LegMoves }

// Legs returns up to n full legs, from the one with the given index on.
func (c *Chain) Legs(from, n int) ([]Leg, error) {
	var legs []Leg
	for i := from; i < min(from+n, c.FullLegs()); i++ {
		leg, err := c.leg(i)
		if err != nil {
			return nil, err
		}
		legs = append(legs, leg)
	}
	return legs, nil
}

// Until returns the leg that ends with the given move.
func (c *Chain) Until(move int) (Leg, error) {
	leg, err := c.leg(max(move-1, 0) / LegMoves)
	if err != nil {
		return Leg{}, err
	}
	return leg.Until(move)
}

func (c *Chain) leg(i int) (Leg, error) {
	switch {
	case i < len(c.Full):
		return c.Full[i], nil
	case i >= c.FullLegs():
		return c.Open, nil
	}
	ends := c.offsets[i-len(c.Full):]
	data := make([]byte, ends[1]-ends[0])
	if _, err := c.Spill.ReadAt(data, ends[0]); err != nil {
		return Leg{}, err
	}
	return Decode(data)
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
