package track

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"
)

// A Tape is a whole game, to be shown at its own pace. Databases hold these
// bytes: for each leg, its length as a uvarint and then the leg.
type Tape []byte

var errTape = errors.New("damaged tape")

// Tape returns the game in the chain.
func (c *Chain) Tape() (tape Tape) {
	for _, leg := range append(slices.Clip(c.Full), c.Open) {
		tape = append(binary.AppendUvarint(tape, uint64(len(leg.data))), leg.data...)
	}
	return tape
}

// At returns the open leg of the game as it stood some time after its start. It decodes that leg alone.
func (t Tape) At(elapsed time.Duration) (Leg, error) {
	var open []byte
	var move int
	for rest, reached := t, true; reached && len(rest) > 0; {
		size, width := binary.Uvarint(rest)
		if width <= 0 || size > uint64(len(rest)-width) {
			return Leg{}, errTape
		}
		leg := rest[width : width+int(size)]
		start, steps, ok := readSnapshot(leg)
		if !ok {
			return Leg{}, errTape
		}
		made := 0
		for at := start.Elapsed; reached && len(steps) > 0; {
			step, after, whole := readStep(steps)
			if at += step.Took; !whole {
				return Leg{}, errTape
			} else if reached = at <= elapsed; reached {
				made, steps = made+1, after
			}
		}
		if made > 0 || open == nil {
			open, move = leg, start.Moves+made
		}
		rest = rest[width+int(size):]
	}
	return decode(open, move)
}
