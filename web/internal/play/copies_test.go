package play

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/track"
)

// A sample describes a copy. Those with one seed have the same start and tiles.
type sample struct {
	origin  Origin // Imported by default
	key     string
	size    game.Size // 4x4 by default
	seed    byte
	moves   int
	pace    int // the longest wait in milliseconds, or 0 for a record without times
	turnsAt int // from this move on, other directions are tried first
}

func (s sample) copy() *Copy {
	seed := game.Seed{s.seed}
	state := game.New(game.Standard, cmp.Or(s.size, game.Size{Rows: 4, Cols: 4}), seed)
	var chain track.Chain
	chain.Begin(state.Rules, state.Board)
	for try := 0; state.Moves < s.moves && !state.Board.Stuck(); try++ {
		direction := game.Direction(try % 4)
		if s.turnsAt > 0 && state.Moves >= s.turnsAt {
			direction ^= 1
		}
		if next, move, err := state.Play(direction, seed); err == nil {
			chain.Add(record.Step{Move: move, Took: time.Duration(state.Moves*7919%(s.pace+1)) * time.Millisecond})
			state = next
		}
	}
	g := &Game{Kind: Kind{Origin: cmp.Or(s.origin, Imported)}, Leg: chain.Open}
	if s.origin == Daily {
		g.Contest = "2026-01-07"
	}
	return &Copy{Game: g, FirstKey: s.key, LegUntil: chain.Until}
}

func TestAGameIsListedOnce(t *testing.T) {
	const added, known, replaces = "added", "known", "replaces"
	tiny, large := game.Size{Rows: 2, Cols: 2}, game.Size{Rows: 8, Cols: 8}
	for name, c := range map[string]struct {
		held, arriving sample
		want           string
	}{
		"the same record":               {sample{moves: 1}, sample{moves: 1}, known},
		"the same record without moves": {sample{}, sample{}, known},
		"a longer record":               {sample{moves: 4, pace: 500}, sample{moves: 90, pace: 500}, replaces},
		"a shorter record":              {sample{size: large, moves: 300}, sample{size: large, moves: 128}, known},
		"a longer record without times": {sample{moves: 6}, sample{moves: 7}, replaces},
		"a later backup after one move": {sample{key: "a", moves: 1}, sample{key: "a", moves: 2}, replaces},
		"a later backup after an undo":  {sample{key: "a", moves: 20}, sample{key: "a", moves: 30, turnsAt: 10}, replaces},
		"one's own game, played on":     {sample{origin: Dealt, key: "a", moves: 50}, sample{moves: 10}, known},
		"one's own game, undone":        {sample{origin: Dealt, key: "a", moves: 10}, sample{moves: 11}, known},
		"one's own daily":               {sample{origin: Daily, key: "a", moves: 50, pace: 500}, sample{moves: 10, pace: 500}, known},
		"the original of an import":     {sample{moves: 30}, sample{origin: Dealt, key: "a", moves: 30}, replaces},
		"a copy under a key of its own": {sample{key: "a", moves: 30, pace: 500}, sample{key: "b", moves: 30, pace: 500}, known},

		"two played games":                   {sample{origin: Dealt, key: "a", moves: 30, pace: 500}, sample{origin: Dealt, key: "b", moves: 30, pace: 500}, added},
		"two equal games on a small board":   {sample{key: "a", size: tiny, moves: 99}, sample{key: "b", size: tiny, moves: 99}, added},
		"one start on a small board":         {sample{size: tiny, moves: 5}, sample{size: tiny, moves: 99}, added},
		"one first move":                     {sample{moves: 1, pace: 500}, sample{moves: 50, pace: 500}, added},
		"a start alone":                      {sample{}, sample{moves: 50}, added},
		"an untouched game":                  {sample{origin: Dealt, key: "a"}, sample{}, added},
		"equal moves at other times":         {sample{moves: 30, pace: 500}, sample{moves: 30, pace: 400}, added},
		"dailies that part":                  {sample{moves: 30}, sample{moves: 40, turnsAt: 20}, added},
		"dailies that part in a later leg":   {sample{size: large, moves: 200}, sample{size: large, moves: 300, turnsAt: 100}, added},
		"dailies of one program":             {sample{key: "a", moves: 30}, sample{key: "b", moves: 40}, added},
		"a daily that begins as one's own":   {sample{origin: Daily, key: "a", moves: 40}, sample{moves: 30}, added},
		"another game in a file of its name": {sample{key: "a", moves: 30}, sample{key: "a", moves: 40, seed: 1}, added},
	} {
		arrival, err := Arrive(*c.arriving.copy(), []*Copy{c.held.copy()})
		got := added
		if arrival.Known != nil {
			got = known
		} else if len(arrival.Replaces) > 0 {
			got = replaces
		}
		if got != c.want || err != nil {
			t.Errorf("%s: %s (%v), want %s", name, got, err, c.want)
		}
	}
}

func TestARecordWithoutAKeyReplacesOneGameAtMost(t *testing.T) {
	held := []*Copy{sample{key: "a", moves: 20}.copy(), sample{key: "b", moves: 20}.copy()}
	arrival, err := Arrive(*sample{moves: 30}.copy(), held)
	if !slices.Equal(arrival.Replaces, held[:1]) || arrival.FirstKey != "a" || err != nil {
		t.Errorf("the arrival is %+v, with %v", arrival, err)
	}
}
