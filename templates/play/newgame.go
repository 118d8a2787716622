package play

import (
	"live2048/game"
	"live2048/templates/board"
)

// A NewGame is the form that starts a game, as it was filled in.
type NewGame struct {
	Reading               Reading // of Position
	Rules, Size, Position string
	Game                  string // the key of the game that it replaces
	UnderWay              bool   // it asks about leaving a game
	Refusal               string // why the form was refused
}

// NewGameFor returns the form as it is first offered to the player at t.
func NewGameFor(t *board.Table) NewGame {
	b := &t.Board
	return NewGame{
		Rules:    b.Rules.String(),
		Size:     b.Board.Size().String(),
		Game:     b.Key,
		UnderWay: t.Panel.Mode.UnderWay,
	}
}

// A Reading is what a typed position has been taken for: a board, a refusal, or for a blank text neither.
type Reading struct {
	Board   *game.Board
	Turned  string // the position after a quarter turn
	Refusal string
}
