package track

import (
	"errors"
	"fmt"

	"live2048/game"
	"live2048/game/record"
)

// Split packs a record into its full legs and its open one.
func Split(r record.Record) (full []Leg, open Leg, err error) {
	open = Start(game.From(r.Rules, r.Start))
	for _, step := range r.Steps {
		next, err := open.Append(step)
		if err != nil {
			return nil, Leg{}, fmt.Errorf("move %d: %w", open.end.Moves+1, err)
		}
		if next.first != open.first {
			full = append(full, open)
		}
		open = next
	}
	return full, open, nil
}

// Join returns the record of a game from the stored form of all its legs.
func Join(legs [][]byte) (record.Record, error) {
	var r record.Record
	for i, data := range legs {
		start, rest, ok := readSnapshot(data)
		if i == 0 {
			r.Rules, r.Start = start.Rules, start.Board
		}
		for ok && len(rest) > 0 {
			var step record.Step
			step, rest, ok = readStep(rest)
			r.Steps = append(r.Steps, step)
		}
		if !ok {
			return record.Record{}, errors.New("a leg is cut short")
		}
	}
	return r, nil
}
