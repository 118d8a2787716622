package track

import (
	"errors"
	"fmt"
	"iter"
	"time"

	"live2048/game"
	"live2048/game/record"
)

// LegMoves is the number of moves in a full leg.
const LegMoves = 64

// A Leg is a snapshot of a game and up to LegMoves moves that follow it. A game
// is a chain of full legs and one open leg, which is empty only before the
// first move. Legs are immutable.
type Leg struct {
	data  []byte // see encoding.go
	first int
	end   Point
}

// Start returns the first leg of a game.
func Start(g game.Game) Leg { return legFrom(StartPoint(g)) }

func legFrom(p Point) Leg {
	return Leg{data: appendSnapshot(nil, &p), first: p.Moves, end: p}
}

// Decode reads what Bytes returned, checking every move. The leg keeps data.
func Decode(data []byte) (Leg, error) { return decode(data, -1) }

// decode reads a leg as far as the given move number, or whole if that is -1.
func decode(data []byte, until int) (Leg, error) {
	p, rest, ok := readSnapshot(data)
	if !ok {
		return Leg{}, errors.New("damaged snapshot")
	}
	first := p.Moves
	for len(rest) > 0 && p.Moves != until {
		var step record.Step
		if step, rest, ok = readStep(rest); !ok {
			return Leg{}, fmt.Errorf("move %d is cut short", p.Moves+1)
		}
		if err := p.advance(step); err != nil {
			return Leg{}, fmt.Errorf("move %d: %w", p.Moves+1, err)
		}
	}
	return Leg{data: data[:len(data)-len(rest)], first: first, end: p}, nil
}

// Bytes returns the stored form of the leg. The caller must not change it.
func (l *Leg) Bytes() []byte { return l.data }

// First returns the number of moves made before the leg.
func (l *Leg) First() int { return l.first }

// End returns the game after the leg's last move. The caller must not change it.
func (l *Leg) End() *Point { return &l.end }

// Append returns the open leg after one more step. If l is full, that is the
// next leg of the chain.
func (l *Leg) Append(step record.Step) (Leg, error) {
	next := *l
	if l.isFull() {
		next = legFrom(l.end)
	}
	// Copy, so that two legs never append to one array.
	next.data = append(make([]byte, 0, len(next.data)+usualStepBytes), next.data...)
	if err := next.extend(step); err != nil {
		return Leg{}, err
	}
	return next, nil
}

func (l *Leg) isFull() bool { return l.end.Moves-l.first == LegMoves }

// extend adds a step in place, so the leg must not be shared yet.
func (l *Leg) extend(step record.Step) error {
	step.Took = max(step.Took, 0).Truncate(time.Millisecond)
	err := l.end.advance(step)
	if err == nil {
		l.data = appendStep(l.data, step)
	}
	return err
}

// Until returns the leg without the moves after the given move number.
func (l *Leg) Until(move int) (Leg, error) { return decode(l.data, max(move, l.first)) }

// Points yields the game at the leg's start and after each of its moves.
func (l *Leg) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		p, rest, ok := readSnapshot(l.data)
		for ok && yield(p) {
			var step record.Step
			step, rest, ok = readStep(rest)
			ok = ok && p.advance(step) == nil
		}
	}
}
