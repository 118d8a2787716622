package track

import (
	"errors"
	"time"
)

// LongestThought is the longest wait for a move that counts as playing. A longer one is a break.
const LongestThought = time.Minute

// A Break is a move that came after a break, and how long that was.
type Break struct {
	Move int
	Took time.Duration
}

// Breaks are those of a game, in their order.
type Breaks []Break

// BreaksIn returns those of a stored leg. It plays no moves, so it can go through a long game.
func BreaksIn(leg []byte) (breaks Breaks, err error) {
	start, rest, ok := readSnapshot(leg)
	for move := start.Moves + 1; ok && len(rest) > 0; move++ {
		step, after, whole := readStep(rest)
		if rest, ok = after, whole; step.Took > LongestThought {
			breaks = append(breaks, Break{move, step.Took})
		}
	}
	if !ok {
		return nil, errors.New("damaged leg")
	}
	return breaks, nil
}

// Played returns the playing time up to a point.
func (breaks Breaks) Played(p *Point) time.Duration {
	played := p.Elapsed
	for _, b := range breaks {
		if b.Move > p.Moves {
			break
		}
		played -= b.Took
	}
	return played
}
