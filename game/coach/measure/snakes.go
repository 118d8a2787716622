package main

import (
	"fmt"

	"live2048/game"
	"live2048/game/coach/internal/players"
	"live2048/game/coach/rival"
	"live2048/game/internal/packed"
)

// measureSnakes holds the chance of the best move against playouts that follow the advice.
func (b *bench) measureSnakes() {
	follow := func(rules game.Rules, board game.Board) (game.Direction, error) {
		advice, err := b.coach.Advise(rules, board)
		return advice.Best, err
	}
	var all, low group
	fmt.Fprint(b.out, groupHeading)
	for goal := packed.MaxTile - 2; goal <= packed.MaxTile; goal++ {
		var ofGoal group
		for range b.Games {
			board := b.lateSnake(goal - 1)
			advice, _ := b.coach.Advise(b.rules, board) // it has a move
			stated, found := advice.Options[advice.Best].Chance, b.truthOf(follow, board, advice.Best, goal)
			all.add(stated, found)
			ofGoal.add(stated, found)
			if stated < 0.5 {
				low.add(stated, found)
			}
		}
		fmt.Fprint(b.out, ofGoal.row(fmt.Sprint("for ", goal.Value())))
	}
	fmt.Fprint(b.out, low.row("below 50%"), all.row("all"))
}

// lateSnake returns a 4x4 board that the expert level has come to from a chain of all tiles between top and 64 to 512.
func (b *bench) lateSnake(top game.Tile) game.Board {
	for {
		var chain packed.Board
		for tile := game.Tile(6 + b.random.IntN(4)); tile <= top; tile++ {
			chain = chain.With(int(tile), tile)
		}
		board := b.spawn(packed.Four().Unpack(players.Snake(chain)))
		for moves := 5 + b.random.IntN(40); moves > 0 && !board.Stuck(); moves-- {
			board = b.spawn(board.Slide(rival.Expert.Choose(b.rules, board, b.random)).Board)
		}
		if !board.Stuck() && board.Top() == top {
			return board
		}
	}
}
