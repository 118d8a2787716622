package play

import (
	"testing"

	"live2048/game"
)

func TestAPositionMakesPracticeAndItsSuccessorIsDealt(t *testing.T) {
	board := new(from(open)).State().Board
	practice := Setup{Rules: game.Roomy, Size: game.Size{Rows: 8, Cols: 8}, Position: &board}.Begin(game.Seed{}, 1)
	if practice.Origin != Practice || practice.State().Board != board {
		t.Errorf("the game is %s, from %v", practice.Origin, practice.State().Board)
	}
	next := practice.SameSetup().Begin(game.Seed{}, 1)
	if state := next.State(); next.Origin != Dealt || state.Rules != game.Roomy || state.Board.Size() != board.Size() {
		t.Errorf("the next game is %s, %v and %v", next.Origin, state.Rules, state.Board.Size())
	}
}

func TestWhichGameWaits(t *testing.T) {
	const earlier = 9
	ordinary, daily, race := &Game{ID: 1}, &Game{ID: 2, Contest: "daily"}, &Game{ID: 3, Contest: "race"}
	for name, test := range map[string]struct {
		from, to *Game
		want     int64
	}{
		"into a contest":         {ordinary, daily, ordinary.ID},
		"from contest to race":   {daily, race, earlier},
		"out of a contest":       {race, ordinary, 0},
		"between ordinary games": {ordinary, &Game{ID: 4}, 0},
	} {
		if got := Waiting(test.from, test.to, earlier); got != test.want {
			t.Errorf("%s: game %d waits, want %d", name, got, test.want)
		}
	}
}
