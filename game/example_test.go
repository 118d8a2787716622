package game_test

import (
	"fmt"
	"log"

	"live2048/game"
)

// Play a game to its end, then rebuild it from its moves without the seed.
func Example() {
	seed := game.Seed{} // a real game uses game.NewSeed()
	start := game.New(game.Standard, game.Size{Rows: 3, Cols: 3}, seed)

	g := start
	var moves []game.Move
	for g.Status() == game.Playing {
		for _, d := range game.Directions() {
			if next, move, err := g.Play(d, seed); err == nil {
				g, moves = next, append(moves, move)
			}
		}
	}
	fmt.Println(g.Status(), "after", g.Moves, "moves with", g.Score, "points")

	rebuilt := start
	for _, move := range moves {
		var err error
		if rebuilt, err = rebuilt.Replay(move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(rebuilt == g)
	// Output:
	// over after 19 moves with 80 points
	// true
}

func ExampleBoard_Slide() {
	b, err := game.ParseBoard("2,2,2,0/0,4,0,4")
	if err != nil {
		log.Fatal(err)
	}
	s := b.Slide(game.Left)
	fmt.Println(s.Board, "gains", s.Gain)
	for from := range 3 {
		to := s.Landing(from)
		fmt.Println(from, "lands on", to, "merged:", s.Merged.Has(to))
	}
	// Output:
	// 4,2,0,0/8,0,0,0 gains 12
	// 0 lands on 0 merged: true
	// 1 lands on 0 merged: true
	// 2 lands on 1 merged: false
}

func ExampleGame_Continue() {
	b, err := game.ParseBoard("1024,1024/0,0")
	if err != nil {
		log.Fatal(err)
	}
	g, _, err := game.From(game.Standard, b).Play(game.Left, game.NewSeed())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Status())
	fmt.Println(g.Continue().Status())
	// Output:
	// won
	// playing
}
