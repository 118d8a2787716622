package coach_test

import (
	"fmt"
	"log"

	"live2048/game"
	"live2048/game/coach"
)

func ExampleCoach_Advise() {
	board, err := game.ParseBoard("512,256,128,64/4,8,16,32/16,4,64,8/0,32,8,16")
	if err != nil {
		log.Fatal(err)
	}
	advice, err := coach.New().Advise(game.Original, board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("best:", advice.Best)
	fmt.Println("up is open:", advice.Options[game.Up].Open)
	// Output:
	// best: down
	// up is open: false
}
