package habit

import (
	"slices"
	"testing"

	"live2048/game"
)

func (t *Tally) repeat(n int, position string, d game.Direction) {
	b, _ := game.ParseBoard(position)
	for range n {
		t.Add(game.Standard, b, d)
	}
}

func TestHabitsAreCountedFromTheFirst64(t *testing.T) {
	const tidy, crowded = "64,32,16,8/0,0,0,2/0,0,0,0/0,0,0,0", "256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2"
	var tally Tally
	tally.repeat(50, "32,16,0,0/0,0,0,0/0,0,0,0/0,0,0,0", game.Down)
	tally.repeat(50, "64,32,0/0,0,0/0,0,0", game.Down)
	tally.repeat(19, tidy, game.Left)
	if got := tally.Habits(); got != nil {
		t.Errorf("19 moves show %v", got)
	}
	tally.repeat(2, "64,0,0,0/2,0,0,0/0,0,0,0/0,0,0,32", game.Down)
	tally.repeat(1, "64,0,0,0/0,2,0,0/0,0,0,0/0,0,0,32", game.Left)
	tally.repeat(1, crowded, game.Right)
	tally.repeat(1, crowded, game.Left)
	want := []Habit{{Corner, 22, 24, 1}, {Row, 21, 22, 1}, {Chain, 21, 24, 1}, {Safety, 1, 2, 1}}
	if got := tally.Habits(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if kind, _ := Weakest(want); kind != Safety {
		t.Errorf("the habit to work on is %q", kind)
	}
	if kind, ok := Weakest(want[:3]); ok {
		t.Errorf("%q needs work", kind)
	}
}
