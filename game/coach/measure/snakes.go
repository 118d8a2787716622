package main

import (
	"fmt"

	"live2048/game"
	"live2048/game/coach/internal/players"
	"live2048/game/coach/rival"
	"live2048/game/internal/packed"
)

// firstLateGoal is 8192, from which chances are of following the advice.
const firstLateGoal game.Tile = 13

// measureSnakes holds the chance of the best move against playouts that follow the advice.
// Few boards are rated low, so each goal gets as many of those again.
func (b *bench) measureSnakes() {
	var all, allLow group
	fmt.Fprint(b.out, groupHeading)
	for goal := firstLateGoal; goal <= packed.MaxTile; goal++ {
		var usual, low group
		for range b.Games {
			b.trySnake(goal, 0, 1, &usual, &all)
			b.trySnake(goal, 0.05, 0.5, &low, &allLow)
		}
		fmt.Fprint(b.out, usual.row(fmt.Sprint("for ", goal.Value())), low.row("  at 5 to 50%"))
	}
	fmt.Fprint(b.out, all.row("all"), allLow.row("  at 5 to 50%"))
}

// trySnake plays out the next board whose stated chance is within bounds, and adds it to some groups.
func (b *bench) trySnake(goal game.Tile, least, most float64, groups ...*group) {
	follow := func(rules game.Rules, board game.Board) (game.Direction, error) {
		advice, err := b.coach.Advise(rules, board)
		return advice.Best, err
	}
	for {
		board := b.lateSnake(goal - 1)
		advice, _ := b.coach.Advise(b.rules, board) // it has a move
		if stated := advice.Options[advice.Best].Chance; stated >= least && stated <= most {
			found := b.truthOf(follow, board, advice.Best, goal)
			for _, g := range groups {
				g.add(stated, found)
			}
			return
		}
	}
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
