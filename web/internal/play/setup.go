package play

import "live2048/game"

// A Setup describes a game to start.
type Setup struct {
	Rules game.Rules
	Size  game.Size
	// Position, if not nil, makes it a practice game from there. Size is then unused.
	Position *game.Board
}

// Begin returns the game, which is not stored yet.
func (s Setup) Begin(seed game.Seed, now Time) Game {
	if s.Position != nil {
		return New(game.From(s.Rules, *s.Position), seed, Practice, now)
	}
	return New(game.New(s.Rules, s.Size, seed), seed, Dealt, now)
}

// SameSetup returns the setup of a new game with the game's rules and size.
func (g *Game) SameSetup() Setup {
	end := g.Leg.End()
	return Setup{Rules: end.Rules, Size: end.Board.Size()}
}

// Waiting returns the id of the ordinary game that waits once a player has gone
// from one game to another, or 0. It takes the id of the one that waited before.
func Waiting(from, to *Game, waiting int64) int64 {
	switch {
	case !to.InContest():
		return 0
	case from.InContest():
		return waiting
	default:
		return from.ID
	}
}
