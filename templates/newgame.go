package templates

import "live2048/game"

// A NewGame is the form that starts a game, as it was filled in.
type NewGame struct {
	Rules, Size, Position string
	UnderWay              bool   // the current game has moves and is not over
	Refusal               string // why the form was refused
}

// NewGameFor returns the form as it is first offered to the player at t.
func NewGameFor(t *Table) NewGame {
	b := &t.Board
	return NewGame{
		Rules:    b.Rules.String(),
		Size:     b.Board.Size().String(),
		UnderWay: b.Moves > 0 && b.Status() != game.Over,
	}
}

// sizes returns the square sizes, or all the others.
func sizes(square bool) []game.Size {
	var all []game.Size
	for rows := game.MinSide; rows <= game.MaxSide; rows++ {
		for cols := game.MinSide; cols <= game.MaxSide; cols++ {
			if (rows == cols) == square {
				all = append(all, game.Size{Rows: rows, Cols: cols})
			}
		}
	}
	return all
}
