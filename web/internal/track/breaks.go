package track

import (
	"errors"
	"time"
)

// maxThinkingTime is the longest wait for a move that counts as playing. A longer one is a break.
const maxThinkingTime = time.Minute

// A Break is a pause: the move that ended it, and how long it took.
type Break struct {
	Move int
	Took time.Duration
}

// Breaks are a game's breaks, in order.
type Breaks []Break

// BreaksIn returns the breaks in a stored leg. It replays no moves, so it is fast enough for a long game.
func BreaksIn(leg []byte) (breaks Breaks, err error) {
	start, rest, ok := readSnapshot(leg)
	for move := start.Moves + 1; ok && len(rest) > 0; move++ {
		step, after, whole := readStep(rest)
		if rest, ok = after, whole; step.Took > maxThinkingTime {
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
