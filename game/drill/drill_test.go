package drill

import (
	"math/rand/v2"
	"testing"

	"live2048/game"
	"live2048/game/coach/rival"
)

func TestEachStartTakesSeveralMovesAndAnExpertUsuallyGetsThere(t *testing.T) {
	const tries = 10
	random := rand.New(rand.NewPCG(1, 2))
	for _, d := range All {
		reached := make([]int, len(d.starts))
		for deal := range tries * len(d.starts) {
			start := d.Start(deal)
			for g := game.From(Rules, start); g.Moves < d.Moves && !g.Board.Stuck(); {
				move := rival.Expert.Choose(Rules, g.Board, random)
				if d.Reached(start, g.Board.Slide(move).Board) {
					if reached[deal%len(d.starts)]++; g.Moves == 0 {
						t.Errorf("%s: %v takes one move", d.Name, start)
					}
					break
				}
				g, _, _ = g.Play(move, Seed(deal))
			}
		}
		for i, n := range reached {
			if n < tries/2 {
				t.Errorf("%s: an expert gets there from %s in %d of %d tries", d.Name, d.starts[i], n, tries)
			}
		}
	}
}

func TestTheHomeRowIsInOrderOnlyIfItIsFullAndNeverRises(t *testing.T) {
	for position, want := range map[string]bool{
		"64,32,32,2/0,0,0,0/0,0,0,0/0,0,0,0": true, "64,2,32,4/0,0,0,0/0,0,0,0/0,0,0,0": false,
		"64,32,8,0/2,0,0,0/0,0,0,0/0,0,0,0": false, "32,64,8,4/0,0,0,0/0,0,0,0/0,0,0,0": false,
	} {
		b, err := game.ParseBoard(position)
		if err != nil {
			t.Fatal(err)
		}
		for way := range game.Orientations {
			if got := Named("buried").Reached(b, b.Oriented(way)); got != want {
				t.Errorf("%v: got %v", b.Oriented(way), got)
			}
		}
	}
}
