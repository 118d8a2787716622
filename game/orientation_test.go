package game_test

import (
	"testing"

	"live2048/game"
)

func TestAMoveIsOrientedWithItsBoard(t *testing.T) {
	b, err := game.ParseBoard("2,2,4/0,8,4")
	if err != nil {
		t.Fatal(err)
	}
	seen := map[game.Board]bool{}
	for way := range game.Orientations {
		seen[b.Oriented(way)] = true
		for _, d := range game.Directions() {
			if got, want := b.Oriented(way).Slide(d.Oriented(way)).Board, b.Slide(d).Board.Oriented(way); got != want {
				t.Errorf("way %d, %v: got %v, want %v", way, d, got, want)
			}
		}
	}
	if len(seen) != game.Orientations || b.Oriented(0) != b {
		t.Errorf("the ways give %v", seen)
	}
}
