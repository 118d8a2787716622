package milestone

import (
	"testing"

	"live2048/game"
)

func TestMilestones(t *testing.T) {
	tracker := Tracker{ToBeat: 20}
	for move, position := range []string{
		"32,0,0/0,0,0/0,0,0",  // a start is no achievement
		"32,2,2/4,8,4/4,2,16", // full, but with two merges
		"32,4,0/0,8,4/8,2,16",
		"32,2,2/4,8,4/8,2,16", // one merge
		"32,4,0/4,8,4/8,2,16",
		"64,0,0/4,8,4/8,2,16",
		"64,0,0/0,8,4/8,2,16",
	} {
		board, err := game.ParseBoard(position)
		if err != nil {
			t.Fatal(err)
		}
		g := game.From(game.Standard, board)
		g.Moves, g.Score = move, int64(10*move)
		tracker.Add(g)
		tracker.Add(g)
	}
	if want := (List{{Kind: Best, Move: 3}, {Kind: Escape, Move: 5, Count: 1}, {Kind: Tile, Move: 5, Tile: 6}}); tracker.List() != want {
		t.Errorf("got %v, want %v", tracker.List(), want)
	}
}
