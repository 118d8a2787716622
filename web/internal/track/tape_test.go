package track

import (
	"testing"
	"time"

	"live2048/game"
	"live2048/game/record"
)

func TestATapeShowsNoMoveBeforeItsTime(t *testing.T) {
	const moves = 2*LegMoves + 5
	seed := game.Seed{3}
	g := game.New(game.Standard, game.Size{Rows: 8, Cols: 8}, seed).Continue()
	var chain Chain
	chain.Begin(g.Rules, g.Board)
	boards := []game.Board{g.Board}
	for key := 0; len(boards) <= moves; key++ {
		if next, move, err := g.Continue().Play(game.Direction(key%4), seed); err == nil {
			g, boards = next, append(boards, next.Board)
			chain.Add(record.Step{Move: move, Took: time.Second})
		}
	}
	tape := chain.Tape()
	for _, second := range []int{0, 1, LegMoves - 1, LegMoves, LegMoves + 1, 2 * LegMoves, moves, moves + 60} {
		for _, at := range []time.Duration{time.Duration(second)*time.Second - time.Millisecond, time.Duration(second) * time.Second} {
			want := min(int(at/time.Second), moves)
			if leg, err := tape.At(at); err != nil || leg.End().Moves != want || leg.End().Board != boards[want] {
				t.Errorf("at %v the tape is not at move %d (%v)", at, want, err)
			}
		}
	}
	for _, damaged := range []Tape{nil, tape[:len(tape)-1], {0xff}} {
		if _, err := damaged.At(time.Hour); err == nil {
			t.Errorf("a tape of %d bytes is read", len(damaged))
		}
	}
}
