package play

import "live2048/game"

// A Result is how far a game has come.
type Result string

// The results, as the JSON interface names them.
const (
	Won        Result = "won"  // it has made the winning tile, and has not been lost since
	Lost       Result = "lost" // it has run out of moves
	Unfinished Result = "unfinished"
)

// Result returns how far the game has come. It needs the first board, as a winning tile that was there from the start is no win.
func (g *Game) Result(start game.Board) Result {
	switch end := g.Leg.End(); {
	case end.Status() == game.Over: // a winning move that fills the board is still a win
		return Lost
	case start.Top() < game.WinningTile && end.Board.Top() >= game.WinningTile:
		return Won
	default:
		return Unfinished
	}
}
